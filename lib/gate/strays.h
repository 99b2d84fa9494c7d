#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gate/asset.h"

/// The baselines that a run holds no asset to. Each is an effect that has left the gate, so each is reported,
/// and what became of the effect decides whether that fails the run, and whether `--prune` may act.
namespace fx::gate {

struct Stray {
  enum class Fate : std::uint8_t {
    Excluded,   ///< The effect is there, and is left out on purpose.
    Unchecked,  ///< It is there, and falls out in a way that may be a slip.
    Doubtful,   ///< It is not there, but may still exist, or the baseline is not surely ours to remove.
    Gone,
  };

  /// The `Asset::id` that it was recorded for.
  std::string id;
  Fate fate = Fate::Gone;
  /// In words, unless it is gone.
  std::string cause;
};

/// Under the walked folders, and of the named files that are containers or were left out; sorted. Another
/// tool's files are none. Folders of baselines that cannot be listed are added to `faults`.
std::vector<Stray> findStrays(const Workspace& workspace, const project::Discovery& found, Findings& faults);

/// For an input that is known to be gone. Empty if it has no baseline of ours.
std::optional<Stray> orphanOf(const Workspace& workspace, const std::string& id);

}  // namespace fx::gate
