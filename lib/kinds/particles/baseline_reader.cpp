#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/limits.h"
#include "base/utf8.h"
#include "gate/baseline_text.h"
#include "kinds/particles/baseline.h"

namespace fx::particles {
namespace {

class BaselineParser {
 public:
  explicit BaselineParser(const SourceText& source)
      : path_(source.path),
        isDump_(gate::baselineKind(source) == "dump"),
        in_(source, isDump_ ? "dump" : "effect") {}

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
      if (settings().simulation > sim::kLatestVersion)
        return gate::laterVersionFinding(path_, "simulation", settings().simulation, sim::kLatestVersion);
    }
    require({"hash", "simulation", "frames", "fps", "scale", "runs"});
    if (!result_.sample.dots.empty()) require({"sample"});
    if (!isDump_) require({"seed", "rng", "effect", "look", "streams", "steady", "order"});
    if (const auto& fault = in_.fault()) return *fault;
    if (!isDump_) result_.premises.identity = std::move(identity_);
    return std::move(result_);
  }

 private:
  measure::ReplaySettings& settings() { return result_.premises.settings; }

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
      result_.premises.reading = Reading{choice(kTargetNames), choice(kYAxisNames)};
    } else if (key == "runs") {
      result_.profile.runs = in_.integer(1, measure::kMostRuns);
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
    if (variable < measure::kVariableCount && !result_.profile.checkpoints.empty()) {
      readVariable(result_.profile.checkpoints.back(), variable);
    } else if (key == "dot") {
      readDot();
    } else if (key == "set") {
      identity_.parameters.push_back({emitter_, std::string(in_.word()), std::string(in_.restOfLine())});
    } else if (key == "emitter") {
      emitter_ = in_.text();
    } else if (key == "at") {
      readCheckpoint();
    } else if (key == "lacks") {
      readLack(result_.premises.unknowns);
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
    std::vector<measure::Checkpoint>& checkpoints = result_.profile.checkpoints;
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
  Identity identity_;
  std::string emitter_;
  std::uint32_t lastFrame_ = 0;
  std::set<std::string_view> seen_;
};

}  // namespace

OrFinding<Baseline> readBaseline(const SourceText& source) {
  return BaselineParser(source).parse();
}

}  // namespace fx::particles
