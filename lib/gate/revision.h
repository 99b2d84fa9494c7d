#pragma once

#include <memory>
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

}  // namespace fx::gate
