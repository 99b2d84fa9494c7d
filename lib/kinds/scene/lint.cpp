#include "kinds/scene/lint.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/rules/lint.h"
#include "base/rules/scene.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/scene/run_usage.h"

namespace fx::scene {
namespace {

/// One way in which a scene can be too much for a device.
struct Shortage {
  const Rule& rule;
  std::string_view key;
  bool (*occurs)(const RunUsage&);
  /// The `accept` settings that would let the run pass, where the profile's do not.
  std::string (*needs)(const RunUsage&, const Degradation&);
  double (*size)(const RunUsage&);
  std::string (*inWords)(const RunUsage&, const DeviceProfile&);
};

void needSeconds(std::string& needs, std::string_view setting, const RunUsage& run, std::uint32_t frames,
                 float accepted) {
  if (run.seconds(frames) <= accepted) return;
  // Rounded up, so that the setting which the help suggests does accept the run.
  const std::uint64_t tenths = (std::uint64_t{frames} * 10 + run.fps - 1) / run.fps;
  needs += fmt::format("{}{} = {}.{}", needs.empty() ? "" : " and ", setting, tenths / 10, tenths % 10);
}

std::string particleNeeds(const RunUsage& run, const Degradation& accept) {
  std::string needs;
  needSeconds(needs, "particle-seconds", run, run.crowdedFrames, accept.particleSeconds);
  needSeconds(needs, "sprite-seconds", run, run.spriteFrames, accept.spriteSeconds);
  return needs;
}

std::string timeNeeds(const RunUsage& run, const Degradation& accept) {
  std::string needs;
  needSeconds(needs, "slow-seconds", run, run.slowFrames, accept.slowSeconds);
  const auto stage = static_cast<std::uint32_t>(run.stage.value);
  if (stage > accept.detailStage)
    needs += fmt::format("{}detail-stage = {}", needs.empty() ? "" : " and ", stage);
  return needs;
}

const Shortage kParticleShortage{rules::kSceneOverBudget,
                                 "particles",
                                 [](const RunUsage& run) { return run.crowdedFrames + run.spriteFrames > 0; },
                                 particleNeeds,
                                 [](const RunUsage& run) { return static_cast<double>(run.particles.value); },
                                 particlesInWords};
const Shortage kTimeShortage{rules::kSceneTooSlow,
                             "frame-time",
                             [](const RunUsage& run) { return run.slowFrames > 0; },
                             timeNeeds,
                             [](const RunUsage& run) { return static_cast<double>(run.frameMs.value); },
                             timeInWords};

/// The longest of each loss and the deepest stage, whichever run has it. What accepts this accepts every run.
RunUsage greatestLosses(const std::vector<RunUsage>& runs) {
  RunUsage greatest{.fps = runs.front().fps};
  for (const RunUsage& run : runs) {
    greatest.crowdedFrames = std::max(greatest.crowdedFrames, run.crowdedFrames);
    greatest.spriteFrames = std::max(greatest.spriteFrames, run.spriteFrames);
    greatest.slowFrames = std::max(greatest.slowFrames, run.slowFrames);
    greatest.stage.add(run.stage.value, run.stage.frame);
  }
  return greatest;
}

/// Reports on the runs of one scene.
struct DeviceCheck {
  Reporter& reporter;
  const std::vector<RunUsage>& runs;
  const DeviceProfile& profile;
  bool gates;

  Finding& add(const Rule& rule, std::string_view key, std::string message, std::string help = {}) const {
    return reporter.add(rule, {}, fmt::format("{}/{}", profile.name, key), std::move(message),
                        std::move(help));
  }

  /// A sweep names its worst seed even if that is fine, when `alwaysNamesWorst` is set.
  void report(const Shortage& shortage, bool alwaysNamesWorst) const {
    const auto fails = [&](const RunUsage& run) {
      return gates && !shortage.needs(run, profile.accept).empty();
    };
    const RunUsage& worst =
        *std::max_element(runs.begin(), runs.end(), [&](const RunUsage& a, const RunUsage& b) {
          return std::pair(fails(a), shortage.size(a)) < std::pair(fails(b), shortage.size(b));
        });
    const bool sweeps = runs.size() > 1;
    if (!shortage.occurs(worst) && !(sweeps && alwaysNamesWorst)) return;
    std::string message = shortage.inWords(worst, profile);
    std::string help;
    if (sweeps) {
      message = fmt::format("seed {}, the worst of {}, {}", worst.seed, runs.size(), message);
      help = fmt::format("replay it with --seed {}", worst.seed);
    }
    if (!fails(worst)) {
      add(rules::kSceneDegraded, shortage.key, message,
          gates || sweeps ? help : "choose a --profile to make this fail");
      return;
    }
    if (sweeps) message += fmt::format("; failing seeds: {}", std::count_if(runs.begin(), runs.end(), fails));
    add(shortage.rule, shortage.key, message,
        fmt::format("{}to accept {}, set {} under [profiles.{}.accept]", sweeps ? help + "; " : "",
                    sweeps ? "every seed" : "this", shortage.needs(greatestLosses(runs), profile.accept),
                    profile.name));
  }

  /// The run with the highest of one peak, and the words that say which it is.
  template <typename T>
  std::pair<Peak<T>, std::string> highest(Peak<T> RunUsage::*peak) const {
    const RunUsage& worst = *std::max_element(
        runs.begin(), runs.end(),
        [&](const RunUsage& a, const RunUsage& b) { return (a.*peak).value < (b.*peak).value; });
    return {worst.*peak,
            runs.size() > 1 ? fmt::format("seed {}, the worst of {}, ", worst.seed, runs.size()) : ""};
  }

