#include "kinds/particles/inputs_diff.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/texture.h"
#include "effect/parameters.h"
#include "formats/legacy/key_values.h"
#include "kinds/particles/edit_reach.h"
#include "kinds/particles/emitter_form.h"

namespace fx::particles {
namespace {

void diffLoading(const ReplayInputs& before, const ReplayInputs& after, InputsDiff& diff) {
  const std::optional<Loading>& one = before.identity->loading;
  const std::optional<Loading>& other = after.identity->loading;
  // Format 1 does not say whether the effect loaded. On another target than its own, it is taken to have.
  const bool retargeted = before.reading && after.reading && before.reading->target != after.reading->target;
  if (!other || (!one && !retargeted)) return;
  const std::vector<std::string> earlier = one ? one->faults : std::vector<std::string>();
  std::set_difference(other->faults.begin(), other->faults.end(), earlier.begin(), earlier.end(),
                      std::back_inserter(diff.newFaults));
  // A repair passes, as when `migrate` has turned a TIFF into a PNG.
  if (other->faults.empty() && !earlier.empty())
    diff.notes.emplace_back("it did not load before, and does now");
  if (!one) return;
  diff.hiddenSeed = !diff.seed && one->seed != other->seed && drawsRandomNumbers(*after.identity->model);
  // Our own format has no such values, and a conversion to it is no edit of them.
  if (!before.reading || !after.reading) return;
  const std::uint32_t simulation = std::min(before.settings.simulation, after.settings.simulation);
  for (gate::ParameterChange& change : engineValueChanges(*one, *other, simulation)) {
    const std::string_view remark = remarkOn(change.name);
    (remark.empty() ? diff.engine : diff.remarkable) = true;
    if (!remark.empty()) diff.notes.emplace_back(remark);
    diff.changes.push_back(std::move(change));
  }
}

/// The model has a legacy file's blend factors as they are written, whatever the target makes of them.
void diffBlendColor(const ReplayInputs& before, const ReplayInputs& after, InputsDiff& diff) {
  const auto& model = after.identity->model ? after.identity->model : before.identity->model;
  if (!before.reading || !after.reading || !model) return;
  const Blend& blend = model->emitters.front().look.blend;
  for (const std::int32_t factor : {blend.source, blend.destination}) {
    const auto wordsOn = [&](const ReplayInputs& side) {
      return fmt::format("{}{}", factor,
                         traitsOf(side.reading->target).hasBlendColor ? "" : " (not passed on)");
    };
    if (!legacy::usesBlendColor(factor) || wordsOn(before) == wordsOn(after)) continue;
    diff.changes.push_back({"", std::string(keyOf(ParameterId::Blend)), wordsOn(before), wordsOn(after)});
    diff.engine = true;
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
  if (std::string moved =
          diff.effect && one.model && other.model ? editShownByMoving(*one.model, *other.model) : "";
      !moved.empty()) {
    diff.whenMoved = true;
    diff.notes.push_back(std::move(moved));
  }
  diffLoading(before, after, diff);
  diffBlendColor(before, after, diff);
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
