#include "kinds/scene/strain.h"

#include <fmt/core.h>

#include "base/text.h"

namespace fx::scene {
namespace {

std::string withCommas(std::uint32_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", withCommas(number / 1000), number % 1000);
}

std::string spanInWords(const Strain& strain, std::uint32_t frames) {
  const float seconds = strain.seconds(frames);
  return fmt::format("{:.{}f} s", seconds, seconds < 0.1F ? 2 : 1);
}

}  // namespace

Strain measureStrain(Runner& runner, const DeviceProfile& profile) {
  Strain strain{.seed = runner.state().seed, .fps = runner.options().fps};
  while (runner.advance()) {
    const FrameUsage& usage = runner.usage();
    strain.particles.add(usage.asked.particles, runner.frame());
    strain.lights.add(usage.asked.lights, runner.frame());
    strain.voices.add(usage.asked.voices, runner.frame());
    strain.sprites.add(usage.granted.sprites, runner.frame());
    strain.frameMs.add(usage.frameMs, runner.frame());
    strain.stage.add(usage.stage, runner.frame());
    strain.onlyFireSprites &= usage.fireSprites == usage.granted.sprites;
    strain.crowdedFrames += usage.asked.particles > profile.particles ? 1 : 0;
    strain.spriteFrames += usage.granted.sprites > 0 ? 1 : 0;
    strain.slowFrames += usage.frameMs > profile.frameBudgetMs ? 1 : 0;
    for (const Event& event : runner.events()) strain.burned |= event.kind == EventKind::Ignited;
  }
  return strain;
}

std::string particlesInWords(const Strain& strain, const DeviceProfile& profile) {
  std::string text =
      fmt::format("asks for {} particles at frame {}; {} allows {}", withCommas(strain.particles.value),
                  strain.particles.frame, profile.name, withCommas(profile.particles));
  if (strain.spriteFrames > 0) {
    const std::string_view what = strain.onlyFireSprites ? "fire" : "effect";
    text += strain.sprites.value == 1
                ? fmt::format("; 1 {} falls back to a sprite", what)
                : fmt::format("; {} {}s fall back to sprites", withCommas(strain.sprites.value), what);
    const char* cause = strain.crowdedFrames == 0 ? ", to save time" : "";
    return text + " for " + spanInWords(strain, strain.spriteFrames) + cause;
  }
  return strain.crowdedFrames == 0
             ? text
             : text + "; effects are thinned for " + spanInWords(strain, strain.crowdedFrames);
}

std::string timeInWords(const Strain& strain, const DeviceProfile& profile) {
  std::string text = fmt::format("takes {:.1f} ms at frame {}; {} allows {} ms; it runs slow for {}",
                                 strain.frameMs.value, strain.frameMs.frame, profile.name,
                                 profile.frameBudgetMs, spanInWords(strain, strain.slowFrames));
  if (strain.stage.value == Stage::Full) return text;
  return text + fmt::format("; from frame {} the governor is at stage {} ({})", strain.stage.frame,
                            static_cast<int>(strain.stage.value), kStageNames.of(strain.stage.value));
}

std::string lightsAndVoicesInWords(const Strain& strain, const DeviceProfile& profile) {
  std::string text;
  if (strain.lights.value > profile.lights) {
    text = fmt::format("{} fires share {} at frame {}", withCommas(strain.lights.value),
                       counted(profile.lights, "light"), strain.lights.frame);
  }
  if (strain.voices.value <= profile.voices) return text;
  return fmt::format("{}{}{} sounds share {} at frame {}", text, text.empty() ? "" : "; ",
                     withCommas(strain.voices.value), counted(profile.voices, "voice"), strain.voices.frame);
}

}  // namespace fx::scene
