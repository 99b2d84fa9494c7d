#include "kinds/particles/written_edits.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/text.h"
#include "effect/json/key_path.h"
#include "effect/parameters.h"
#include "formats/creator/field_paths.h"
#include "formats/creator/particles_2d.h"
#include "formats/legacy/keys.h"
#include "formats/origin.h"
#include "os/paths.h"

namespace fx::particles {
namespace {

using gate::Comparison;

/// Of the first parameter that was edited and stands in the file.
Location lineOfEdit(const EffectFile& file, const Comparison& comparison) {
  if (comparison.cause != gate::Cause::File || !file.effect) return {};
  const std::vector<Emitter>& emitters = file.effect->emitters;
  for (const gate::ParameterChange& change : comparison.parameters) {
    if (change.name == "seed" || change.name == "rng") continue;
    const auto emitter = std::find_if(emitters.begin(), emitters.end(), [&](const Emitter& each) {
      return change.emitter.empty() || each.id == change.emitter;
    });
    if (emitter == emitters.end()) continue;

    formats::Origin origin = formats::originOfChange(file, emitter - emitters.begin(), change.name);
    if (const Value* own = isEngineValue(change.name) ? file.root().find(change.name) : nullptr)
      origin.span = own->span;
    if (const auto& component = file.parsed().component; component && isEngineValue(change.name)) {
      if (const Value* own = creator::fieldOf(component->fields, change.name)) origin.span = own->span;
    }
    if (origin.span.length == 0) continue;
    // The line alone: a parameter may be spread over several keys, so an excerpt could mark the wrong one.
    Location line = locate(file.source(), origin.span);
    line.excerpt.clear();
    line.marked = {};
    return line;
  }
  return {};
}

/// "spark.png (32x32)". Empty if the side does not know that much.
std::string textureByName(const ComparedSide& side, const std::string& emitter) {
  const std::optional<EffectIdentity>& identity = side.known.inputs.identity;
  if (!identity || !identity->model || !identity->loading) return {};
  const std::vector<Emitter>& emitters = identity->model->emitters;
  const auto i = static_cast<std::size_t>(
      emitter.empty() ? 0 : std::ranges::find(emitters, emitter, &Emitter::id) - emitters.begin());
  if (i >= emitters.size()) return {};
  const TextureIdentity& texture = identity->loading->textures[i];
  std::string name = emitters[i].look.texture.name;
  if (name.empty() && i < side.textures.size()) name = paths::fileName(side.textures[i].path);
  if (name.empty()) return {};
  if (texture.state == TextureIdentity::State::Bytes) return name;
  if (texture.state != TextureIdentity::State::Pixels)
    return name + (texture.state == TextureIdentity::State::NotFound ? " (not found)" : " (unreadable)");
  const bool embedded =
      i < side.textures.size() && side.textures[i].source == image::Texture::Source::Embedded;
  return fmt::format("{} ({}{}x{})", name, embedded ? "embedded, " : "", texture.width, texture.height);
}

/// Without the digits that an editor adds when it prints a float as a double.
std::string valueAsWritten(const Value* value) {
  if (value == nullptr) return "unset";
  const std::optional<float> number = parseFloat(trimmed(value->text));
  return number ? formatNumber(parseDouble(formatNumber(*number)).value_or(0) + 0.0) : value->text;
}

bool hasOwnKeys(const ComparedSide& side) {
  return side.file && isLegacy(side.file->format) && side.file->format != Format::Component;
}

/// What no frame shows of a value that the engine reads.
struct EngineEffect {
  std::string_view name;
  /// Empty for any.
  std::string_view value;
  std::string_view seen;
  double noticed;
};

constexpr std::string_view kFollowsOtherwise = "particles follow their emitter in another way once it moves";
constexpr auto kEngineEffects = std::to_array<EngineEffect>({
    {"enabled", "false", "it is switched off, unless a script enables it", 1},
    {"enabled", "true", "it is switched on", 1},
    {"playOnLoad", "false", "it no longer starts by itself", 1},
    {"playOnLoad", "true", "it starts by itself now", 1},
    {"autoRemoveOnFinish", "true", "its node is removed once it is over", measure::kNoticeableDeviation},
    {"autoRemoveOnFinish", "false", "its node stays once it is over", measure::kNoticeableDeviation},
    {"positionType", "", kFollowsOtherwise, measure::kNoticeableDeviation},
    {"absolutePosition", "", kFollowsOtherwise, measure::kNoticeableDeviation},
});

void addEngineEffect(const gate::ParameterChange& change, Comparison& comparison) {
  for (const EngineEffect& effect : kEngineEffects) {
    if (effect.name != change.name || (!effect.value.empty() && effect.value != change.after)) continue;
    comparison.seen.append(comparison.seen.empty() ? "" : "; ").append(effect.seen);
    comparison.noticed = std::max(comparison.noticed, effect.noticed);
  }
}

/// The keys of two legacy files that fill `parameter` and differ.
std::vector<gate::ParameterChange> keysEdited(const ComparedSide& before, const ComparedSide& after,
                                              ParameterId parameter) {
  std::vector<gate::ParameterChange> edits;
  if (!before.file || !after.file || !hasOwnKeys(before) || !hasOwnKeys(after)) return edits;
  for (const legacy::KeyInfo& info : legacy::allKeys()) {
    if (info.parameter != parameter) continue;
    std::string was = valueAsWritten(before.file->root().find(info.name));
    std::string now = valueAsWritten(after.file->root().find(info.name));
    if (was != now) edits.push_back({"", std::string(info.name), std::move(was), std::move(now)});
  }
  return edits;
}

}  // namespace

gate::ParameterChange withoutFingerprints(gate::ParameterChange change) {
  if (!change.name.ends_with(keyOf(ParameterId::Texture))) return change;
  for (std::string* words : {&change.before, &change.after})
    words->resize(std::min(words->find(" pixels "), words->size()));
  if (change.before == change.after) change.after = "repainted";
  return change;
}

void traceEdits(const ComparedSide& before, const ComparedSide& after, Comparison& comparison) {
  if (after.file) comparison.edited = lineOfEdit(*after.file, comparison);
  std::vector<gate::ParameterChange>& edits = comparison.edits;
  for (gate::ParameterChange change : comparison.parameters) {
    const ParameterId parameter = findParameter(json::firstStep(change.name));
    addEngineEffect(change, comparison);
    std::vector<gate::ParameterChange> keys;
    if (parameter == ParameterId::Texture) {
      const std::string was = textureByName(before, change.emitter);
      const std::string now = textureByName(after, change.emitter);
      if (!was.empty()) change.before = was;
      if (!now.empty()) change.after = now;
      change = withoutFingerprints(std::move(change));
    } else if (parameter != ParameterId::None && parameter != ParameterId::Blend) {
      // A blend has a name, where its keys have only numbers. The shape follows from the keys of its size.
      keys =
          keysEdited(before, after, parameter == ParameterId::Shape ? ParameterId::ShapeParams : parameter);
      // Another mode swaps parameters whose keys nobody has touched.
      if (keys.empty() && hasOwnKeys(before) && hasOwnKeys(after) && comparison.cause == gate::Cause::File)
        continue;
    }
    if (keys.empty()) edits.push_back(std::move(change));
    for (gate::ParameterChange& key : keys) {
      if (std::ranges::count(edits, key.name, &gate::ParameterChange::name) == 0)
        edits.push_back(std::move(key));
    }
  }
}

}  // namespace fx::particles
