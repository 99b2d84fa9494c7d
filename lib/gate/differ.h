#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "gate/comparison.h"
#include "gate/conditions.h"
#include "gate/pairing.h"
#include "project/input.h"

namespace fx::gate {

/// A pair's files, loaded. A side is empty where there is no file, or one that is not ours.
struct LoadedPair {
  std::optional<project::Input> before;
  std::optional<project::Input> after;
};

struct DiffResult {
  FilePair files;
  Comparison comparison;
};

struct Diff {
  /// Worst first.
  std::vector<DiffResult> results;
  /// Pairs of which neither file is ours.
  std::size_t skipped = 0;
};

/// Compares pairs of files of any kind, each side under its own conditions.
struct Differ {
  const Kinds& kinds;
  const Conditions& before;
  const Conditions& after;
  CompareOptions options;

  LoadedPair load(const FilePair& files) const;

  /// Empty if neither file is ours.
  std::optional<Comparison> compare(const FilePair& files) const;

  /// `progress` is told how many of all pairs are done.
  Diff compareAll(std::span<const FilePair> pairs,
                  const std::function<void(std::size_t, std::size_t)>& progress) const;
};

}  // namespace fx::gate
