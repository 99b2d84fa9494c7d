#pragma once

#include <span>
#include <string_view>

#include "kinds/shader/glsl/lower.h"

/// glslang's logs, as faults in the user's file.
namespace fx::shader {

/// The first error of a stage; later ones mostly follow from it.
Fault readCompileLog(std::string_view log, const GlslText& stage);

Fault readLinkLog(std::string_view log, std::span<const GlslText> stages);

}  // namespace fx::shader
