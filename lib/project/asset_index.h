#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "os/files.h"
#include "os/once_cache.h"
#include "project/discovery.h"

/// Cocos Creator names an asset by the uuid in the .meta file beside it. This finds the file for a uuid.
namespace fx::project {

/// The usual form of a uuid, which Creator may also pack into 22 characters. A suffix such as "@f9941" stays.
std::string unpackedUuid(std::string_view id);

/// The uuids in the text of a .meta file: the asset's own, and those of its parts, such as sprite frames.
std::vector<std::string> uuidsIn(std::string_view meta);

/// Reads the .meta files of a project when a uuid is first asked for. Threads may share it.
class AssetIndex {
 public:
  AssetIndex(const os::Files& files, const Settings& settings) : files_(files), settings_(settings) {}

  /// The absolute path of the asset that has `id`, or has a part with it, as seen from the file `from`: in
  /// its project and that project's extensions, or in a texture folder. Empty if no .meta file has the id.
  /// The asset itself may have been deleted.
  std::string find(const InputFile& from, std::string_view id) const;

  /// The folders that `find` looks in. Some may not exist.
  std::vector<std::string> foldersOf(const InputFile& from) const;

 private:
  using PathsById = std::unordered_map<std::string, std::string>;

  PathsById read(const std::string& folder) const;

  const os::Files& files_;
  const Settings& settings_;
  mutable OnceCache<PathsById> byFolder_;
};

}  // namespace fx::project
