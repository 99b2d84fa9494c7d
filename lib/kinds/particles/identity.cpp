#include "kinds/particles/identity.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

#include "base/fingerprint.h"
#include "effect/json/effect_writer.h"
#include "gate/baseline_text.h"
#include "kinds/particles/emitter_form.h"
#include "measure/play.h"
#include "os/paths.h"
#include "sim/streams.h"

namespace fx::particles {
namespace {

/// A sum, so that the order in which the fields are written does not matter.
std::uint64_t fingerprintOf(const std::vector<ParameterInWords>& parameters) {
  std::uint64_t sum = 0;
  for (const ParameterInWords& p : parameters)
    sum += fingerprint(p.value, fingerprint(p.name, fingerprint(p.emitter)));
  return sum;
}

using TextureState = TextureIdentity::State;

bool isSquare(const Look& look, const TextureIdentity& texture) {
  const double width = texture.width * double{look.subTexture[2]} / look.tileColumns;
  const double height = texture.height * double{look.subTexture[3]} / look.tileRows;
  return width <= 0 || height <= 0 || width == height;
}

/// As format 1 has it, which knows a texture that it could not read by the stem of its name.
std::string textureInWords(const Look& look, const TextureIdentity& texture) {
  if (texture.state == TextureState::Pixels)
    return fmt::format("{}x{} pixels {}", texture.width, texture.height, hex64(texture.fingerprint));
  if (texture.state == TextureState::Bytes) return fmt::format("bytes {}", hex64(texture.fingerprint));
  const std::string name = paths::withSlashes(look.texture.name);
  return name.empty() ? "none" : fmt::format("{} (not found)", gate::asWord(paths::stem(name)));
}

std::string textureInFull(const Look& look, const TextureIdentity& texture) {
  if (texture.state == TextureState::Unreadable && texture.fingerprint != 0)
    return fmt::format("unreadable bytes {}", hex64(texture.fingerprint));
  const TextureName& named = look.texture;
  if (texture.fingerprint != 0 || named.name.empty()) return textureInWords(look, texture);
  // The name that an atlas key gets in a plist.
  const bool bare = named.kind == TextureName::Kind::AtlasKey && paths::extension(named.name).empty();
  return fmt::format("{}{} ({})", gate::asWord(named.name), bare ? ".png" : "",
                     texture.state == TextureState::Unreadable ? "unreadable" : "not found");
}

std::uint64_t lookFingerprint(const Look& look, const TextureIdentity& texture, const std::string& ofTexture,
                              std::uint64_t earlier) {
  std::string words =
      fmt::format("{} {} {} {:d} {:d} {:d}", ofTexture, look.blend.source, look.blend.destination,
                  look.premultiplyTexture, look.softParticle, look.keepAspect && !isSquare(look, texture));
  // Adding 0 turns -0 into 0.
  for (const float part : look.subTexture)
    words += fmt::format(" {:x}", std::bit_cast<std::uint32_t>(part + 0.0F));
  if (hasModernLook(look)) {
    words += fmt::format(" {} {} {}", look.tileColumns, look.tileRows, kFacingNames.of(look.facing));
    for (const float part :
         {look.stretch, look.lengthScale, look.tint[0], look.tint[1], look.tint[2], look.tint[3]})
      words += fmt::format(" {:x}", std::bit_cast<std::uint32_t>(part + 0.0F));
  }
  return fingerprint(words, earlier);
}

/// The edits of `keepAspect` on textures that may have any proportions, since they could not be decoded. The
/// fingerprints of the look take those for squares.
std::vector<gate::ParameterChange> unseenAspectEdits(const EffectIdentity& before,
                                                     const EffectIdentity& after) {
  const EffectIdentity& known = after.loading ? after : before;
  std::vector<gate::ParameterChange> edits;
  if (before.effect == after.effect || before.look != after.look || !before.model || !after.model ||
      !known.loading || before.model->emitters.size() != after.model->emitters.size())
    return edits;
  for (std::size_t i = 0; i < known.model->emitters.size(); ++i) {
    const Emitter& emitter = known.model->emitters[i];
    const TextureIdentity& texture = known.loading->textures[i];
    const bool was = before.model->emitters[i].look.keepAspect;
    const bool named = texture.fingerprint != 0 || !emitter.look.texture.name.empty();
    if (texture.state == TextureState::Pixels || !named || emitter.height ||
        was == after.model->emitters[i].look.keepAspect)
      continue;
    edits.push_back({known.model->emitters.size() > 1 ? emitter.id : "",
                     std::string(keyOf(ParameterId::KeepAspect)), fmt::format("{}", was),
                     fmt::format("{}", !was)});
  }
  return edits;
}

/// With its textures in full, for a comparison in which neither side is a format 1 baseline.
EffectIdentity inFull(EffectIdentity identity) {
  std::size_t i = 0;
  for (ParameterInWords& parameter : identity.parameters) {
    if (parameter.name != keyOf(ParameterId::Texture)) continue;
    parameter.value = textureInFull(identity.model->emitters[i].look, identity.loading->textures[i]);
    ++i;
  }
  return identity;
}

/// What an `Owner`'s parameter is when a file leaves it out. Empty if it has no such key, or no default.
template <typename Owner>
std::string defaultInWords(std::string_view key) {
  for (const Parameter<Owner>& parameter : parametersOf<Owner>()) {
    if (parameter.key != key) continue;
    if (parameter.id == ParameterId::Duration) return "endless";
    const Value value = json::writeDefault(parameter);
    return value.text.empty() && value.children.empty() ? "" : valueInWords(value);
  }
  return "";
}

/// One side's parameters, also those that it leaves at their defaults.
class ParameterValues {
 public:
  /// With `single`, the emitter's id plays no part, and is asked for as "".
  ParameterValues(const EffectIdentity& identity, bool single) {
    for (const ParameterInWords& p : identity.parameters)
      values_[{single ? "" : p.emitter, p.name}] = p.value;
  }

