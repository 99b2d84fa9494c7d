// Replays the effects and scenes of this folder, prints their hashes, and fails unless they equal hashes.txt.
// It does so on each vector target that was compiled and that this CPU has, and again in a hostile float
// mode.
#include <fmt/core.h>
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
#include "hash/frame_hash.h"
#include "json/effect_reader.h"
#include "json/parser.h"
#include "scene/core/level.h"
#include "scene/core/reader.h"
#include "scene/core/runner.h"
#include "sim/quads.h"
#include "sim/simulation.h"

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
  EffectFile file{.source = decodeSource(std::string(name), std::string(textOf(name)))};
  Reporter reporter(file.source, file.findings);
  file.document = json::parse(reporter);
  if (file.document.complete) json::readEffect(file);
  if (!file.effect) giveUp(file.findings);
  return *file.effect;
}

/// Every bit of every vertex in draw order, which also covers what quantizing hides from the replay hash.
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
    }
  }

  std::uint64_t value() const { return state_; }

 private:
  void add(float value) {
    state_ = std::rotl((state_ ^ bitCast<std::uint32_t>(value)) * 0x9E3779B97F4A7C15, 29);
  }

  std::uint64_t state_ = 0;
};

std::string effectLine(std::string_view name, int fps, double frameTime) {
  const Effect effect = effectNamed(name);
  sim::Simulation simulation(effect);
  hash::ReplayHash replay;
  ExactBits bits;
  for (int frame = 1; frame <= kSeconds * fps; ++frame) {
    simulation.advance(frameTime);
    replay.add(hash::digestFrame(simulation.frame()).sums);
    if (frame % 10 != 0) continue;
    for (std::size_t e = 0; e < effect.emitters.size(); ++e)
      bits.add(simulation.frame()[e], effect.emitters[e].look);
  }
  return fmt::format("{:016x} {:016x} {} at {} fps\n", replay.value(), bits.value(), name, fps);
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

std::string sceneLine(std::string_view name, const project::Profile& profile) {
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
  constexpr double kSixtieth = 1.0 / 60;
  constexpr double kFortySeventh = 1.0 / 47;
  std::string lines;
  for (const EmbeddedFile& file : kFiles) {
    if (file.name.ends_with(".fx.json")) lines += effectLine(file.name, 60, kSixtieth);
    if (file.name.starts_with("timing-")) lines += effectLine(file.name, 47, kFortySeventh);
    if (file.name.ends_with(".scene.json")) {
      lines += sceneLine(file.name, project::desktopProfile());
      lines += sceneLine(file.name, project::mobileProfile());
    }
  }
  return lines;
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
