#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/source.h"
#include "effect/target.h"
#include "kinds/particles/identity.h"
#include "measure/seed_statistics.h"
#include "measure/source.h"
#include "measure/trace.h"

/// The baseline of an effect or a frame dump. docs/internals/byte-layouts.md gives its text.
namespace fx::particles {

/// All that goes into a replay, and so is known before it is played. A baseline stores it beside what came
/// out, which lets a check say what is to blame for a difference.
struct ReplayInputs {
  measure::ReplaySettings settings;
  /// Empty for a file in our own format.
  std::optional<ReadOptions> reading;
  /// Empty for a dump.
  std::optional<EffectIdentity> identity;
  measure::Unknowns unknowns;
  /// Of a dump with several runs, whose sums cover only the first. Otherwise 0, as in an early baseline.
  std::uint32_t rows = 0;
};

/// An effect's baseline is written in this format. A dump cannot be replayed, so its baseline keeps format 1,
/// which has every frame.
inline constexpr std::uint32_t kEffectFormat = 2;

struct Baseline {
  std::uint32_t format = 1;
  ReplayInputs inputs;
  /// As stored. In format 1 it is `hashOf(trace)` unless the text is damaged.
  std::uint64_t hash = 0;
  /// An effect's `steadyHash`.
  std::uint64_t steady = 0;
  measure::Trace trace;
  measure::SeedStatistics statistics;
  measure::DotSample sample;

  /// Whether it has no means and no sample, and only the `shortSums` of its frames.
  bool isBrief() const { return format >= 2; }
};

/// The count, and ten bits of each sum. That is enough to tell where two replays part, once their hashes have
/// shown that they do.
hash::FrameSums shortSums(hash::FrameSums sums);

/// The same bytes on every platform. Means and statistics are rounded. An effect needs its model.
std::string writeBaseline(const Baseline& baseline);

OrFinding<Baseline> readBaseline(const SourceText& source);

/// What the line `seal` of a format 2 baseline says: a fingerprint of its other lines.
std::uint64_t sealOf(const SourceText& baseline);

/// The names of the dump columns in `unknowns`.
std::vector<std::string_view> columnsIn(const measure::Unknowns& unknowns);

}  // namespace fx::particles
