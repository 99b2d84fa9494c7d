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

/// How a legacy file was read.
struct Reading {
  Target target = Target::Cocos2dx3;
  YAxis yAxis = YAxis::Auto;

  bool operator==(const Reading&) const = default;
};

/// What is known of an input before it is played.
struct Premises {
  measure::ReplaySettings settings;
  std::optional<Reading> reading;
  /// Empty for a dump.
  std::optional<Identity> identity;
  measure::Unknowns unknowns;
};

struct Baseline {
  Premises premises;
  /// As stored. It is `hashOf(trace)` unless the text is damaged.
  std::uint64_t hash = 0;
  /// An effect's `steadyHash`.
  std::uint64_t steady = 0;
  measure::Trace trace;
  measure::SeedStatistics profile;
  measure::DotSample sample;
};

/// The same bytes on every platform. Means and statistics are rounded.
std::string writeBaseline(const Baseline& baseline);

OrFinding<Baseline> readBaseline(const SourceText& source);

/// The names of the dump columns in `unknowns`.
std::vector<std::string_view> columnsIn(const measure::Unknowns& unknowns);

}  // namespace fx::particles
