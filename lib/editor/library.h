#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "editor/wire.h"
#include "gate/validate.h"

/// The assets that the editor shows, in any version: as on the disk, as they once were, and with edits on
/// top. The page names an asset by an id that `rescan` has listed, so it can have no other file read or
/// saved.
namespace fx::editor {

/// One version of one asset, with all that keeps it alive.
struct Opened {
  std::shared_ptr<const gate::Workspace> workspace;
  gate::Asset asset;
  /// Of its whole file.
  std::shared_ptr<const std::string> bytes;
};

/// Threads may share it. Every method refuses what it cannot do.
class Library {
 public:
  /// `folder` is where the assets lie, as the user would type it.
  Library(os::Files& files, project::Settings settings, gate::Kinds kinds, std::string folder);

  os::Files& files() const { return files_; }
  const project::Settings& settings() const { return settings_; }
  const gate::Kinds& kinds() const { return kinds_; }
  const std::string& folder() const { return folder_; }

  struct Entry {
    project::InputFile file;
    std::string part;
    const gate::Kind* kind = nullptr;
    Target target{};
  };

  /// Looks at the disk afresh, and gives all assets by their ids. One whose file has gone can still be named.
  std::map<std::string, Entry> rescan();
  Entry entry(const std::string& id) const;

  /// Drops all that was read besides the assets' own files, such as textures. `epoch` counts how often.
  void forget();
  std::uint32_t epoch() const;

  /// With the `target`, `profile` and `seed` of a take.
  std::shared_ptr<const gate::Workspace> workspaceFor(const Message& take);

  /// The name of the version that is on the disk now; empty if the file is gone.
  std::string versionOnDisk(const std::string& id);
  /// Makes bytes a version of the asset's file, and returns its name.
  std::string addVersion(const std::string& id, std::string bytes);
  std::shared_ptr<const std::string> version(const std::string& id, const std::string& name) const;

  /// As protocol.ts describes a `Take`, but for `baseline`. Refuses an edit that keeps it from loading.
  Opened open(const Message& take);

  /// What `validate` says of it, without the accepted findings.
  Findings findingsOf(const Opened& opened);

  /// The absolute path for a new file or folder, from one relative to the root. It lies in the project, also
  /// through links, and in no hidden folder.
  std::string placeFor(const std::string& relative) const;

  /// Whether a path lies in the project or in one of its texture folders.
  bool mayRead(const std::string& absolute) const;

 private:
  struct Readings;
  std::shared_ptr<Readings> readings() const;

  os::Files& files_;
  const project::Settings settings_;
  const gate::Kinds kinds_;
  const std::string folder_;
  mutable std::mutex mutex_;
  std::shared_ptr<Readings> readings_;
  std::uint32_t epoch_ = 0;
  std::map<std::string, Entry> entries_;
  /// By a file's path and a version's name.
  std::map<std::pair<std::string, std::string>, std::shared_ptr<const std::string>> versions_;
};

/// Refuses a file whose text does not give its bytes back.
void requireLossless(const Opened& opened);

/// The name of the version that has these bytes.
std::string versionNameOf(std::string_view bytes);

}  // namespace fx::editor
