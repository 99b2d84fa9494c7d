#pragma once

#include <string>
#include <string_view>

#include "base/file_name.h"

/// Paths are UTF-8 strings with `/` between their parts, on every system, since they are also printed,
/// matched against globs and stored as keys. Nothing here touches the disk, so no link is followed.
namespace fx::paths {

/// True for `/x`, `//host/x` and `C:/x`, on every system: an effect may name a texture on its author's drive.
bool isAbsolute(std::string_view path);

/// A path as Windows gives it: with slashes for its backslashes, a capital for its drive, and without the
/// `\\?\` of a long path.
std::string withoutWindowsMarks(std::string_view path);

/// Without `.`, repeated or trailing slashes, and with `..` resolved where a part precedes it. "" gives ".".
std::string normal(std::string_view path);

/// `relative` under `folder`, in normal form. An absolute second path wins.
std::string join(std::string_view folder, std::string_view relative);

/// The folder that holds `path`; "." when it names none.
std::string parent(std::string_view path);

/// Whether `path` is `folder` or lies below it. Both are normal, and both absolute or both relative.
bool isInside(std::string_view path, std::string_view folder);

/// The way from `folder` to `path`, both absolute and normal. `path` itself when they share no root.
std::string relativeTo(std::string_view path, std::string_view folder);

}  // namespace fx::paths
