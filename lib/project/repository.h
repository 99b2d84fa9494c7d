#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "os/files.h"

/// Keeps reads and writes inside the repository. CI runs fxgate on pull requests, whose settings and links
/// anyone can write.
namespace fx::project {

/// The nearest folder with a .git at or above the project's root, or else the root.
std::string repositoryOf(const os::Files& files, const std::string& root);

/// Fails if `path` leads out of the repository, by its name or through a link. It is for the places that a
/// project's own files choose, which may come with a stranger's change. `flag` lets the user choose instead.
Status requireInRepository(const os::Files& files, const std::string& path, const std::string& root,
                           std::string_view flag);

/// Fails if `path` is in the repository as written, but a link leads it out. It is for outputs that a
/// pipeline names, while the links may come with a stranger's change.
Status requireNoLinkOut(const os::Files& files, const std::string& path, const std::string& root);

}  // namespace fx::project
