#include "kinds/particles/identity.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <set>

#include "base/fingerprint.h"
#include "base/number.h"
#include "effect/json/effect_writer.h"
#include "gate/baseline_text.h"
#include "measure/cost.h"
#include "measure/play.h"
#include "os/paths.h"
#include "sim/streams.h"

namespace fx::particles {
namespace {

std::string valueInWords(const Value& value) {
  // Through a double, because versions of fmt disagree on when a float gets an exponent.
  if (value.isNumber()) return formatNumber(parseDouble(value.text).value_or(0));
  if (!value.isArray() && !value.isObject()) return gate::asWord(value.text);
  const Value* base = value.find("base");
  const Value* spread = value.find("spread");
  if (base != nullptr && spread != nullptr)
    return fmt::format("{} +- {}", valueInWords(*base), valueInWords(*spread));
  std::string words;
  for (const Value& child : value.children) {
    words += fmt::format("{}{}{}{}", words.empty() ? "" : ", ", child.key, value.isObject() ? " " : "",
                         valueInWords(child));
  }
  return value.isArray() ? fmt::format("[{}]", words) : fmt::format("({})", words);
}

/// One entry for each part that an artist would edit by itself, such as "size.start" or "bursts[1]". A base
/// with its spread is one value.
void flatten(const Value& value, const std::string& emitter, const std::string& name,
             std::vector<ParameterInWords>& parameters) {
  const auto isGroup = [](const Value& any) { return any.isObject() && any.find("base") == nullptr; };
  if (isGroup(value)) {
    for (const Value& member : value.children) flatten(member, emitter, name + '.' + member.key, parameters);
  } else if (!value.children.empty() && isGroup(value.children.front())) {
    for (std::size_t i = 0; i < value.children.size(); ++i) {
      parameters.push_back({emitter, fmt::format("{}[{}]", name, i), valueInWords(value.children[i])});
    }
  } else {
    parameters.push_back({emitter, name, valueInWords(value)});
  }
}

/// Taken from the written form, which leaves defaults out: so a parameter that is added to the table later
/// changes no existing fingerprint.
std::vector<ParameterInWords> inWords(const Effect& effect) {
  // The seed and the generator are compared apart, and a texture goes by its pixels.
  constexpr std::array<std::string_view, 7> kLeftOut{"version", "seed",    "rng",   "emitters",
                                                     "id",      "texture", "extras"};
  std::vector<ParameterInWords> parameters;
  const auto addMembers = [&](const Value& object, const std::string& emitter) {
    for (const Value& member : object.children) {
      if (std::count(kLeftOut.begin(), kLeftOut.end(), member.key) == 0)
        flatten(member, emitter, member.key, parameters);
    }
  };
  const Value document = json::writeEffect(effect);
  addMembers(document, "");
  Value ids = Value::array();
  for (const Emitter& emitter : effect.emitters) ids.add(Value::string(emitter.id));
  parameters.push_back({"", "emitters", valueInWords(ids)});
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    addMembers(document.find("emitters")->children[i], effect.emitters[i].id);
  }
  return parameters;
}

/// A sum, so that the order in which the fields are written does not matter.
std::uint64_t fingerprintOf(const std::vector<ParameterInWords>& parameters) {
  std::uint64_t sum = 0;
  for (const ParameterInWords& p : parameters)
    sum += fingerprint(p.value, fingerprint(p.name, fingerprint(p.emitter)));
  return sum;
}

/// A texture that was not found is known by its name alone, which a conversion may move to another folder.
std::string textureInWords(const Look& look, const image::Texture& texture) {
  if (texture.image)
    return fmt::format("{}x{} pixels {}", texture.image->width, texture.image->height,
                       hex64(texture.fingerprint));
  if (texture.fingerprint != 0) return fmt::format("bytes {}", hex64(texture.fingerprint));
  const std::string name = paths::withSlashes(look.texture.name);
  return name.empty() ? "none" : fmt::format("{} (not found)", gate::asWord(paths::stem(name)));
}

std::uint64_t lookFingerprint(const Look& look, const image::Texture& texture, std::uint64_t earlier) {
  std::string words = fmt::format("{} {} {} {:d} {:d} {:d}", textureInWords(look, texture), look.blend.source,
                                  look.blend.destination, look.premultiplyTexture, look.softParticle,
                                  look.keepAspect && measure::aspectOf(look, texture) != 1);
  // Adding 0 turns -0 into 0.
  for (const float part : look.subTexture)
    words += fmt::format(" {:x}", std::bit_cast<std::uint32_t>(part + 0.0F));
  return fingerprint(words, earlier);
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

template <std::size_t N>
void steady(OverLife<N>& quantity) {
  for (Random& random : quantity.start) steady(random);
  if (!quantity.end) return;
  for (Random& random : *quantity.end) steady(random);
}

void steady(std::optional<Random>& random) {
  if (random) steady(*random);
}

/// The other types draw nothing.
template <typename T>
void steady(T&) {}

void steady(Emitter& emitter) {
  constexpr std::uint32_t kMostSteadyParticles = 64;
  emitter.maxParticles = std::min(emitter.maxParticles, kMostSteadyParticles);
  // A rectangle of no size gives one place, and an angle one direction. Under polar motion it fixes the
  // start.
  emitter.shape = Shape::Rectangle;
  emitter.shapeParams = {};
  if (!emitter.angle) emitter.angle = Random::constant(60);
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>())
    std::visit([](auto* member) { steady(*member); }, parameter.member.in(emitter));
}

}  // namespace

