#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "gate/kind.h"

/// Particles as the commands see them. kind.cpp only connects the other files of this folder.
namespace fx::particles {

/// Of the first pass of one technique of a Creator 3 shader.
struct ShaderBlend {
  bool isOn = false;
  Blend factors;
};

/// Empty if the shader cannot be read, or lacks the technique. Only the kind of shaders can tell.
using ShaderBlendReader = std::optional<ShaderBlend> (*)(const SourceText& shader, std::size_t technique);

/// Effects in every format, and frame dumps. They are one kind because they can be compared with each other.
std::unique_ptr<gate::Kind> makeKind(ShaderBlendReader blendOfShader = nullptr);

/// Whether an asset is an effect, sound or not, and no dump or baseline.
bool isEffect(const gate::Asset& asset);

}  // namespace fx::particles
