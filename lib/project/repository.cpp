#include "project/repository.h"

#include <fmt/core.h>

#include "base/text.h"
#include "os/paths.h"

namespace fx::project {
namespace {

/// Git runs what it finds in its own folder, so that is no part of it.
bool isInWorkingTree(const std::string& path, const std::string& repository) {
  return paths::isInside(path, repository) &&
         lowerCase('/' + paths::relativeTo(path, repository) + '/').find("/.git/") == std::string::npos;
}

}  // namespace

std::string repositoryOf(const os::Files& files, const std::string& root) {
  for (std::string folder = root;; folder = paths::parent(folder)) {
    if (files.exists(paths::join(folder, ".git"))) return folder;
    if (paths::parent(folder) == folder) return root;
  }
}

Status requireInRepository(const os::Files& files, const std::string& path, const std::string& root,
                           std::string_view flag) {
  if (isInWorkingTree(files.realPath(path), repositoryOf(files, root))) return kOk;
  return Error{
      fmt::format("{} leads out of the project and its repository; if that is meant, name it with {}",
                  files.shown(path), flag)};
}

Status requireNoLinkOut(const os::Files& files, const std::string& path, const std::string& root) {
  const std::string repository = repositoryOf(files, root);
  const std::string real = files.realPath(path);
  if (!isInWorkingTree(paths::join(files.workingFolder(), path), repository) ||
      isInWorkingTree(real, repository))
    return kOk;
  return Error{fmt::format("a link leads {} out of the project and its repository; if that is meant, name {}",
                           path, real)};
}

}  // namespace fx::project
