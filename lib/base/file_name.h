#pragma once

#include <string>
#include <string_view>

/// The last part of a path. This much is needed by layers that build where there is no std::filesystem, such
/// as the reader of scenes. Whole paths are joined and compared in os/paths.h.
namespace fx::paths {

/// A path that a user or an editor wrote, with slashes for its backslashes.
std::string withSlashes(std::string_view path);

std::string_view fileName(std::string_view path);

/// From the file name's last dot, in lower case; empty without one. A leading dot starts no extension.
std::string extension(std::string_view path);

/// The file name without its extension; `.fx.json` and `.scene.json` count as one.
std::string_view stem(std::string_view path);

/// Whether Windows takes a file name for a device, as it does "nul" and "com1.png".
bool isDeviceName(std::string_view name);

/// Whether a file or folder can have this name on Windows.
bool isPortableName(std::string_view name);

}  // namespace fx::paths
