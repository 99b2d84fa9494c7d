#include "kinds/scene/run_usage.h"

#include <fmt/core.h>

#include "base/text.h"

namespace fx::scene {
namespace {

std::string withCommas(std::uint32_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", withCommas(number / 1000), number % 1000);
}

/// Two decimals below 0.1 s, where one would show a frame or two as 0.0 s.
std::string spanInWords(const RunUsage& run, std::uint32_t frames) {
  const float seconds = run.seconds(frames);
  return fmt::format("{:.{}f} s", seconds, seconds < 0.1F ? 2 : 1);
}

}  // namespace

RunUsage measureRunUsage(Runner& runner, const DeviceProfile& profile) {
  RunUsage run{.seed = runner.state().seed, .fps = runner.options().fps};
  while (runner.advance()) {
    const FrameUsage& usage = runner.usage();
    run.particles.add(usage.asked.particles, runner.frame());
    run.lights.add(usage.asked.lights, runner.frame());
    run.voices.add(usage.asked.voices, runner.frame());
    run.sprites.add(usage.granted.sprites, runner.frame());
    run.frameMs.add(usage.frameMs, runner.frame());
    run.stage.add(usage.stage, runner.frame());
    run.onlyFireSprites &= usage.fireSprites == usage.granted.sprites;
    run.crowdedFrames += usage.asked.particles > profile.particles ? 1 : 0;
    run.spriteFrames += usage.granted.sprites > 0 ? 1 : 0;
    run.slowFrames += usage.frameMs > profile.frameBudgetMs ? 1 : 0;
    for (const Event& event : runner.events()) run.burned |= event.kind == EventKind::Ignited;
  }
  return run;
}

std::string particlesInWords(const RunUsage& run, const DeviceProfile& profile) {
  std::string text =
      fmt::format("asks for {} particles at frame {}; {} allows {}", withCommas(run.particles.value),
                  run.particles.frame, profile.name, withCommas(profile.particles));
  if (run.spriteFrames > 0) {
    const std::string_view what = run.onlyFireSprites ? "fire" : "effect";
    text += run.sprites.value == 1
                ? fmt::format("; 1 {} falls back to a sprite", what)
                : fmt::format("; {} {}s fall back to sprites", withCommas(run.sprites.value), what);
    // With particles enough in every frame, the sprites are the governor's doing.
    const char* cause = run.crowdedFrames == 0 ? ", to save time" : "";
    return text + " for " + spanInWords(run, run.spriteFrames) + cause;
  }
  return run.crowdedFrames == 0 ? text
                                : text + "; effects are thinned for " + spanInWords(run, run.crowdedFrames);
}

std::string timeInWords(const RunUsage& run, const DeviceProfile& profile) {
  std::string text =
      fmt::format("takes {:.1f} ms at frame {}; {} allows {} ms; it runs slow for {}", run.frameMs.value,
                  run.frameMs.frame, profile.name, profile.frameBudgetMs, spanInWords(run, run.slowFrames));
  if (run.stage.value == DetailStage::Full) return text;
  return text + fmt::format("; from frame {} the governor is at stage {} ({})", run.stage.frame,
                            static_cast<int>(run.stage.value), kStageNames.of(run.stage.value));
}

std::string lightsAndVoicesInWords(const RunUsage& run, const DeviceProfile& profile) {
  std::string text;
  if (run.lights.value > profile.lights) {
    text = fmt::format("{} fires share {} at frame {}", withCommas(run.lights.value),
                       counted(profile.lights, "light"), run.lights.frame);
  }
  if (run.voices.value <= profile.voices) return text;
  return fmt::format("{}{}{} sounds share {} at frame {}", text, text.empty() ? "" : "; ",
                     withCommas(run.voices.value), counted(profile.voices, "voice"), run.voices.frame);
}

}  // namespace fx::scene