  bool has(const std::string& emitter, const std::string& name) const {
    return values_.contains({emitter, name});
  }

  std::string of(const std::string& emitter, const std::string& name) const {
    if (const auto found = values_.find({emitter, name}); found != values_.end()) return found->second;
    if (name == keyOf(ParameterId::PremultiplyTexture))
      return of(emitter, std::string(keyOf(ParameterId::Blend))) == "premultiplied" ? "true" : "false";
    if (has(emitter, name + ".keys[0]")) return "a curve";
    const std::size_t dot = name.find('.');
    if (dot != std::string::npos) return partOf(emitter, name.substr(0, dot), name.substr(dot + 1));
    const std::string words = defaultInWords<Emitter>(name) + defaultInWords<Effect>(name);
    return words.empty() ? "none" : words;
  }

 private:
  std::string partOf(const std::string& emitter, const std::string& whole, const std::string& part) const {
    if (!has(emitter, whole + ".keys[0]")) {
      if (part == "start") return of(emitter, whole);
      return part == "end" ? "as at the start" : "none";
    }
    if (part == "mode") return "clamp";
    if (part == "readAt") return "time";
    if (part == "overshoot") return "false";
    return part == "scale" ? "1" : "none";
  }

  std::map<std::pair<std::string, std::string>, std::string> values_;
};

std::set<std::string_view> emittersOf(const EffectIdentity& identity) {
  std::set<std::string_view> emitters;
  for (const ParameterInWords& parameter : identity.parameters) {
    if (!parameter.emitter.empty()) emitters.insert(parameter.emitter);
  }
  return emitters;
}

std::vector<gate::ParameterChange> editsBetween(const EffectIdentity& before, const EffectIdentity& after) {
  const std::array emitters{emittersOf(before), emittersOf(after)};
  // Two lone emitters are compared even if their ids differ.
  const bool single = emitters[0].size() == 1 && emitters[1].size() == 1;
  const ParameterValues was(before, single);
  const ParameterValues now(after, single);
  std::vector<gate::ParameterChange> edits;
  for (const EffectIdentity* side : {&before, &after}) {
    for (const ParameterInWords& p : side->parameters) {
      const std::string emitter = single ? "" : p.emitter;
      if (!emitter.empty() && !(emitters[0].contains(emitter) && emitters[1].contains(emitter))) continue;
      if (side == &after && was.has(emitter, p.name)) continue;
      // A value that is kept for life is compared with the other side's start and end.
      if (was.has(emitter, p.name + ".start") || now.has(emitter, p.name + ".start")) continue;
      const std::string one = was.of(emitter, p.name);
      const std::string other = now.of(emitter, p.name);
      if (one != other) edits.push_back({emitter, p.name, one, other});
    }
  }
  // Another kind of motion swaps many parameters, and explains them all.
  std::stable_partition(edits.begin(), edits.end(),
                        [](const auto& edit) { return edit.name == keyOf(ParameterId::Motion); });
  return edits;
}

void steady(Random& random) {
  // Off the middle, so that a spread around 0 still moves something.
  random = Random::constant(random.isConstant() ? random.first : random.min() * 0.25F + random.max() * 0.75F);
}

void steady(Curve& curve) {
  curve.otherKeys.clear();
  curve.readAt = ReadAt::Time;
}

template <std::size_t N>
void steady(OverLife<N>& quantity) {
  if (quantity.curve) steady(*quantity.curve);
  for (Random& random : quantity.start) steady(random);
  if (!quantity.end) return;
  for (Random& random : *quantity.end) steady(random);
}

/// The other types draw nothing.
template <typename T>
void steady(T&) {}

template <typename T>
void steady(std::optional<T>& value) {
  if (value) steady(*value);
}

void steady(Emitter& emitter, Timing timing) {
  constexpr std::uint32_t kMostSteadyParticles = 64;
  emitter.maxParticles = std::min(emitter.maxParticles, kMostSteadyParticles);
  // A rectangle of no size gives one place, and an angle one direction. Under polar motion it fixes the
  // start.
  emitter.shape = Shape::Rectangle;
  emitter.shapeParams = {};
  emitter.shapeDetail = {};
  // Creator's noise trembles at random.
  if (traitsOf(timing).hasCreator3dHabits) emitter.noise = {};
  if (!emitter.angle) emitter.angle = Random::constant(60);
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>())
    std::visit([](auto* member) { steady(*member); }, parameter.member.in(emitter));
}

}  // namespace

