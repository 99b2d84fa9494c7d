#pragma once

#include <array>
#include <functional>

#include "gate/driver.h"
#include "gate/pairing.h"

/// The driver of `diff-frames`.
namespace fx::gate {

/// Why two sides cannot be compared, where the change is not to blame.
enum class Breakage : std::uint8_t {
  None,
  /// The same bytes fail on both sides.
  Untouched,
  /// Only the earlier side fails.
  Repaired,
};

struct DiffResult {
  FilePair files;
  std::string part;
  Comparison comparison;
  /// Null if the work on it ran out of memory.
  const Kind* kind = nullptr;
  /// Before and after, if they were kept for a page. A side is empty where there is no such asset.
  std::array<std::optional<Asset>, 2> assets;
  /// For a baseline whose texture has been replaced: its asset from when it still had the old one.
  std::optional<Asset> lender;
  /// Whether the sides are other bytes, whatever comes of that.
  bool edited = false;
  /// Whether the later side is drawn with a stand-in.
  bool lacksTexture = false;
  /// Whether no figure that a player would name has moved, whatever the statistics say.
  bool looksAlike = false;
  /// Of the file, if it was added or removed as a whole; else 0.
  std::uint64_t content = 0;
  /// The removed file that an added one has the bytes of, and the other way round.
  std::string twin;
  Breakage breakage = Breakage::None;
  std::optional<Porting> porting;
  /// The obstacles that `DiffOptions::fixes` has removed, before all of the above was found.
  std::vector<std::string> fixed;

  std::string name() const { return Asset::withPart(files.path(), part); }

  /// Before and after, for the same length of time. A side that has not been kept is empty.
  std::array<Preview, 2> previews() const;

  /// Its verdict; or "broken" or "repaired", or after a port its readiness.
  std::string_view label() const;
};

/// The results that do not fail a run.
struct Allowed {
  VerdictSet verdicts;
  /// Those with `Breakage::Untouched`.
  bool broken = false;

  bool passes(const DiffResult& result) const;
};

struct Diff {
  /// Worst first.
  std::vector<DiffResult> results;
  /// Pairs of which neither file is ours.
  std::size_t skipped = 0;
  /// Edited prefabs and scenes that hold particles, in which no component differs. Nodes may.
  std::vector<std::string> partlyCompared;
};

struct DiffOptions {
  CompareOptions compare;
  /// Whether a result keeps its assets, which costs their memory. It is asked in the order of the pairs.
  /// Empty keeps none.
  std::function<bool(const Comparison&)> keepsAssets;
  /// The earlier forms of an asset, any of which may have the textures of its `baseline`. Threads call it.
  /// May be empty.
  std::function<std::vector<Asset>(const Asset& asset, const Asset& baseline)> formersOf;
  /// Whether the workspaces differ in their engine alone, and each file is paired with itself.
  bool ports = false;
  /// Whether the fixes of those ports are made in the files.
  bool fixes = false;
  Progress progress;
};

/// Compares the assets of each pair of files, with each side in its own workspace.
Diff diffPairs(const Workspace& before, const Workspace& after, std::span<const FilePair> pairs,
               const DiffOptions& options);

}  // namespace fx::gate
