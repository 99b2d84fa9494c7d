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

/// The baseline of an effect or a frame dump. docs/baselines.md gives its text.
namespace fx::particles {

/// All that goes into a replay, and so is known before it is played. A baseline stores it beside what came
/// out, which lets a check say what is to blame for a difference.
struct ReplayInputs {
  measure::ReplaySettings settings;
  /// Empty unless it is a legacy file.
  std::optional<ReadOptions> reading;
  /// Empty for a dump.
  std::optional<EffectIdentity> identity;
  measure::Unknowns unknowns;
};

struct Baseline {
  ReplayInputs inputs;
  /// As stored. It is `hashOf(trace)` unless the text is damaged.
  std::uint64_t hash = 0;
  /// An effect's `steadyHash`.
  std::uint64_t steady = 0;
  measure::Trace trace;
  measure::SeedStatistics statistics;
  measure::DotSample sample;
};

/// The same bytes on every platform. Means and statistics are rounded.
std::string writeBaseline(const Baseline& baseline);

OrFinding<Baseline> readBaseline(const SourceText& source);

/// The names of the dump columns in `unknowns`.
std::vector<std::string_view> columnsIn(const measure::Unknowns& unknowns);

}  // namespace fx::particles