EffectIdentity identityOf(Effect effect, Loading loading) {
  EffectIdentity identity{.look = fingerprint(kColorSpaceNames.of(effect.colorSpace)),
                          .seed = effect.seed,
                          .generator = effect.generator};
  identity.drawnLook = identity.look;
  effect = withoutExtras(std::move(effect));
  std::vector<ParameterInWords> parameters = inWords(effect);
  identity.effect = fingerprintOf(parameters);

  auto next = parameters.begin();
  for (; next != parameters.end() && next->emitter.empty(); ++next)
    identity.parameters.push_back(std::move(*next));
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    const Look look = withoutIdleKeys(effect, emitter).look;
    TextureIdentity texture = loading.textures[i];
    for (; next != parameters.end() && next->emitter == emitter.id; ++next) {
      // On a square texture it explains nothing.
      if (next->name != keyOf(ParameterId::KeepAspect) || !isSquare(look, texture))
        identity.parameters.push_back(std::move(*next));
    }
    identity.parameters.push_back(
        {emitter.id, std::string(keyOf(ParameterId::Texture)), textureInWords(look, texture)});
    identity.look = lookFingerprint(look, texture, identity.parameters.back().value, identity.look);
    if (texture.state == TextureState::Pixels) texture.fingerprint = texture.drawnFingerprint;
    identity.drawnLook = lookFingerprint(look, texture, textureInFull(look, texture), *identity.drawnLook);
  }
  if (const std::uint64_t trails = onlyDrawnFingerprint(effect); trails != 0) {
    identity.look += trails;
    *identity.drawnLook += trails;
  }
  identity.model = std::make_shared<const Effect>(std::move(effect));
  identity.loading = std::move(loading);
  return identity;
}

bool hasModernLook(const Look& look) {
  return look.tiles() > 1 || look.facing != Look().facing || look.tint != Look().tint;
}

std::uint64_t onlyDrawnFingerprint(const Effect& effect) {
  Effect drawn;
  for (const Emitter& emitter : effect.emitters) {
    if (!isOnlyDrawn(effect, emitter)) continue;
    drawn.emitters.push_back(withoutIdleKeys(effect, emitter));
    drawn.emitters.back().look = {.drawOrder = emitter.look.drawOrder};
  }
  return drawn.emitters.empty() ? 0 : fingerprintOf(inWords(drawn));
}

/// Of the draws themselves, so that it also changes when a generator's code does.
std::uint64_t streamsFingerprint(const Effect& effect) {
  constexpr std::uint32_t kDraws = 25;
  std::string bytes;
  for (std::uint32_t i = 0; i < effect.emitters.size(); ++i) {
    const sim::Streams streams = sim::streamsOf(effect.generator, effect.seed, effect.emitters[i].id, i);
    for (std::uint32_t draw = 0; draw < kDraws; ++draw) {
      std::array<float, kLanes> units{};
      sim::drawUnits(streams, 0, static_cast<sim::Draw>(draw), units);
      for (const float unit : units) {
        for (int shift = 0; shift < 32; shift += 8)
          bytes += static_cast<char>(std::bit_cast<std::uint32_t>(unit) >> shift);
      }
    }
  }
  return fingerprint(bytes);
}

