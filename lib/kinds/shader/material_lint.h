#pragma once

#include <optional>

#include "gate/kind.h"
#include "kinds/shader/surroundings.h"

/// Checks a `.mtl` file against its project and its shader. Whether the shader compiles with the material's
/// switches is told of the shader.
namespace fx::shader {

/// The shader file that a material names, or why there is none. Not for an effect that is built in.
Result<gate::Asset> shaderOf(const gate::Asset& asset, const Material& material);

/// Empty if it is a model's file of the same ending.
std::optional<gate::LintResult> lintMaterial(const gate::Asset& asset, const Surroundings& surroundings);

}  // namespace fx::shader