EffectIdentity identityOf(const Effect& effect, std::span<const image::Texture> textures) {
  EffectIdentity identity{.look = fingerprint(kColorSpaceNames.of(effect.colorSpace)),
                          .streams = streamsFingerprint(effect),
                          .seed = effect.seed,
                          .generator = effect.generator};
  identity.drawnLook = identity.look;
  const std::vector<ParameterInWords> parameters = inWords(effect);
  identity.effect = fingerprintOf(parameters);

  auto next = parameters.begin();
  for (; next != parameters.end() && next->emitter.empty(); ++next) identity.parameters.push_back(*next);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    for (; next != parameters.end() && next->emitter == emitter.id; ++next) {
      // On a square texture it explains nothing.
      if (next->name != keyOf(ParameterId::KeepAspect) || measure::aspectOf(emitter.look, textures[i]) != 1)
        identity.parameters.push_back(*next);
    }
    identity.parameters.push_back(
        {emitter.id, std::string(keyOf(ParameterId::Texture)), textureInWords(emitter.look, textures[i])});
    identity.look = lookFingerprint(emitter.look, textures[i], identity.look);
    image::Texture drawn = textures[i];
    drawn.fingerprint = drawn.drawnFingerprint;
    identity.drawnLook = lookFingerprint(emitter.look, drawn, *identity.drawnLook);
  }
  return identity;
}

std::vector<gate::ParameterChange> changesBetween(const EffectIdentity& before, const EffectIdentity& after) {
  std::vector<gate::ParameterChange> changes;
  if (before.seed != after.seed)
    changes.push_back({"", "seed", std::to_string(before.seed), std::to_string(after.seed)});
  if (before.generator != after.generator) {
    changes.push_back({"", "rng", std::string(kGeneratorNames.of(before.generator)),
                       std::string(kGeneratorNames.of(after.generator))});
  }
  if (before.parameters.empty() || after.parameters.empty()) return changes;
  for (gate::ParameterChange& edit : editsBetween(before, after)) changes.push_back(std::move(edit));
  return changes;
}

std::uint64_t steadyHash(const Effect& effect, std::uint32_t frames) {
  constexpr std::uint32_t kMostSteadyFrames = 1800;
  Effect copy = effect;
  for (Emitter& emitter : copy.emitters) steady(emitter);
  const OrFinding<std::uint64_t> value =
      measure::hashEffect({}, copy, {.frames = std::min(frames, kMostSteadyFrames), .framesChosen = true});
  return value ? *value : 0;
}

}  // namespace fx::particles
