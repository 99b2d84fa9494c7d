// Replays the effects and scenes of this folder, prints their hashes, and fails unless they equal hashes.txt.
// It does so on each vector target that was compiled and that this CPU has, and again in a hostile float
// mode.
#include <fmt/core.h>
#include <fxgate/simulator.h>
#include <hwy/highway.h>

#include <bit>
#include <cfenv>
#include <cstdio>
#include <cstdlib>

#if defined(__SSE__) && !defined(__EMSCRIPTEN__)
#include <xmmintrin.h>
#endif

#include "base/bit_cast.h"
#include "base/float_mode.h"
#include "effect/json/effect_reader.h"
#include "effect/json/parser.h"
#include "scene/json/reader.h"
#include "scene/logic/logic.h"
#include "scene/runner.h"
#include "sim/hash/frame_hash.h"
#include "sim/player.h"
#include "sim/quads.h"

namespace fx {
namespace {

struct EmbeddedFile {
  std::string_view name;
  std::string_view text;
};

constexpr std::array kFiles{
#include "embedded_files.inc"
};

constexpr int kSeconds = 3;
constexpr double kSixtieth = 1.0 / 60;
constexpr double kFortySeventh = 1.0 / 47;

std::string_view textOf(std::string_view name) {
  for (const EmbeddedFile& file : kFiles) {
    if (file.name == name) return file.text;
  }
  return {};
}

[[noreturn]] void giveUp(const Findings& findings) {
  for (const Finding& finding : findings) std::puts(headline(finding).c_str());
  std::exit(2);
}

Effect effectNamed(std::string_view name) {
  const StandardFloatMode floatMode;
  const auto parsed =
      std::make_shared<ParsedFile>(ParsedFile{decodeSource(std::string(name), std::string(textOf(name)))});
  Reporter reporter(parsed->source, parsed->findings);
  parsed->document = json::parse(reporter);
  EffectFile file(parsed);
  if (parsed->document.complete) json::readEffect(file);
  if (!file.effect) giveUp(file.findings);
  return *file.effect;
}

/// A digest of unquantized values and vertices, which covers what quantizing hides from the replay hash.
class ExactBits {
 public:
  void add(const ParticleView& particles, const Look& look) {
    std::vector<std::uint32_t> slots(particles.count);
    std::vector<sim::Quad> quads(particles.count);
    sim::listInDrawOrder(particles, look.drawOrder, slots);
    sim::writeQuads(particles, slots, look, {}, quads);
    for (std::size_t i = 0; i < slots.size(); ++i) {
      for (const Column& column : particles.columns) add(column[slots[i]]);
      for (const sim::Vertex& vertex : quads[i]) {
        add(vertex.x);
        add(vertex.y);
      }
      for (const std::uint8_t byte : quads[i][0].rgba) add(byte);
      if (look.facing == Facing::Camera && look.tiles() == 1) continue;
      for (const sim::Vertex& vertex : quads[i]) {
        for (const float value : {vertex.z, vertex.u, vertex.v}) add(value);
      }
    }
  }

  void add(float value) {
    state_ = std::rotl((state_ ^ bitCast<std::uint32_t>(value)) * 0x9E3779B97F4A7C15, 29);
  }

  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 0;
};

template <typename T>
T valueOf(fxgate::Result<T> result) {
  if (result) return std::move(result.value);
  std::puts(result.message.c_str());
  std::exit(2);
}

struct Digests {
  std::uint64_t replay = FXGATE_REPLAY_HASH_START;
  ExactBits vertices;
};

/// A way with corners, in numbers that are exact in every float mode.
Vec3 placeAt(std::string_view name, int frame) {
  if (!name.starts_with("moved-")) return {};
  return {static_cast<float>(frame % 50 * 7), static_cast<float>(frame * frame % 91),
          static_cast<float>(frame >> 3)};
}

/// Plays as a game does, through the installed API, and goes on from a snapshot after every tenth frame.
Digests playAsGame(std::string_view name, int fps, double frameTime,
                   const fxgate::Simulators& simulators = {}) {
  fxgate::Owner owner;
  fxgate::Effect* effect = valueOf(owner.load(textOf(name), {}, simulators));
  Digests digests;
  for (int frame = 1; frame <= kSeconds * fps; ++frame) {
    const auto [x, y, z] = placeAt(name, frame);
    effect->move(x, y, z);
    if (!effect->update(frameTime)) break;
    digests.replay = fxgate_replay_hash(digests.replay, effect->frameHash());
    if (frame % 10 != 0) continue;
    const std::string snapshot = valueOf(effect->save());
    owner.unload(effect);
    effect = valueOf(owner.restore(snapshot, simulators));
    std::vector<fxgate::Vertex> vertices(4 * effect->particleCount());
    effect->draw(vertices.data(), effect->particleCount());
    for (const fxgate::Vertex& vertex : vertices) {
      for (const float value : {vertex.x, vertex.y, vertex.z, vertex.u, vertex.v})
        digests.vertices.add(value);
      for (const std::uint8_t byte : {vertex.r, vertex.g, vertex.b, vertex.a}) digests.vertices.add(byte);
    }
  }
  return digests;
}

/// Uses each operation of a channel.
class Wanderer final : public fxgate::Simulator {
 public:
  std::vector<int> size() const override { return {4, 4, 1}; }

