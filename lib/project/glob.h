#pragma once

#include <span>
#include <string>
#include <string_view>

/// The path patterns of fxgate.toml.
namespace fx::project {

/// Whether `pattern` matches `path` or a folder above it. `*` and `?` stay within one name, and a `**` part
/// stands for any number of folders. A pattern with no slash before its end matches at any depth.
bool matchesGlob(std::string_view pattern, std::string_view path);

/// Whether `pattern` matches the folder, or could match something below it.
bool mayMatchBelow(std::string_view pattern, std::string_view folder);

bool matchesAnyGlob(std::span<const std::string> patterns, std::string_view path);

}  // namespace fx::project
