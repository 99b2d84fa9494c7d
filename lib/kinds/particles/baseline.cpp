#include "kinds/particles/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/utf8.h"
#include "gate/baseline_text.h"

namespace fx::particles {
namespace {

/// The parameters in words only explain a difference, which the fingerprints find. So a large effect can do
/// without.
constexpr std::size_t kMostStoredParameters = 300;

/// Adding 0.0 turns -0 into 0, here and in `frameLines`.
std::string rounded(double value, int digits) {
  return fmt::format("{:.{}g}", value + 0.0, digits);
}

template <typename T>
std::string colorBytes(const T* rgba) {
  std::string hex;
  for (int i = 0; i < 4; ++i)
    hex += fmt::format("{:02x}", std::lround(std::clamp<double>(rgba[i], 0, 1) * 255));
  return hex;
}

std::string settingsLines(const ReplayInputs& inputs) {
  const measure::ReplaySettings& settings = inputs.settings;
  std::string text =
      fmt::format("simulation {}\nframes {}{}\nfps {}\nscale {}\n", settings.simulation, settings.frames,
                  settings.framesChosen ? " chosen" : "", settings.fps, formatNumber(double{settings.scale}));
  if (settings.seed) {
    text += fmt::format("seed {} chosen\n", *settings.seed);
  } else if (inputs.identity) {
    text += fmt::format("seed {}\n", inputs.identity->seed);
  }
  if (const auto& reading = inputs.reading) {
    text += fmt::format("target {} {}\n", kTargetNames.of(reading->target), kYAxisNames.of(reading->yAxis));
  }
  for (const std::string_view column : columnsIn(inputs.unknowns)) text += fmt::format("lacks {}\n", column);
  return text;
}

std::string identityLines(const EffectIdentity& identity, const Baseline& baseline) {
  std::string text = fmt::format("rng {}\neffect {}\nlook {}\nstreams {}\nsteady {}\norder {}\n",
                                 kGeneratorNames.of(identity.generator), hex64(identity.effect),
                                 hex64(identity.look), hex64(identity.streams), hex64(baseline.steady),
                                 hex64(baseline.trace.drawOrder.value_or(0)));
  if (identity.parameters.size() > kMostStoredParameters) return text;
  text += '\n';
  std::string_view emitter;
  for (const ParameterInWords& parameter : identity.parameters) {
    if (std::exchange(emitter, parameter.emitter) != parameter.emitter)
      text += fmt::format("emitter {}\n", gate::asWord(emitter));
    text += fmt::format("set {} {}\n", parameter.name, parameter.value);
  }
  return text;
}

/// A frame without particles has no line.
std::string frameLines(const measure::Trace& trace) {
  std::string text = "\n# frame, count; sums of position, shape, color; mean x, y, z; mean rgba\n";
  for (std::size_t i = 0; i < trace.frames.size(); ++i) {
    const auto& [sums, position, color] = trace.frames[i];
    if (sums.count == 0) continue;
    text += fmt::format("{} {} {:08x} {:08x} {:08x} {:.4g} {:.4g} {:.4g} {}\n", i + 1, sums.count,
                        sums.position, sums.shape, sums.color, position[0] + 0.0, position[1] + 0.0,
                        position[2] + 0.0, colorBytes(color.data()));
  }
  return text;
}

/// What is constant has no error, spread or correlation, and what is always 0 has no line. `readVariable`
/// relies on the same omissions.
std::string variableLine(const measure::Checkpoint& checkpoint, std::size_t i) {
  const measure::Estimate& mean = checkpoint.mean[i];
  const measure::Estimate& spread = checkpoint.spread[i];
  if (mean.value == 0 && spread.value == 0) return {};
  std::string line = fmt::format("  {} {}", measure::kVariableNames[i], rounded(mean.value, 5));
  if (spread.value == 0) return line + '\n';
  line +=
      fmt::format(" {} {} {}", rounded(mean.error, 2), rounded(spread.value, 4), rounded(spread.error, 2));
  for (std::size_t j = 0; j < i; ++j) {
    if (checkpoint.spread[j].value == 0) continue;
    const measure::Estimate& correlation = checkpoint.correlation[i][j];
    line +=
        fmt::format(" {} {}", std::lround(correlation.value * 1000), std::lround(correlation.error * 1000));
  }
  return line + '\n';
}

std::string statisticsLines(const measure::SeedStatistics& statistics) {
  std::string text = fmt::format(
      "\n# over many seeds, each figure with its error: count; mean, spread, correlations x 1000\nruns {}\n",
      statistics.runs);
  for (const measure::Checkpoint& checkpoint : statistics.checkpoints) {
    text += fmt::format("at {} {} {}", checkpoint.place.frame, rounded(checkpoint.count.value, 5),
                        rounded(checkpoint.count.error, 2));
    text += checkpoint.place.emitter.empty() ? "\n"
                                             : fmt::format(" {}\n", gate::asWord(checkpoint.place.emitter));
    for (std::size_t i = 0; i < measure::kVariableCount; ++i) text += variableLine(checkpoint, i);
  }
  return text;
}

std::string sampleLines(const measure::DotSample& sample) {
  if (sample.dots.empty()) return {};
  std::string text =
      fmt::format("\n# some particles of one frame: x, y, z, size, rgba\nsample {}\n", sample.frame);
  for (const measure::Dot& dot : sample.dots) {
    text += fmt::format("dot {} {} {} {} {}\n", rounded(dot[0], 3), rounded(dot[1], 3), rounded(dot[2], 3),
                        rounded(dot[3], 3), colorBytes(&dot[static_cast<std::size_t>(Attribute::Red)]));
  }
  return text;
}

/// Refuses a line that is unknown, doubled or too long: a baseline that was read in part could pass a check
/// that the whole would fail.
class BaselineParser {
 public:
  explicit BaselineParser(const SourceText& source)
      : path_(source.path),
        isDump_(gate::baselineKind(source) == "dump"),
        in_(source, isDump_ ? "dump" : "effect", 1) {}

