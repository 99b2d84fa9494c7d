#include "kinds/particles/identity.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/fingerprint.h"
#include "base/number.h"
#include "effect/json/effect_writer.h"
#include "gate/baseline_text.h"
#include "measure/cost.h"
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

void flatten(const Value& value, const std::string& emitter, const std::string& name,
             std::vector<Parameter>& parameters) {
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

std::vector<Parameter> parametersOf(const Effect& effect) {
  constexpr std::array<std::string_view, 7> kLeftOut{"version", "seed",    "rng",   "emitters",
                                                     "id",      "texture", "extras"};
  std::vector<Parameter> parameters;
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
std::uint64_t fingerprintOf(const std::vector<Parameter>& parameters) {
  std::uint64_t sum = 0;
  for (const Parameter& p : parameters)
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
  for (const float part : look.subTexture)
    words += fmt::format(" {:x}", std::bit_cast<std::uint32_t>(part + 0.0F));
  return fingerprint(words, earlier);
}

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

}  // namespace

Identity identityOf(const Effect& effect, std::span<const image::Texture> textures) {
  Identity identity{.look = fingerprint(kColorSpaceNames.of(effect.colorSpace)),
                    .streams = streamsFingerprint(effect),
                    .seed = effect.seed,
                    .generator = effect.generator};
  const std::vector<Parameter> parameters = parametersOf(effect);
  identity.effect = fingerprintOf(parameters);

  auto next = parameters.begin();
  for (; next != parameters.end() && next->emitter.empty(); ++next) identity.parameters.push_back(*next);
  for (std::size_t i = 0; i < effect.emitters.size(); ++i) {
    const Emitter& emitter = effect.emitters[i];
    for (; next != parameters.end() && next->emitter == emitter.id; ++next) {
      // On a square texture it explains nothing.
      if (next->name != "keepAspect" || measure::aspectOf(emitter.look, textures[i]) != 1)
        identity.parameters.push_back(*next);
    }
    identity.parameters.push_back({emitter.id, "texture", textureInWords(emitter.look, textures[i])});
    identity.look = lookFingerprint(emitter.look, textures[i], identity.look);
  }
  return identity;
}

}  // namespace fx::particles
