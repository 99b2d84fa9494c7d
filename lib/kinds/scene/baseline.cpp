#include "kinds/scene/baseline.h"

#include <fmt/core.h>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "gate/baseline_text.h"

namespace fx::scene {
namespace {

using gate::BaselineReader;

constexpr std::string_view kBaselineKind = "scene";

std::string settingsText(const RecordSettings& settings) {
  std::string text =
      fmt::format("versions {} {}\nfps {}\nscale {}\ntarget {}\ny-axis {}\n", settings.sceneVersion,
                  settings.simulation, settings.fps, formatNumber(settings.scale),
                  kTargetNames.of(settings.target), kYAxisNames.of(settings.yAxis));
  if (settings.frames) text += fmt::format("frames {}\n", *settings.frames);
  if (settings.seed) text += fmt::format("seed {}\n", *settings.seed);
  return text;
}

std::string logicText(const LogicRecord& logic) {
  std::string text =
      fmt::format("\n# hash, fingerprint of the scene's logic, seed, ticks, events\nlogic {} {} {} {} {}\n",
                  hex64(logic.hash), hex64(logic.fingerprint), logic.seed, logic.ticks, logic.eventCount);
  for (const std::uint32_t hash : logic.seconds) text += fmt::format("second {:08x}\n", hash);
  text += "# tick, event\n";
  for (const RecordedEvent& event : logic.events) text += fmt::format("e {} {}\n", event.tick, event.text);
  return text;
}

std::string presentationText(const PresentationRecord& shown) {
  std::string text = fmt::format(
      "\n# hash, profile, fingerprints of its limits, of camera and places, and of frame times\n"
      "presentation {} {} {} {} {}\n# path, fingerprints of parameters and of look\n",
      hex64(shown.hash), gate::asWord(shown.profile), hex64(shown.limits), hex64(shown.staging),
      hex64(shown.frameTimes));
  for (const auto& [path, effect] : shown.effects) {
    text +=
        fmt::format("effect {} {} {}\n", gate::asWord(path), hex64(effect.parameters), hex64(effect.look));
  }
  text += fmt::format("# for each frame: hash, {}\n", listed(kFrameCounts, "and"));
  for (const RecordedFrame& frame : shown.frames) {
    text += fmt::format("f {:08x}", frame.hash);
    for (const std::uint32_t count : frame.counts) text += fmt::format(" {}", count);
    text += '\n';
  }
  return text;
}

template <typename Enum, std::size_t N>
void readChoice(BaselineReader& line, const Names<Enum, N>& names, Enum& into) {
  const std::optional<Enum> choice = names.parse(line.word());
  if (!choice) line.fail("expected " + listed(names.all));
  into = choice.value_or(into);
}

bool readSettingsLine(BaselineReader& line, RecordSettings& settings) {
  if (line.take("versions")) {
    settings.sceneVersion = line.integer(1);
    settings.simulation = line.integer(1);
  } else if (line.take("fps")) {
    settings.fps = line.integer(1, limits::kFps);
  } else if (line.take("scale")) {
    const std::optional<float> scale = parseFloat(line.word());
    if (!scale || *scale <= 0) line.fail("expected a scale above 0");
    settings.scale = scale.value_or(1);
  } else if (line.take("target")) {
    readChoice(line, kTargetNames, settings.target);
  } else if (line.take("y-axis")) {
    readChoice(line, kYAxisNames, settings.yAxis);
  } else if (line.take("frames")) {
    settings.frames = line.integer(1, limits::kFrames);
  } else if (line.take("seed")) {
    settings.seed = line.integer();
  } else {
    return false;
  }
  return true;
}

std::optional<Finding> laterVersionIn(const RecordSettings& settings, std::string_view path) {
  if (settings.sceneVersion > kSceneVersion)
    return gate::laterVersionFinding(path, "scene algorithms", settings.sceneVersion, kSceneVersion);
  if (settings.simulation > sim::kLatestVersion)
    return gate::laterVersionFinding(path, "simulation", settings.simulation, sim::kLatestVersion);
  return std::nullopt;
}

bool readLogicLine(BaselineReader& line, LogicRecord& logic) {
  if (line.take("e")) {
    const Tick tick = line.integer();
    logic.events.push_back({tick, std::string(trimmed(line.restOfLine()))});
  } else if (line.take("second")) {
    logic.seconds.push_back(static_cast<std::uint32_t>(line.hex()));
  } else if (line.take("logic")) {
    logic.hash = line.hex();
    logic.fingerprint = line.hex();
    logic.seed = line.integer();
    logic.ticks = line.integer();
    logic.eventCount = line.integer();
  } else {
    return false;
  }
  return true;
}

bool readPresentationLine(BaselineReader& line, std::optional<PresentationRecord>& shown) {
  if (line.take("presentation")) {
    // A braced list is evaluated from left to right.
    const std::uint64_t hash = line.hex();
    shown = PresentationRecord{line.text(), line.hex(), line.hex(), line.hex(), {}, hash};
  } else if (shown && line.take("effect")) {
    RecordedEffect& effect = shown->effects[line.text()];
    effect = {line.hex(), line.hex()};
  } else if (shown && line.take("f")) {
    RecordedFrame& frame = shown->frames.emplace_back();
    frame.hash = static_cast<std::uint32_t>(line.hex());
    for (std::uint32_t& count : frame.counts) count = line.integer();
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::string writeBaseline(const Record& record) {
  return gate::baselineText(kBaselineKind, 1,
                            settingsText(record.settings) + logicText(record.logic) +
                                (record.presentation ? presentationText(*record.presentation) : ""));
}

OrFinding<Record> readBaseline(const SourceText& baseline) {
  BaselineReader line(baseline, kBaselineKind, 1);
  Record record;
  while (line.nextLine()) {
    if (readSettingsLine(line, record.settings)) {
      // At once, since a later version may have lines that this one would call broken.
      if (auto finding = laterVersionIn(record.settings, baseline.path)) return *finding;
    } else if (!readLogicLine(line, record.logic) && !readPresentationLine(line, record.presentation)) {
      line.fail("no line starts with " + inQuotes(line.word()));
    }
  }
  // Every line may be well formed and the file still cut short.
  const LogicRecord& logic = record.logic;
  if (logic.fingerprint == 0 ||
      logic.events.size() != std::min<std::size_t>(logic.eventCount, kBaselineEvents)) {
    line.fail("its logic line, or some of its events, are missing");
  }
  if (const std::optional<Finding>& fault = line.fault()) return *fault;
  return record;
}

}  // namespace fx::scene