  OrFinding<Baseline> parse() {
    while (in_.nextLine()) {
      if (in_.atDigit()) {
        readFrame();
      } else if (const std::string_view key = in_.word(); !readRepeated(key)) {
        if (!seen_.insert(key).second) in_.fail(fmt::format("it has two lines {}", inQuotes(key)));
        if (!readSetting(key) && !readFingerprint(key))
          in_.fail(fmt::format("no line may start with {}", inQuotes(key)));
      }
      if (in_.hasWord()) in_.fail("this line has words to spare");
      // At once, before a later release's lines are taken for damage, which `--update` would overwrite.
      if (settings().simulation > sim::kLatestVersion)
        return gate::laterVersionFinding(path_, "simulation", settings().simulation, sim::kLatestVersion);
    }
    require({"hash", "simulation", "frames", "fps", "scale", "runs"});
    if (!result_.sample.dots.empty()) require({"sample"});
    if (!isDump_) require({"seed", "rng", "effect", "look", "streams", "steady", "order"});
    if (const auto& fault = in_.fault()) return *fault;
    if (!isDump_) result_.inputs.identity = std::move(identity_);
    return std::move(result_);
  }

 private:
  measure::ReplaySettings& settings() { return result_.inputs.settings; }

  void require(std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (!seen_.contains(key)) in_.fail(fmt::format("the line \"{}\" is missing", key));
    }
  }

  template <typename Enum, std::size_t N>
  Enum choice(const Names<Enum, N>& names) {
    const std::string_view word = in_.word();
    const std::optional<Enum> value = names.parse(word);
    if (!value) in_.fail(fmt::format("{} is not known", inQuotes(word)));
    return value.value_or(Enum{});
  }

  bool readSetting(std::string_view key) {
    if (key == "simulation") {
      settings().simulation = in_.integer(1);
    } else if (key == "frames") {
      settings().frames = in_.integer(1, limits::kFrames);
      settings().framesChosen = in_.take("chosen");
      result_.trace.frames.resize(settings().frames);
    } else if (key == "fps") {
      settings().fps = in_.integer(1, limits::kFps);
    } else if (key == "scale") {
      const double scale = in_.number();
      if (scale < 1e-30 || scale > 1e30) in_.fail("the scale is out of range");
      settings().scale = static_cast<float>(std::clamp(scale, 1e-30, 1e30));
    } else if (key == "seed") {
      identity_.seed = in_.integer();
      if (in_.take("chosen")) settings().seed = identity_.seed;
    } else if (key == "rng") {
      identity_.generator = choice(kGeneratorNames);
    } else if (key == "target") {
      result_.inputs.reading = ReadOptions{choice(kTargetNames), choice(kYAxisNames)};
    } else if (key == "runs") {
      result_.statistics.runs = in_.integer(1, measure::kMostRuns);
    } else if (key == "sample") {
      result_.sample.frame = in_.integer(1, settings().frames);
    } else {
      return false;
    }
    return true;
  }

  bool readFingerprint(std::string_view key) {
    const std::array<std::pair<std::string_view, std::uint64_t*>, 5> fields{{{"hash", &result_.hash},
                                                                             {"effect", &identity_.effect},
                                                                             {"look", &identity_.look},
                                                                             {"streams", &identity_.streams},
                                                                             {"steady", &result_.steady}}};
    const auto field =
        std::find_if(fields.begin(), fields.end(), [&](const auto& each) { return each.first == key; });
    if (field != fields.end()) *field->second = in_.hex();
    if (key == "order") result_.trace.drawOrder = in_.hex();
    return field != fields.end() || key == "order";
  }