  void reportFill() const {
    const auto [screens, seed] = highest(&RunUsage::screens);
    if (screens.value <= profile.screens) return;
    // Rounded up. No replay depends on the limit, so this is one that passes.
    const double needed = std::ceil(screens.value * 10) / 10;
    std::string message = fmt::format("{}fills the screen {} times at frame {}; {} allows {}", seed, needed,
                                      screens.frame, profile.name, profile.screens);
    if (gates) {
      add(rules::kBudgetArea, "fill", std::move(message),
          fmt::format("use smaller or fewer particles; to accept this, set screens = {} under [profiles.{}]",
                      needed, profile.name));
    } else {
      add(rules::kSceneDegraded, "fill", std::move(message), "choose a --profile to make this fail");
    }
  }

  void reportDrawCalls() const {
    const auto [calls, seed] = highest(&RunUsage::drawCalls);
    const std::uint32_t limit = profile.sceneDrawCalls.value_or(profile.drawCalls);
    if (!gates || calls.value <= limit) return;
    const bool limited = profile.sceneDrawCalls.has_value();
    add(limited ? rules::kBudgetDrawCalls : rules::kSceneDrawCalls, "draw-calls",
        fmt::format("{}takes {} at frame {}; {} allows {} {}", seed, counted(calls.value, "draw call"),
                    calls.frame, profile.name, limited ? "a scene" : "one effect", limit),
        fmt::format("let effects share a texture and a blend; to {} this, set scene-draw-calls = {} under "
                    "[profiles.{}]",
                    limited ? "accept" : "hold it to", calls.value, profile.name));
  }

  /// Of the run that lacks the most lights and voices.
  void noteLightsAndVoices() const {
    const auto lacking = [&](const RunUsage& run) {
      return std::max(run.lights.value, profile.lights) - profile.lights +
             std::max(run.voices.value, profile.voices) - profile.voices;
    };
    const RunUsage& worst =
        *std::max_element(runs.begin(), runs.end(),
                          [&](const RunUsage& a, const RunUsage& b) { return lacking(a) < lacking(b); });
    if (lacking(worst) == 0) return;
    const std::string seed = runs.size() > 1 ? fmt::format(" with seed {}", worst.seed) : "";
    add(rules::kSceneDegraded, "lights-and-voices",
        fmt::format("on {}{}, {}", profile.name, seed, lightsAndVoicesInWords(worst, profile)));
  }
};

void checkSomethingPlays(const Scene& scene, const std::vector<RunUsage>& runs, Reporter& reporter) {
  const auto any = [&](const auto& test) { return std::any_of(runs.begin(), runs.end(), test); };
  if (scene.fire && !any([](const RunUsage& run) { return run.burned; })) {
    reporter.add(rules::kSceneNeverPlays, {}, "/fire/ignite", "nothing in the grid ever burns",
                 "give fire.ignite the [column, row] of something flammable, counted from 0 at the top left");
  } else if (!any([](const RunUsage& run) { return run.particles.value > 0; })) {
    reporter.add(rules::kSceneNeverPlays, {}, "/camera", "the camera never sees a particle",
                 "check the camera, the positions and the duration");
  }
}

/// A recording under a misspelt name would silently give way to the cost model.
void checkRecordings(const Scene& scene, const project::Settings& settings, Reporter& reporter) {
  for (const FrameTimesFile& recording : scene.recordings) {
    if (settings.findProfile(recording.profile) != nullptr) continue;
    reporter.add(rules::kSceneNameUnknown, recording.file.span, recording.file.key,
                 fmt::format("there is no profile {}", inQuotes(recording.profile)),
                 "the keys of frameTimes are the names of profiles");
  }
}

}  // namespace

gate::LintResult lintScene(const gate::Asset& asset, const PlayChoices& choices, std::uint32_t seeds) {
  gate::LintResult result{asset.parsed->findings, false};
  const project::Settings settings = budgetedSettingsOf(asset);
  std::optional<LoadedScene> loaded = loadScene(asset, settings, choices, result.findings);
  if (!loaded || !loaded->options.profile) return result;
  for (const SceneEffect& effect : loaded->inputs) result.uses.push_back(effect.place);
  result.complete = !result.uses.empty();
  Reporter reporter(asset.source(), result.findings);
  checkRecordings(loaded->scene, settings, reporter);

  const DeviceProfile& profile = *loaded->options.profile;
  Findings ofEffects;
  const OrFinding<Textures> textures = resolveTextures(*loaded, ofEffects);
  // Where they are too large to hold together, quads count as square.
  Textures unknown;
  for (const Effect& effect : loaded->effects) unknown.emplace_back(effect.emitters.size());
  std::vector<RunUsage> runs;
  for (std::uint32_t run = 0; run < seeds; ++run) {
    const auto runner = loaded->start(run);
    runs.push_back(measureRunUsage(*runner, *loaded, textures ? *textures : unknown, profile));
    std::optional<Finding> fault = faultOf(*runner, loaded->path);
    if (!fault) continue;
    if (seeds > 1) fault->message = fmt::format("with seed {}, {}", runs.back().seed, fault->message);
    result.findings.push_back(*std::move(fault));
    return result;
  }
  checkSomethingPlays(loaded->scene, runs, reporter);
  const DeviceCheck device{reporter, runs, profile, settings.profile.has_value()};
  device.report(kParticleShortage, true);
  device.report(kTimeShortage, false);
  device.reportFill();
  device.reportDrawCalls();
  device.noteLightsAndVoices();
  return result;
}

}  // namespace fx::scene
