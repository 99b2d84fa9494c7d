#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "gate/pairing.h"
#include "os/disk_files.h"
#include "project/settings.h"

/// The earlier side of `diff-frames --base`. It is a real folder, because an effect needs its textures and
/// sheets as they were then, and those are found by listing folders. So this works on the disk only.
namespace fx::gate {

/// The project as a git revision has it.
struct Revision {
  /// Holds its effects, textures, sprite sheets and shaders.
  os::TemporaryFolder checkout;
  /// Today's settings, with their folders inside the checkout.
  project::Settings settings;
  /// The files under the paths, then and now.
  std::vector<FilePair> pairs;
};

/// Checks `name` out with git, through its filters, so that Git LFS works. The repository's own index and
/// work tree are not touched. A path need exist on one side only.
Result<Revision> checkOutRevision(const Workspace& workspace, const std::string& name,
                                  std::span<const std::string> paths);

}  // namespace fx::gate