  bool readRepeated(std::string_view key) {
    const std::size_t variable =
        std::find(measure::kVariableNames.begin(), measure::kVariableNames.end(), key) -
        measure::kVariableNames.begin();
    if (variable < measure::kVariableCount && !result_.statistics.checkpoints.empty()) {
      readVariable(result_.statistics.checkpoints.back(), variable);
    } else if (key == "dot") {
      readDot();
    } else if (key == "set") {
      identity_.parameters.push_back({emitter_, std::string(in_.word()), std::string(in_.restOfLine())});
    } else if (key == "emitter") {
      emitter_ = in_.text();
    } else if (key == "at") {
      readCheckpoint();
    } else if (key == "lacks") {
      readLack(result_.inputs.unknowns);
    } else {
      return false;
    }
    return true;
  }

  void readLack(measure::Unknowns& unknowns) {
    if (in_.take("id")) {
      unknowns.ids = true;
    } else if (in_.take("emitter")) {
      unknowns.emitters = true;
    } else {
      unknowns.attributes.set(static_cast<std::size_t>(choice(kAttributeNames)));
    }
  }

  template <typename T>
  void readColor(T* rgba) {
    const std::uint64_t bytes = in_.hex();
    for (int i = 0; i < 4; ++i) rgba[i] = static_cast<T>(bytes >> (24 - 8 * i) & 0xFF) / 255;
  }

  void readFrame() {
    const std::uint32_t number = in_.integer(lastFrame_ + 1, settings().frames);
    if (number == 0) return;
    lastFrame_ = number;
    measure::FrameSummary& frame = result_.trace.frames[number - 1];
    frame.sums.count = in_.integer(1);
    for (std::uint32_t* sum : {&frame.sums.position, &frame.sums.shape, &frame.sums.color}) {
      *sum = static_cast<std::uint32_t>(in_.hex());
    }
    for (double& mean : frame.position) mean = in_.number();
    readColor(frame.color.data());
  }

  measure::Estimate readEstimate(double unit = 1) { return {in_.number() * unit, in_.number() * unit}; }

  void readCheckpoint() {
    constexpr std::size_t kMostCheckpoints = 256;
    std::vector<measure::Checkpoint>& checkpoints = result_.statistics.checkpoints;
    if (checkpoints.size() == kMostCheckpoints) return in_.fail("it has too many checkpoints");
    const std::uint32_t earliest = checkpoints.empty() ? 1 : checkpoints.back().place.frame;
    measure::Checkpoint& checkpoint = checkpoints.emplace_back();
    checkpoint.place.frame = in_.integer(earliest, settings().frames);
    checkpoint.count = readEstimate();
    if (in_.hasWord()) checkpoint.place.emitter = in_.text();
  }

  void readVariable(measure::Checkpoint& checkpoint, std::size_t i) {
    checkpoint.mean[i].value = in_.number();
    if (!in_.hasWord()) return;
    checkpoint.mean[i].error = in_.number();
    checkpoint.spread[i] = readEstimate();
    for (std::size_t j = 0; j < i; ++j) {
      if (checkpoint.spread[j].value != 0) checkpoint.correlation[i][j] = readEstimate(0.001);
    }
  }

  void readDot() {
    measure::Dot& dot = result_.sample.dots.emplace_back();
    for (std::size_t i = 0; i < 4; ++i) dot[i] = static_cast<float>(std::clamp(in_.number(), -1e38, 1e38));
    readColor(&dot[static_cast<std::size_t>(Attribute::Red)]);
  }

  std::string path_;
  bool isDump_;
  gate::BaselineReader in_;
  Baseline result_;
  EffectIdentity identity_;
  std::string emitter_;
  std::uint32_t lastFrame_ = 0;
  std::set<std::string_view> seen_;
};

}  // namespace

std::vector<std::string_view> columnsIn(const measure::Unknowns& unknowns) {
  std::vector<std::string_view> columns;
  if (unknowns.emitters) columns.emplace_back("emitter");
  if (unknowns.ids) columns.emplace_back("id");
  for (std::size_t i = 0; i < kAttributeCount; ++i) {
    if (unknowns.attributes[i]) columns.push_back(kAttributeNames.all[i]);
  }
  return columns;
}

std::string writeBaseline(const Baseline& baseline) {
  const std::optional<EffectIdentity>& identity = baseline.inputs.identity;
  std::string body = fmt::format("hash {}\n", hex64(baseline.hash)) + settingsLines(baseline.inputs);
  if (identity) body += identityLines(*identity, baseline);
  body += frameLines(baseline.trace) + statisticsLines(baseline.statistics) + sampleLines(baseline.sample);
  return gate::baselineText(identity ? "effect" : "dump", 1, body);
}

OrFinding<Baseline> readBaseline(const SourceText& source) {
  return BaselineParser(source).parse();
}

}  // namespace fx::particles
