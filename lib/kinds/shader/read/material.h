#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "formats/creator/material.h"
#include "kinds/shader/read/shader_file.h"

/// A material as its shader meets it: what holds in each pass, by the engine's rules.
namespace fx::shader {

struct MaterialTexture {
  /// Absolute. Empty if the project has no file for it.
  std::string path;
  bool repeats = false;
};

struct Material : creator::Material {
  /// Its path from the shader's folder, which baselines store.
  std::string name;
  /// By the uuids in its values.
  std::map<std::string, MaterialTexture, std::less<>> textures;
  /// What kept it from being read whole.
  Findings errors;

  /// Whether the pass is of its technique, and is not switched off.
  bool draws(const Pass& pass) const;

  /// Null where it leaves the shader's own.
  const Value* switchIn(const Pass& pass, std::string_view key) const;
  const Value* valueIn(const Pass& pass, std::string_view key) const;
};

/// A switch's value as the engine writes it into the code.
std::string switchText(const Value& value);

}  // namespace fx::shader
