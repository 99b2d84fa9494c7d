#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/finding.h"
#include "base/result.h"
#include "gate/comparison.h"
#include "gate/illustration.h"
#include "measure/cost.h"
#include "measure/source.h"
#include "measure/table.h"
#include "project/input.h"
#include "project/settings.h"
#include "textures/library.h"

namespace fx::gate {

/// An input, and what it is played under. In `settings.replay`, what is set wins over a baseline.
struct Subject {
  const project::Input& input;
  const project::Settings& settings;
  textures::TextureLibrary& textures;
  /// Whether the target and the y axis were asked for. If not, a baseline's own are used.
  bool targetChosen = false;
  bool yAxisChosen = false;
  /// In place of a baseline's own simulation version, or else the latest.
  std::optional<std::uint32_t> simulation;
  /// In place of an effect's own.
  std::optional<Generator> generator;
  /// Empty, or one for each target.
  std::span<const std::unique_ptr<textures::TextureLibrary>> texturesByTarget;

  const std::string& path() const { return input.file.path; }

  /// For an input that is read again with a baseline's target.
  textures::TextureLibrary& texturesFor(Target target) const {
    return texturesByTarget.empty() ? textures : *texturesByTarget[static_cast<std::size_t>(target)];
  }
};

/// The errors among an input's findings.
Findings errorsOf(const project::Input& input);

/// The hash of a replay, or of a named part of it.
struct NamedHash {
  std::string part;
  std::uint64_t value = 0;
};

struct CompareOptions {
  std::optional<measure::Tolerance> tolerance;
};

/// What `replay-hash`, `diff-frames` and `stats` do with one kind of input. Threads share one object.
class Kind {
 public:
  virtual ~Kind() = default;

  /// The particles that the input shows, for `--dump`, pictures and the defaults below. By default, a finding
  /// that says that it has none.
  virtual OrFindings<measure::Playback> open(const Subject& subject) const;

  /// What `replay-hash` prints. By default, the hash of what `open` plays.
  virtual OrFindings<std::vector<NamedHash>> hashes(const Subject& subject) const;

  /// A baseline, as gate/baseline_text.h frames it. `previous` is null or the one that it replaces, which
  /// may be damaged; settings that were not chosen carry over from it.
  virtual OrFindings<std::string> record(const Subject& subject, const SourceText* previous) const = 0;

  /// Compares a baseline (before) with the input (after), played with the baseline's settings.
  virtual Comparison check(const SourceText& baseline, const Subject& subject) const = 0;

  /// Compares two inputs of this kind, which may be one file under different settings.
  virtual Comparison compare(const Subject& before, const Subject& after,
                             const CompareOptions& options) const = 0;

  /// `check` the other way round. By default, its result with the sides swapped.
  virtual Comparison compareWithBaseline(const Subject& before, const SourceText& after) const;

  /// Compares two baselines of this kind. By default, `identical` or `changed` by their lines.
  virtual Comparison compareBaselines(const SourceText& before, const SourceText& after) const;

  /// Pictures and charts for an HTML page; `subject` may also be a baseline of this kind. By default none,
  /// and the page shows what `open` plays.
  virtual std::optional<Illustration> illustrate(const Subject& /*subject*/) const { return std::nullopt; }

  /// Whether `stats` has anything to say of this kind. If not, its files are skipped.
  virtual bool hasStats() const { return true; }

  /// For `stats`, over `seeds` runs. By default, the cost and the per-frame statistics of what `open` plays,
  /// and no events.
  virtual OrFindings<measure::Cost> cost(const Subject& subject, std::uint32_t seeds) const;
  virtual OrFindings<measure::Table> perFrame(const Subject& subject, std::uint32_t seeds) const;
  virtual OrFindings<measure::Table> events(const Subject& subject) const;
};

}  // namespace fx::gate
