#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/value.h"

/// Finds and puts the fields of a component, which files, overrides and games each spell in their own way.
namespace fx::creator {

/// Without the underscore in front. Files have `_file`, and overrides that or `file`.
constexpr std::string_view bareField(std::string_view name) {
  return name.substr(name.starts_with('_') ? 1 : 0);
}

/// The field with that bare name, in either spelling; else null.
const Value* fieldOf(const Value& object, std::string_view bare);

/// The one name by which Creator reads a field of a 3D component from a file, where a game knows another.
std::string_view savedNameOf(std::string_view name);
/// The way back, for an override.
std::string_view liveNameOf(std::string_view saved);

/// Puts `value` at a path of members and places in lists, and adds the objects on the way that are absent. A
/// value without a span takes that of the one that it replaces.
void putValue(Value& owner, std::span<const std::string> path, Value value);

}  // namespace fx::creator
