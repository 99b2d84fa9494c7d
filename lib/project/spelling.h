#pragma once

#include <string>
#include <string_view>

#include "os/files.h"

/// The disks of Windows and macOS find a name in any case. A name that a project's files give, or that fxgate
/// guesses, counts only as its folder lists it, so that a project means the same on every disk.
namespace fx::project {

/// Whether the disk takes some part of `path` for an entry that is spelt otherwise. The parts that it shares
/// with `folder` are trusted, and the rest need not all exist. Both are absolute and normal.
bool isMisspelt(const os::Files& files, const std::string& folder, const std::string& path);

/// `Files::type` of `name` from `folder`, as a disk that minds case would give it.
os::FileType typeAsSpelt(const os::Files& files, const std::string& folder, std::string_view name);
bool existsAsSpelt(const os::Files& files, const std::string& folder, std::string_view name);

/// For an absolute path whose folder is trusted.
bool existsAsSpelt(const os::Files& files, const std::string& path);

}  // namespace fx::project