void recoverModel(EffectIdentity& identity) {
  std::optional<Effect> effect = identity.model ? std::nullopt : effectFrom(identity.parameters);
  if (!effect) return;
  // The words leave `keepAspect` out where the texture is square.
  if (fingerprintOf(inWords(*effect)) != identity.effect) {
    for (Emitter& emitter : effect->emitters) emitter.look.keepAspect = true;
    if (fingerprintOf(inWords(*effect)) != identity.effect) return;
  }
  effect->seed = identity.seed;
  effect->generator = identity.generator;
  identity.model = std::make_shared<const Effect>(*std::move(effect));
}

bool looksDiffer(const EffectIdentity& one, const EffectIdentity& other) {
  if ((one.convertedLook && one.convertedLook == other.drawnLook) ||
      (other.convertedLook && other.convertedLook == one.drawnLook))
    return false;
  return (one.drawnLook && other.drawnLook ? one.drawnLook != other.drawnLook : one.look != other.look) ||
         !unseenAspectEdits(one, other).empty();
}

std::vector<gate::ParameterChange> changesBetween(const EffectIdentity& before, const EffectIdentity& after) {
  std::vector<gate::ParameterChange> changes;
  const bool whole = before.loading && after.loading;
  if (before.seed != after.seed) {
    changes.push_back({"", "seed", std::to_string(before.seed), std::to_string(after.seed)});
  } else if (whole && before.loading->seed != after.loading->seed) {
    changes.push_back(
        {"", "seed", std::to_string(before.loading->seed), std::to_string(after.loading->seed)});
  }
  if (before.generator != after.generator) {
    changes.push_back({"", "rng", std::string(kGeneratorNames.of(before.generator)),
                       std::string(kGeneratorNames.of(after.generator))});
  }
  if (before.parameters.empty() || after.parameters.empty()) return changes;
  if (before.effect == after.effect && before.look == after.look && !looksDiffer(before, after))
    return changes;
  for (gate::ParameterChange& edit :
       whole ? editsBetween(inFull(before), inFull(after)) : editsBetween(before, after))
    changes.push_back(std::move(edit));
  for (gate::ParameterChange& edit : unseenAspectEdits(before, after)) changes.push_back(std::move(edit));
  return changes;
}

std::vector<ParameterInWords> allInWords(const EffectIdentity& identity) {
  std::vector<ParameterInWords> words;
  if (identity.seed != 0) words.push_back({"", "seed", std::to_string(identity.seed)});
  if (identity.generator != Effect().generator)
    words.push_back({"", "rng", std::string(kGeneratorNames.of(identity.generator))});
  if (!identity.loading) return words;
  for (const ParameterInWords& value : identity.loading->engineValues) {
    if (remarkOn(value.name).empty()) words.push_back(value);
  }
  for (const std::string& fault : identity.loading->faults) words.push_back({"", fault, "fails"});
  std::size_t i = 0;
  for (ParameterInWords& parameter : inFull(identity).parameters) {
    const bool isTexture = parameter.name == keyOf(ParameterId::Texture);
    // A texture that could not be decoded may have any proportions.
    if (isTexture && parameter.value != "none" && identity.model->emitters[i].look.keepAspect &&
        identity.loading->textures[i].state != TextureState::Pixels)
      words.push_back({parameter.emitter, std::string(keyOf(ParameterId::KeepAspect)), "true"});
    i += isTexture ? 1 : 0;
    words.push_back(std::move(parameter));
  }
  return words;
}

std::vector<gate::ParameterChange> changesBetweenWords(std::vector<ParameterInWords> before,
                                                       std::vector<ParameterInWords> after) {
  if (before.empty() || after.empty()) return {};
  return editsBetween({.parameters = std::move(before)}, {.parameters = std::move(after)});
}

std::uint64_t steadyHash(const Effect& effect, std::uint32_t frames) {
  constexpr std::uint32_t kMostSteadyFrames = 1800;
  Effect copy = effect;
  for (Emitter& emitter : copy.emitters) steady(emitter, copy.timing);
  const OrFinding<std::uint64_t> value =
      measure::hashEffect({}, copy, {.frames = std::min(frames, kMostSteadyFrames), .framesChosen = true});
  return value ? *value : 0;
}

}  // namespace fx::particles
