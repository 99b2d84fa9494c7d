#include "os/temporary_folder.h"

#include <random>

#include "os/files.h"
#include "os/leftovers.h"
#include "os/native.h"

namespace fx::os {

Result<TemporaryFolder> TemporaryFolder::create() {
  std::error_code error;
  const std::filesystem::path parent = std::filesystem::temp_directory_path(error);
  std::random_device random;
  const Leftovers leftovers;
  while (!error) {
    const std::filesystem::path path = parent / ("fxgate-" + std::to_string(random()));
    if (!std::filesystem::create_directory(path, error)) continue;
    std::filesystem::permissions(path, std::filesystem::perms::owner_all, error);
    return TemporaryFolder(*leftovers.paths.insert(realPath(utf8Path(path))).first);
  }
  return Error{"cannot make a temporary folder: " + error.message()};
}

TemporaryFolder::~TemporaryFolder() {
  if (path_.empty()) return;
  const Leftovers leftovers;
  std::error_code ignored;
  std::filesystem::remove_all(nativePath(path_), ignored);
  leftovers.paths.erase(path_);
}

}  // namespace fx::os
