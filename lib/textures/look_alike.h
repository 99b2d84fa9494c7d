#pragma once

#include <span>
#include <string>
#include <string_view>

#include "os/files.h"

namespace fx::textures {

/// Help for a `name` that a folder lacks although its owner sees it there: the disk spells it with other
/// bytes. Empty if none of the folder's `entries` suggests that.
std::string lookAlikeHelp(std::string_view name, std::span<const os::FolderEntry> entries);

}  // namespace fx::textures
