#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "gate/pairing.h"
#include "os/revision_files.h"
#include "project/settings.h"

/// The earlier side of `diff-frames --base`.
namespace fx::gate {

/// The project as a git revision has it, so that an effect finds its textures and sheets as they were then.
struct Revision {
  std::string name;
  std::unique_ptr<os::RevisionFiles> files;
  /// Today's settings, with their folders in the revision.
  project::Settings settings;
  /// The files under the paths, then and now.
  std::vector<FilePair> pairs;

  /// Fails if git could not give something that has been asked of `files`.
  Status wasWhole() const;
};

/// `workspace` is today's, on the disk, and must outlive the result. A path need exist on one side only.
Result<Revision> openRevision(const Workspace& workspace, const std::string& name,
                              std::span<const std::string> paths);

/// Gives assets as git has them, for the textures that their baselines were recorded with. It must outlive
/// them. Threads may share it.
class History {
 public:
  /// The asset's file at HEAD, and at the commit that last changed its baseline. None outside a repository.
  std::vector<Asset> formersOf(const Asset& asset, const Asset& baseline);

 private:
  struct Commit {
    Revision revision;
    std::unique_ptr<Workspace> workspace;
  };

  std::mutex mutex_;
  /// Empty where git could not give one.
  std::map<std::string, Commit> commits_;
};

}  // namespace fx::gate
