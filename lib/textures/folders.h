#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "os/files.h"
#include "os/once_cache.h"
#include "project/settings.h"

/// Where a file that an input names may be looked for, and how its name is matched.
namespace fx::textures {

/// The answer to a search for one file.
struct Located {
  /// `Outside` is a path or link that leaves the folders that may be read.
  enum class Match : std::uint8_t { None, Outside, OtherCase, Exact };

  Match match = Match::None;
  /// Absolute, and spelt as on the disk. With `None` it ends at the part that is missing, or is empty.
  std::string path;

  bool found() const { return match >= Match::OtherCase; }
};

/// Finds files by listing folders, never by trying to open them, so that the answer is the same on disks that
/// ignore case. It stays inside the project root, the texture folders and the folder that the user named. All
/// folders are absolute and normal. Threads may share it.
class SearchFolders {
 public:
  SearchFolders(const os::Files& files, const project::Settings& settings);

  /// The file `name` from `folder`. `named` is the folder that the user named for this input.
  Located locate(const std::string& folder, std::string_view name, const std::string& named);

  /// Help for what `locate` missed, if a name on the disk looks like it; else empty.
  std::string helpForMissing(const Located& missed);

  /// The files in `folder` whose lower-case names have this ending, sorted. With `deep`, also those in the
  /// folders below it, but for hidden and linked ones and node_modules.
  std::vector<std::string> filesIn(const std::string& folder, std::string_view ending, bool deep);

  /// The outermost of the folders that may be read which holds `path`; empty if none does.
  std::string areaOf(const std::string& path, const std::string& named) const;

  /// Whether `locate` was asked for this file, in any case and by any way to its folder.
  bool wasAskedFor(const std::string& path);

 private:
  struct Listing {
    std::vector<os::FolderEntry> entries;
    /// From a name in lower case to the first entry with it.
    std::unordered_map<std::string, std::size_t> folded;

    const os::FolderEntry* find(std::string_view name) const;
  };

  std::shared_ptr<const Listing> listing(const std::string& folder);
  bool mayFollow(const std::string& link, const std::string& named) const;

  const os::Files& files_;
  std::vector<std::string> areas_;
  std::vector<std::string> realAreas_;
  OnceCache<Listing> listings_;
  std::mutex askedMutex_;
  std::unordered_set<std::string> asked_;
};

}  // namespace fx::textures
