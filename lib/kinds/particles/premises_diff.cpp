#include "kinds/particles/premises_diff.h"

#include <fmt/core.h>

namespace fx::particles {

PremisesDiff diffPremises(const Premises& before, const Premises& after) {
  PremisesDiff diff;
  const auto note = [&](const char* name, const auto& one, const auto& other) {
    if (one != other) diff.changes.push_back({"", name, fmt::format("{}", one), fmt::format("{}", other)});
    return one != other;
  };
  if (before.reading && after.reading) {
    diff.reading |=
        note("target", kTargetNames.of(before.reading->target), kTargetNames.of(after.reading->target));
    diff.reading |=
        note("y-axis", kYAxisNames.of(before.reading->yAxis), kYAxisNames.of(after.reading->yAxis));
  }
  diff.settings |= note("fps", before.settings.fps, after.settings.fps);
  diff.settings |= note("scale", before.settings.scale, after.settings.scale);
  if (!before.identity || !after.identity) return diff;

  note("simulation", before.settings.simulation, after.settings.simulation);
  const Identity& one = *before.identity;
  const Identity& other = *after.identity;
  for (gate::ParameterChange& change : changesBetween(one, other)) diff.changes.push_back(std::move(change));
  diff.seed = one.seed != other.seed || one.generator != other.generator;
  diff.effect = one.effect != other.effect;
  diff.look = one.look != other.look;
  diff.streams = one.streams != other.streams;
  return diff;
}

gate::Cause causeOf(const PremisesDiff& diff, bool framesDiffer) {
  if (diff.settings || (diff.reading && (diff.effect || diff.look))) return gate::Cause::Settings;
  if (diff.effect) return gate::Cause::File;
  if (!framesDiffer || (diff.seed && diff.look)) return gate::Cause::Texture;
  return diff.seed ? gate::Cause::Seed : gate::Cause::Simulator;
}

}  // namespace fx::particles
