#include "kinds/particles/inputs_diff.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/texture.h"

namespace fx::particles {
namespace {

void diffLoading(const ReplayInputs& before, const ReplayInputs& after, InputsDiff& diff) {
  const std::optional<Loading>& one = before.identity->loading;
  const std::optional<Loading>& other = after.identity->loading;
  // Format 1 does not say whether the effect loaded. On another target than its own, it is taken to have.
  if (!other || (!one && !diff.reading)) return;
  const std::vector<std::string> earlier = one ? one->faults : std::vector<std::string>();
  std::set_difference(other->faults.begin(), other->faults.end(), earlier.begin(), earlier.end(),
                      std::back_inserter(diff.newFaults));
  // A repair passes, as when `migrate` has turned a TIFF into a PNG.
  if (diff.newFaults.empty() && other->faults != earlier)
    diff.notes.emplace_back("it did not load before, and does now");
  if (!one) return;
  diff.hiddenSeed = !diff.seed && one->seed != other->seed && drawsRandomNumbers(*after.identity->model);
  // Our own format has no such values, and a conversion to it is no edit of them.
  if (!before.reading || !after.reading) return;
  for (gate::ParameterChange& change : engineValueChanges(*one, *other)) {
    if (change.name == kSourcePosition) {
      diff.remarkable = true;
      diff.notes.emplace_back(
          "on Cocos2d-x and Axmol, sourcePosition moves the effect unless the game places it");
    } else {
      diff.engine = true;
    }
    diff.changes.push_back(std::move(change));
  }
}

}  // namespace

InputsDiff diffInputs(const ReplayInputs& before, const ReplayInputs& after) {
  InputsDiff diff;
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
  const EffectIdentity& one = *before.identity;
  const EffectIdentity& other = *after.identity;
  for (gate::ParameterChange& change : changesBetween(one, other)) diff.changes.push_back(std::move(change));
  diff.seed = one.seed != other.seed || one.generator != other.generator;
  diff.effect = one.effect != other.effect;
  diff.look = looksDiffer(one, other);
  diff.streams = one.streams != other.streams;
  diffLoading(before, after, diff);
  return diff;
}

gate::Cause causeOf(const InputsDiff& diff, bool framesDiffer) {
  if (diff.settings || (diff.reading && (diff.effect || diff.beyondFrames()))) return gate::Cause::Settings;
  const bool ofImage = diff.newFaults == std::vector{std::string(rules::kTextureUnsupported.name)};
  if (diff.effect || diff.engine || (!diff.newFaults.empty() && !ofImage)) return gate::Cause::File;
  if (diff.beyondFrames() && (!framesDiffer || diff.seed)) return gate::Cause::Texture;
  if (!framesDiffer) return gate::Cause::Settings;
  return diff.seed ? gate::Cause::Seed : gate::Cause::Simulator;
}

}  // namespace fx::particles
