#include "fuzz/effects.h"

#include "effect/json/effect_writer.h"
#include "effect/json/printer.h"
#include "formats/any_format.h"
#include "formats/legacy/plist_writer.h"
#include "fuzz/fuzzer.h"
#include "kinds/particles/kind.h"
#include "sim/hash/frame_hash.h"
#include "sim/player.h"

namespace fx::fuzz {
namespace {

std::string firstError(const Findings& findings) {
  for (const Finding& finding : findings) {
    if (finding.severity == Severity::Error) return headline(finding);
  }
  return {};
}

void requireSameAsJson(const Effect& effect, std::optional<std::uint64_t> hash) {
  const std::string text = json::print(json::writeEffect(effect));
  const EffectFile copy = loadBytes("copy.fx.json", text);
  require(copy.effect.has_value(), "the JSON that we write is read", firstError(copy.findings));
  if (!copy.effect) return;
  require(json::print(json::writeEffect(*copy.effect)) == text, "JSON is written the same again", text);
  require(briefHash(*copy.effect) == hash, "an effect plays the same as JSON", text);
}

void requireSameAsPlist(const Effect& effect, std::optional<std::uint64_t> hash, Target target) {
  // Only a faulty plist has a rate of 0, and export-plist empties the pool instead.
  if (effect.emitters.front().rate == 0.0) return;
  const std::string text = legacy::printPlist(legacy::writeKeys(effect.emitters.front(), target, ""));
  const EffectFile copy = loadBytes("copy.plist", text, target);
  require(copy.effect.has_value(), "the plist that we write is read", firstError(copy.findings));
  if (copy.effect) require(briefHash(*copy.effect) == hash, "an effect plays the same as a plist", text);
}

}  // namespace

EffectFile loadBytes(std::string_view name, std::string_view bytes, Target target) {
  static const gate::Workspace kWorkspace(files(), {.root = files().workingFolder()},
                                          {particles::makeKind()});
  const std::vector<gate::Asset> assets = kWorkspace.load({.path = std::string(name)}, std::string(bytes));
  if (assets.empty() || !particles::isEffect(assets[0])) return EffectFile(std::make_shared<ParsedFile>());
  EffectFile file = formats::readEffect(assets[0].parsed, {.target = target});
  require(file.effect || hasErrors(file.findings), "a refusal has a reason");
  return file;
}

std::optional<std::uint64_t> briefHash(const Effect& effect) {
  constexpr double kMostParticleSteps = 100'000;
  double steps = 0;
  for (const Emitter& emitter : effect.emitters)
    steps += (emitter.maxParticles + 64.0) * (10 + 60 * emitter.prewarm);
  if (steps > kMostParticleSteps) return std::nullopt;

  sim::Player player(effect);
  hash::ReplayHash replay;
  for (const double seconds : {1.0 / 60, 1.0 / 60, 0.1}) {
    player.advance(seconds);
    const hash::FrameDigest digest = hash::digestFrame(player.frame());
    require(digest.sums.count <= capacityOf(effect), "particles fit their pools");
    if (digest.nonFinite) return std::nullopt;
    replay.add(digest.sums);
  }
  return replay.value();
}

bool runEffect(std::string_view name, std::string_view bytes, Target target) {
  const EffectFile file = loadBytes(name, bytes, target);
  requireSound(file.findings, file.source());
  if (!file.effect) return false;
  require(defaultFrameCount(*file.effect, 60) > 0, "a replay has frames");
  const std::optional<std::uint64_t> hash = briefHash(*file.effect);
  requireSameAsJson(*file.effect, hash);
  if (isLegacy(file.format)) requireSameAsPlist(*file.effect, hash, target);
  return true;
}

}  // namespace fx::fuzz
