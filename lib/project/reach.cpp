#include "project/reach.h"

#include <fmt/core.h>

#include "base/os/files.h"
#include "base/paths.h"

namespace fx::project {

std::string repositoryOf(const std::string& root) {
  for (std::string folder = root;; folder = paths::parent(folder)) {
    if (os::fileType(paths::join(folder, ".git")) != os::FileType::Missing) return folder;
    if (paths::parent(folder) == folder) return root;
  }
}

Status requireInRepository(const std::string& path, const std::string& root, std::string_view flag) {
  if (paths::isInside(os::realPath(path), repositoryOf(root))) return kOk;
  return Error{
      fmt::format("{} leads out of the project and its repository; if that is meant, name it with {}",
                  paths::relativeTo(path, os::workingFolder()), flag)};
}

}  // namespace fx::project
