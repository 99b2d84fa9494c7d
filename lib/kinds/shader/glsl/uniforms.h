#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kinds/shader/glsl/assembler.h"

namespace fx::shader {

struct Uniform {
  const Variable* variable = nullptr;
  /// Whether anything but its declaration names it, in any variant.
  bool read = false;
  /// Whether the engine or its pipeline sets it, and no material.
  bool supplied = false;
};

/// By name. It points into the pass's code.
using Uniforms = std::map<std::string_view, Uniform>;

Uniforms uniformsOf(const PassCode& code);

/// The uniform, or the part of one, that a property sets.
struct PropertyTarget {
  const Variable* uniform = nullptr;
  std::size_t first = 0;
  /// 0 for a sampler.
  std::size_t components = 0;
};

Result<PropertyTarget, Diagnostic> targetOf(const Value& property, const Uniforms& uniforms);

/// The members of a map of properties, without `__metadata__`. `properties` may be null.
std::vector<const Value*> eachProperty(const Value* properties);

/// The numbers of a property's `value`; true and false count as 1 and 0.
std::vector<float> numbersOf(const Value& value);

}  // namespace fx::shader
