#pragma once

#include <string>
#include <string_view>

/// Paths are UTF-8 strings with `/` between their parts, on every system. Nothing here touches the disk.
namespace fx::paths {

/// True for `/x` and `C:/x`.
bool isAbsolute(std::string_view path);

/// Without `.`, repeated or trailing slashes, and with `..` resolved where a part precedes it. "" gives ".".
std::string normal(std::string_view path);

/// `relative` under `folder`, in normal form. An absolute second path wins.
std::string join(std::string_view folder, std::string_view relative);

/// A path that a user or an editor wrote, with slashes for its backslashes.
std::string withSlashes(std::string_view path);

/// The folder that holds `path`; "." when it names none.
std::string parent(std::string_view path);

std::string_view fileName(std::string_view path);

/// From the file name's last dot, in lower case; empty without one.
std::string extension(std::string_view path);

/// The file name without its extension; `.fx.json` and `.scene.json` count as one.
std::string_view stem(std::string_view path);

/// Whether `path` is `folder` or lies below it. Both are normal, and both absolute or both relative.
bool isInside(std::string_view path, std::string_view folder);

/// The way from `folder` to `path`, both absolute and normal. `path` itself when they share no root.
std::string relativeTo(std::string_view path, std::string_view folder);

}  // namespace fx::paths
