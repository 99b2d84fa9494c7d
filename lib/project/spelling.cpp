#include "project/spelling.h"

#include <algorithm>

#include "base/text.h"
#include "os/paths.h"

namespace fx::project {

bool isMisspelt(const os::Files& files, const std::string& folder, const std::string& path) {
  // A real path has the disk's own spelling, and costs less than listing a folder of thousands of files.
  if (files.realPath(path) == path) return false;
  std::string place = folder;
  while (!paths::isInside(path, place) && paths::parent(place) != place) place = paths::parent(place);
  if (!paths::isInside(path, place) || path == place) return false;
  const std::string way = paths::relativeTo(path, place);
  if (files.realPath(path) == paths::join(files.realPath(place), way)) return false;
  // Or else a link has changed it.
  for (const std::string_view part : split(way, '/')) {
    const auto entries = files.list(place);
    place = paths::join(place, part);
    if (entries && std::ranges::count(*entries, part, &os::FolderEntry::name) == 0)
      return files.exists(place);
  }
  return false;
}

os::FileType typeAsSpelt(const os::Files& files, const std::string& folder, std::string_view name) {
  const std::string path = paths::join(folder, name);
  const os::FileType type = files.type(path);
  return type == os::FileType::Missing || isMisspelt(files, folder, path) ? os::FileType::Missing : type;
}

bool existsAsSpelt(const os::Files& files, const std::string& folder, std::string_view name) {
  return typeAsSpelt(files, folder, name) != os::FileType::Missing;
}

bool existsAsSpelt(const os::Files& files, const std::string& path) {
  return files.exists(path) && !isMisspelt(files, paths::parent(path), path);
}

}  // namespace fx::project