  void initialise(const fxgate::Particles& born, const fxgate::Operand& origin) override {
    born[0].setRandom(-9.5F, 9.5F).add(origin);
  }

  void simulate(const fxgate::Particles& live, float seconds) override {
    live[0].integrate(live[1].setRandom(-170, 310).multiply(0.93F).subtract(live[0]), seconds);
    live[2].set(live.age()).multiply(17.3F);
  }

  fxgate::Visuals visualise(const fxgate::Particles& live) override {
    return {live[0], live[2], live[1].component(3), live.age()};
  }
};

std::string simulatorLine(std::string_view name, const std::string& emitter) {
  const Digests game = playAsGame(name, 60, kSixtieth, {{emitter, std::make_shared<Wanderer>()}});
  return fmt::format("{:016x} {:016x} {} with a custom simulator\n", game.replay, game.vertices.value(),
                     name);
}

std::string effectLine(std::string_view name, int fps, double frameTime) {
  const Effect effect = effectNamed(name);
  sim::Player player(effect);
  hash::ReplayHash replay;
  ExactBits bits;
  for (int frame = 1; frame <= kSeconds * fps; ++frame) {
    player.moveTo(placeAt(name, frame));
    player.advance(frameTime);
    replay.add(hash::digestFrame(player.frame()).sums);
    if (frame % 10 != 0) continue;
    for (std::size_t e = 0; e < effect.emitters.size(); ++e)
      bits.add(player.frame()[e], effect.emitters[e].look);
  }
  const bool agrees = playAsGame(name, fps, frameTime).replay == replay.value();
  return fmt::format("{:016x} {:016x} {} at {} fps{}\n", replay.value(), bits.value(), name, fps,
                     agrees ? "" : ", but a game gets another hash");
}

scene::Scene sceneNamed(std::string_view name) {
  const StandardFloatMode floatMode;
  const SourceText source = decodeSource(std::string(name), std::string(textOf(name)));
  Findings findings;
  Reporter reporter(source, findings);
  const std::optional<scene::Scene> scene = scene::readScene(json::parse(reporter).root, reporter);
  if (!scene) giveUp(findings);
  return *scene;
}

std::string sceneLine(std::string_view name, const scene::DeviceProfile& profile) {
  const scene::Scene scene = sceneNamed(name);
  std::vector<Effect> effects;
  effects.reserve(scene.effects.size());
  for (const auto& effect : scene.effects) effects.push_back(effectNamed(effect.path));
  scene::Runner runner(scene, effects, scene::startingState(scene, scene.seed), {.profile = profile});
  while (runner.advance()) {
  }
  return fmt::format("{:016x} {:016x} {} on {}, {} frames\n", runner.logicHash(), runner.presentationHash(),
                     name, profile.name, runner.frame());
}

std::string listing() {
  std::string lines;
  for (const EmbeddedFile& file : kFiles) {
    if (file.name.ends_with(".fx.json")) lines += effectLine(file.name, 60, kSixtieth);
    if (file.name.starts_with("timing-") || file.name.starts_with("moved-"))
      lines += effectLine(file.name, 47, kFortySeventh);
    if (file.name.ends_with(".scene.json")) {
      lines += sceneLine(file.name, scene::desktopProfile());
      lines += sceneLine(file.name, scene::mobileProfile());
    }
  }
  return lines + simulatorLine("forces.fx.json", "flat");
}

/// Rounds upward and flushes denormals, as far as this platform lets a game do so.
void enterHostileFloatMode() {
#ifdef FE_UPWARD
  std::fesetround(FE_UPWARD);
#endif
#if defined(__SSE__) && !defined(__EMSCRIPTEN__)
  _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__) && defined(__GNUC__)
  asm volatile("msr fpcr, %0" : : "r"(std::uint64_t{0x01400000}));
#endif
}

bool holds(const char* condition) {
  const std::string lines = listing();
  const bool same = lines == textOf("hashes.txt");
  if (!same) std::fputs(lines.c_str(), stdout);
  std::printf("%s: %s\n", condition, same ? "same hashes" : "OTHER HASHES");
  return same;
}

}  // namespace
}  // namespace fx

int main() {
  bool passed = true;
#ifdef HWY_COMPILE_ONLY_STATIC
  passed = fx::holds(hwy::TargetName(HWY_STATIC_TARGET));
#else
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    passed = fx::holds(hwy::TargetName(target)) && passed;
  }
  hwy::SetSupportedTargetsForTest(0);
#endif
  fx::enterHostileFloatMode();
  return fx::holds("hostile float mode") && passed ? 0 : 1;
}
