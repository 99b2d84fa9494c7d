#pragma once

#include <array>
#include <functional>

#include "gate/driver.h"
#include "gate/pairing.h"

/// The driver of `diff-frames`.
namespace fx::gate {

struct DiffResult {
  FilePair files;
  std::string part;
  Comparison comparison;
  /// Before and after, if they were kept for a page. A side is empty where there is no such asset.
  std::array<std::optional<Asset>, 2> assets;

  std::string name() const { return Asset::withPart(files.path(), part); }
};

struct Diff {
  /// Worst first.
  std::vector<DiffResult> results;
  /// Pairs of which neither file is ours.
  std::size_t skipped = 0;
};

struct DiffOptions {
  CompareOptions compare;
  /// Whether a result keeps its assets, which costs their memory. It is asked in the order of the pairs.
  /// Empty keeps none.
  std::function<bool(const Comparison&)> keepsAssets;
  Progress progress;
};

/// Compares the assets of each pair of files, with each side in its own workspace.
Diff diffPairs(const Workspace& before, const Workspace& after, std::span<const FilePair> pairs,
               const DiffOptions& options);

}  // namespace fx::gate
