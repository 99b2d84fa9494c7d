#include "kinds/scene/baseline.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "gate/baseline_text.h"
#include "scene/json/reader.h"

namespace fx::scene {
namespace {

using gate::BaselineReader;

constexpr std::string_view kBaselineKind = "scene";
constexpr std::uint32_t kSceneBaselineFormat = 2;
/// Format 1 lists no more.
constexpr std::size_t kListedEvents = 10'000;

std::string settingsText(const RecordSettings& settings) {
  std::string text =
      fmt::format("versions {} {}\nfps {}\nscale {}\ntarget {}\ny-axis {}\n", settings.sceneVersion,
                  settings.simulation, settings.fps, formatNumber(settings.scale),
                  kTargetNames.of(settings.target), kYAxisNames.of(settings.yAxis));
  if (settings.frames) text += fmt::format("frames {}\n", *settings.frames);
  if (settings.seed) text += fmt::format("seed {}\n", *settings.seed);
  return text;
}

std::string effectsText(const PresentationRecord& shown) {
  std::string text;
  for (const auto& [path, effect] : shown.effects) {
    const EffectPrints prints = effect.prints.value_or(EffectPrints());
    text +=
        fmt::format("\neffect {} {} {}\n", gate::asWord(path), hex64(prints.parameters), hex64(prints.look));
    std::string_view emitter;
    for (const particles::ParameterInWords& word : effect.words) {
      if (std::exchange(emitter, word.emitter) != word.emitter)
        text += fmt::format("  emitter {}\n", gate::asWord(emitter));
      text += fmt::format("  has {} {}\n", word.name, word.value);
    }
  }
  for (const auto& [profile, times] : shown.recordings)
    text += fmt::format("recording {} {}\n", gate::asWord(profile), hex64(times));
  return text;
}

std::string logicText(const LogicRecord& logic) {
  std::string text = fmt::format("logic {} {} {} {} {}\nseconds", hex64(logic.hash), hex64(logic.fingerprint),
                                 logic.seed, logic.ticks, logic.eventCount);
  for (const std::uint32_t hash : logic.seconds) text += fmt::format(" {:08x}", hash);
  return text + '\n';
}

std::string presentationText(const PresentationRecord& shown) {
  const std::vector<RecordedFrame>& frames = shown.frames;
  std::string text =
      fmt::format("presentation {} {} {} {} {}\nhashes", hex64(shown.hash), gate::asWord(shown.profile),
                  hex64(shown.limits), hex64(shown.staging), hex64(shown.frameTimes));
  for (const RecordedFrame& frame : frames) text += fmt::format(" {:08x}", frame.hash);
  text += "\ncounts";
  for (std::size_t column = 0; column < kFrameCounts.size(); ++column) {
    for (auto run = frames.begin(); run != frames.end();) {
      const std::uint32_t count = run->counts[column];
      const auto end =
          std::find_if(run, frames.end(), [&](const auto& each) { return each.counts[column] != count; });
      text += end - run == 1 ? fmt::format(" {}", count) : fmt::format(" {} * {}", count, end - run);
      run = end;
    }
    text += " ;";
  }
  return text + '\n';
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
  } else if (line.take("second") || line.take("seconds")) {
    while (line.hasWord()) logic.seconds.push_back(static_cast<std::uint32_t>(line.hex()));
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

/// Reads what belongs to the presentation, whose effects come before its own line in format 2.
class PresentationReader {
 public:
  bool readLine(BaselineReader& line) {
    if (line.take("presentation")) {
      shown_.hash = line.hex();
      shown_.profile = line.text();
      for (std::uint64_t* print : {&shown_.limits, &shown_.staging, &shown_.frameTimes}) *print = line.hex();
      present_ = true;
    } else if (line.take("f")) {
      RecordedFrame& frame = shown_.frames.emplace_back();
      frame.hash = static_cast<std::uint32_t>(line.hex());
      for (std::uint32_t& count : frame.counts) count = line.integer();
    } else if (line.take("hashes")) {
      while (line.hasWord() && shown_.frames.size() < limits::kFrames)
        shown_.frames.push_back({static_cast<std::uint32_t>(line.hex())});
    } else if (line.take("counts")) {
      readCounts(line);
    } else if (line.take("recording")) {
      std::uint64_t& times = shown_.recordings[line.text()];
      times = line.hex();
    } else {
      return readEffectLine(line);
    }
    return true;
  }

  /// Every line may be well formed and some of them missing.
  std::optional<PresentationRecord> finish(BaselineReader& line) {
    const bool any = present_ || !shown_.effects.empty() || !shown_.frames.empty();
    if (any && (!present_ || (line.format() > 1 && !counted_)))
      line.fail("some of its presentation is missing");
    return present_ ? std::optional(std::move(shown_)) : std::nullopt;
  }

 private:
  bool readEffectLine(BaselineReader& line) {
    if (line.take("effect")) {
      effect_ = &shown_.effects[line.text()];
      emitter_.clear();
      // A braced list is evaluated from left to right.
      (line.format() == 1 ? effect_->format1 : effect_->prints) = EffectPrints{line.hex(), line.hex()};
    } else if (effect_ != nullptr && line.take("emitter")) {
      emitter_ = line.text();
    } else if (effect_ != nullptr && effect_->words.size() < kMostEffectWords && line.take("has")) {
      effect_->words.push_back({emitter_, std::string(line.word()), std::string(line.restOfLine())});
    } else {
      return false;
    }
    return true;
  }

  void readCounts(BaselineReader& line) {
    if (std::exchange(counted_, true)) line.fail("its counts come twice");
    for (std::size_t column = 0; column < kFrameCounts.size(); ++column) {
      for (auto frame = shown_.frames.begin(); frame != shown_.frames.end() && !line.fault();) {
        const std::uint32_t count = line.integer();
        const auto left = static_cast<std::uint32_t>(shown_.frames.end() - frame);
        for (std::uint32_t run = line.take("*") ? line.integer(1, left) : 1; run > 0; --run)
          (frame++)->counts[column] = count;
      }
      if (!line.take(";")) line.fail("its counts do not fit its frames");
    }
  }

  PresentationRecord shown_;
  bool present_ = false;
  bool counted_ = false;
  RecordedEffect* effect_ = nullptr;
  std::string emitter_;
};

}  // namespace

std::string writeBaseline(const Record& record) {
  std::string body;
  if (record.parameters) {
    for (const std::string& line : parameterLines(record.parameters->document)) body += "set " + line + '\n';
  }
  if (record.presentation) body += effectsText(*record.presentation);
  body += '\n' + settingsText(record.settings);
  body += "\n# How it played. The lines below follow from those above, and need no review.\n";
  body += logicText(record.logic) + (record.presentation ? presentationText(*record.presentation) : "");
  return gate::baselineText(kBaselineKind, kSceneBaselineFormat, body);
}

OrFinding<Record> readBaseline(const SourceText& baseline) {
  BaselineReader line(baseline, kBaselineKind, kSceneBaselineFormat);
  Record record;
  Value document = Value::object();
  PresentationReader presentation;
  while (line.nextLine()) {
    if (line.take("set")) {
      const std::string_view name = line.word();
      addParameterLine(document, name, line.restOfLine());
    } else if (readSettingsLine(line, record.settings)) {
      // At once, since a later version may have lines that this one would call broken.
      if (auto finding = laterVersionIn(record.settings, baseline.path)) return *finding;
    } else if (!readLogicLine(line, record.logic) && !presentation.readLine(line)) {
      line.fail("no line starts with " + inQuotes(line.word()));
    }
  }
  record.presentation = presentation.finish(line);
  const LogicRecord& logic = record.logic;
  const std::size_t listed = line.format() == 1 ? std::min<std::size_t>(logic.eventCount, kListedEvents) : 0;
  // A scene without fire or timeline has the fingerprint 0.
  if ((logic.fingerprint == 0 && logic.hash == 0) || logic.events.size() != listed)
    line.fail("its logic line, or some of its events, are missing");
  if (line.format() > 1 && !line.fault()) {
    const Value* version = document.find("version");
    if (const auto number = version != nullptr ? parseInteger(version->text) : std::nullopt;
        number > kSceneFormat)
      return gate::laterVersionFinding(baseline.path, "scene files of version",
                                       static_cast<std::uint32_t>(*number), kSceneFormat);
    record.parameters = sceneParametersOf(document);
    if (!record.parameters) line.fail("its parameters are not those of a scene");
  }
  if (const std::optional<Finding>& fault = line.fault()) return *fault;
  return record;
}

}  // namespace fx::scene
