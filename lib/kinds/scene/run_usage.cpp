#include "kinds/scene/run_usage.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "measure/cost.h"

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

/// Measures a scene's frames as those of one effect that has the emitters of all.
class DrawingMeter {
 public:
  DrawingMeter(const LoadedScene& loaded, const Textures& textures, const DeviceProfile& profile)
      // A camera that sees more than the screen's size is zoomed out.
      : screen_{std::max<double>(profile.screen.width, loaded.scene.camera.size.x),
                std::max<double>(profile.screen.height, loaded.scene.camera.size.y)},
        meter_(screen_) {
    Effect all;
    std::vector<image::Texture> allTextures;
    for (std::size_t i = 0; i < loaded.effects.size(); ++i) {
      firstEmitters_.push_back(all.emitters.size());
      for (const Emitter& emitter : loaded.effects[i].emitters)
        all.emitters.push_back({.look = emitter.look});
      allTextures.insert(allTextures.end(), textures[i].begin(), textures[i].end());
    }
    meter_ = measure::CostMeter(all, allTextures, screen_);
  }

  void add(const Runner& runner, RunUsage& run) {
    std::vector<std::size_t> emitters;
    emitters.reserve(runner.shown().emitters.size());
    for (const ViewOrigin& view : runner.shown().emitters)
      emitters.push_back(firstEmitters_[view.effect] + view.emitter);
    const WorldPoint centre = runner.shown().view.centre;
    meter_.add(runner.shown().particles, emitters, std::array<double, 2>{centre.x, centre.y});
    run.screens.add(meter_.cost().coveredArea / screen_.width / screen_.height, runner.frame());
    run.drawCalls.add(meter_.cost().drawCalls, runner.frame());
  }

 private:
  measure::ScreenSize screen_;
  measure::CostMeter meter_;
  std::vector<std::size_t> firstEmitters_;
};

}  // namespace

RunUsage measureRunUsage(Runner& runner, const LoadedScene& loaded, const Textures& textures,
                         const DeviceProfile& profile, const std::function<void()>& afterFrame) {
  DrawingMeter drawing(loaded, textures, profile);
  RunUsage run{.seed = runner.state().seed, .fps = runner.options().fps};
  while (runner.advance()) {
    const FrameUsage& usage = runner.usage();
    run.particles.add(usage.asked.particles, runner.frame());
    run.lights.add(usage.asked.lights, runner.frame());
    run.voices.add(usage.asked.voices, runner.frame());
    run.sprites.add(usage.granted.sprites, runner.frame());
    run.frameMs.add(usage.frameMs, runner.frame());
    run.stage.add(usage.stage, runner.frame());
    drawing.add(runner, run);
    run.onlyFireSprites &= usage.fireSprites == usage.granted.sprites;
    run.crowdedFrames += usage.asked.particles > profile.particles ? 1 : 0;
    run.spriteFrames += usage.granted.sprites > 0 ? 1 : 0;
    run.slowFrames += usage.frameMs > profile.frameBudgetMs ? 1 : 0;
    for (const Event& event : runner.events()) run.burned |= event.kind == EventKind::Ignited;
    if (afterFrame) afterFrame();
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
