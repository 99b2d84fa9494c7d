// Reads what baseline.cpp writes, and the format 1 that effects had.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/base64.h"
#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/rules/reading.h"
#include "base/rules/replay.h"
#include "base/utf8.h"
#include "gate/baseline_text.h"
#include "kinds/particles/baseline.h"
#include "sim/hash/dump_writer.h"

namespace fx::particles {
namespace {

/// Refuses a line that is unknown, doubled or too long: a baseline that was read in part could pass a check
/// that the whole would fail.
class BaselineParser {
 public:
  explicit BaselineParser(const SourceText& source)
      : source_(source),
        isDump_(gate::baselineKind(source) == "dump"),
        in_(source, isDump_ ? "dump" : "effect", isDump_ ? 1 : kEffectFormat) {
    result_.format = in_.format();
    result_.inputs.unknowns = {.heights = isDump_, .cells = isDump_};
  }

  OrFinding<Baseline> parse() {
    while (in_.nextLine()) {
      do {
        atSeparator_ = false;
        readStatement();
        if (hasWord()) in_.fail("this line has words to spare");
      } while (atSeparator_);
      // At once, before a later release's lines are taken for damage, which `--update` would overwrite.
      if (settings().simulation > sim::kLatestVersion)
        return gate::laterVersionFinding(source_.path, "simulation", settings().simulation,
                                         sim::kLatestVersion);
    }
    require({"hash", "simulation", "frames", "fps", "scale", "runs"});
    if (!result_.sample.dots.empty()) require({"sample"});
    if (!isDump_) require({"streams", "steady", "order"});
    if (result_.isBrief()) {
      require({"counts", "sums", "seal"});
    } else if (!isDump_) {
      require({"seed", "rng", "effect", "look"});
    }
    if (const auto& fault = in_.fault()) return *fault;
    if (result_.isBrief()) {
      if (seal_ != sealOf(source_))
        return gate::damageFinding(source_.path,
                                   "it was edited by hand or merged, so its checksum no longer fits");
      if (!buildEffect()) return gate::damageFinding(source_.path, "its parameters make no effect");
    }
    if (result_.inputs.reading) result_.inputs.reading->simulation = settings().simulation;
    if (!isDump_) result_.inputs.identity = std::move(identity_);
    return std::move(result_);
  }

 private:
  measure::ReplaySettings& settings() { return result_.inputs.settings; }

  /// In format 2, ` ; ` joins what format 1 has on several lines. This takes it.
  bool hasWord() {
    atSeparator_ = atSeparator_ || (result_.isBrief() && in_.take(";"));
    return !atSeparator_ && in_.hasWord();
  }

  void readStatement() {
    const bool brief = result_.isBrief();
    if (!brief && in_.atDigit()) return readFrame();
    const std::string_view key = in_.word();
    if (readRepeated(key) || (brief && readLoading(key))) return;
    if (!seen_.insert(key).second) in_.fail(fmt::format("it has two lines {}", inQuotes(key)));
    if (!readSetting(key) && !readFingerprint(key) && !(brief ? readBriefly(key) : readFormat1(key)))
      in_.fail(fmt::format("no line may start with {}", inQuotes(key)));
  }

  bool buildEffect() {
    std::optional<Effect> effect = effectFrom(identity_.parameters);
    if (!effect || effect->emitters.size() != names_.size()) return false;
    for (std::size_t i = 0; i < names_.size(); ++i) effect->emitters[i].look.texture = std::move(names_[i]);
    loading_.seed = effect->seed;
    effect->seed = settings().seed.value_or(effect->seed);
    std::sort(loading_.faults.begin(), loading_.faults.end());
    const std::uint64_t streams = identity_.streams;
    identity_ = identityOf(*std::move(effect), std::move(loading_));
    identity_.streams = streams;
    return true;
  }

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
    } else if (key == "target") {
      loading_.target = choice(kTargetNames);
      // Only a legacy file has a y axis.
      if (hasWord() || !result_.isBrief())
        result_.inputs.reading = ReadOptions{loading_.target, choice(kYAxisNames)};
    } else if (key == "runs") {
      result_.statistics.runs = in_.integer(1, measure::kMostRuns);
      if (in_.take("rows")) result_.inputs.rows = in_.integer(1);
    } else {
      return false;
    }
    return true;
  }

  bool readFingerprint(std::string_view key) {
    if (key == "hash") {
      result_.hash = in_.hex();
    } else if (key == "streams") {
      identity_.streams = in_.hex();
    } else if (key == "steady") {
      result_.steady = in_.hex();
    } else if (key == "order") {
      result_.trace.drawOrder = in_.hex();
    } else {
      return false;
    }
    return true;
  }

  bool readFormat1(std::string_view key) {
    if (key == "effect") {
      identity_.effect = in_.hex();
    } else if (key == "look") {
      identity_.look = in_.hex();
    } else if (key == "rng") {
      identity_.generator = choice(kGeneratorNames);
    } else if (key == "sample") {
      result_.sample.frame = in_.integer(1, settings().frames);
    } else {
      return false;
    }
    return true;
  }

  bool readBriefly(std::string_view key) {
    if (key == "counts") {
      readCounts();
    } else if (key == "sums") {
      readSums();
    } else if (key == "seal") {
      seal_ = in_.hex();
    } else {
      return false;
    }
    return true;
  }

  bool readLoading(std::string_view key) {
    if (key == "texture" && !names_.empty()) {
      const bool isFile = in_.take("file");
      if (!isFile) expect("key");
      names_.back() = {isFile ? TextureName::Kind::File : TextureName::Kind::AtlasKey, in_.text()};
    } else if (key == "image" && !names_.empty()) {
      readImage(loading_.textures.back());
    } else if (key == "engine") {
      const std::string_view name = in_.word();
      if (!isEngineValue(name)) in_.fail(fmt::format("{} is not known", inQuotes(name)));
      loading_.engineValues.push_back({"", std::string(name), std::string(in_.restOfLine())});
    } else if (key == "fault") {
      loading_.faults.emplace_back(in_.word());
    } else {
      return false;
    }
    return true;
  }

  void expect(std::string_view word) {
    if (!in_.take(word)) in_.fail(fmt::format("the word \"{}\" is missing", word));
  }

  void readImage(TextureIdentity& texture) {
    texture = {choice(kTextureStateNames)};
    if (texture.state != TextureIdentity::State::NotFound) texture.fingerprint = in_.hex();
    if (texture.state != TextureIdentity::State::Pixels) return;
    expect("size");
    texture.width = in_.integer(1);
    texture.height = in_.integer(1);
    expect("drawn");
    texture.drawnFingerprint = in_.hex();
  }

  void readCounts() {
    std::vector<measure::FrameSummary>& frames = result_.trace.frames;
    auto next = frames.begin();
    while (hasWord()) {
      const std::string_view word = in_.word();
      const std::size_t star = word.find('*');
      const std::int64_t count = parseInteger(word.substr(0, star)).value_or(-1);
      const std::int64_t times =
          star == std::string_view::npos ? 1 : parseInteger(word.substr(star + 1)).value_or(0);
      if (count < 0 || count > limits::kParticles || times < 1 || times > frames.end() - next)
        return in_.fail(fmt::format("{} is no count of its frames", inQuotes(word)));
      for (const auto end = next + static_cast<std::ptrdiff_t>(times); next != end; ++next)
        next->sums.count = static_cast<std::uint32_t>(count);
    }
    if (frames.empty() || next != frames.end()) in_.fail("it does not have a count for each frame");
  }

  void readSums() {
    const Result<std::string> bytes = decodeBase64(hasWord() ? in_.word() : "");
    std::string_view rest = bytes ? std::string_view(*bytes) : "";
    for (measure::FrameSummary& frame : result_.trace.frames) {
      if (frame.sums.count == 0) continue;
      if (rest.size() < 4) return in_.fail("it does not have sums for each frame");
      std::uint32_t word = 0;
      for (std::size_t i = 0; i < 4; ++i) word |= std::uint32_t{static_cast<unsigned char>(rest[i])} << 8 * i;
      rest.remove_prefix(4);
      frame.sums = {frame.sums.count, word & 1023, word >> 10 & 1023, word >> 20 & 1023};
    }
    if (!rest.empty()) in_.fail("it has more sums than frames");
  }

  bool readRepeated(std::string_view key) {
    const std::size_t variable =
        std::find(measure::kVariableNames.begin(), measure::kVariableNames.end(), key) -
        measure::kVariableNames.begin();
    if (variable < measure::kVariableCount && !result_.statistics.checkpoints.empty()) {
      readVariable(result_.statistics.checkpoints.back(), variable);
    } else if (key == "dot" && !result_.isBrief()) {
      readDot();
    } else if (key == "set") {
      identity_.parameters.push_back({emitter_, std::string(in_.word()), std::string(in_.restOfLine())});
    } else if (key == "emitter") {
      emitter_ = in_.text();
      if (names_.size() == limits::kEmitters) in_.fail("it has too many emitters");
      names_.emplace_back();
      loading_.textures.emplace_back();
    } else if (key == "at") {
      readCheckpoint();
    } else if (key == "lacks" && !result_.isBrief()) {
      readLack(result_.inputs.unknowns);
    } else if (key == "has" && isDump_) {
      const bool isHeight = in_.take(hash::columnName(hash::kHeightColumn));
      if (!isHeight) expect(hash::columnName(hash::kCellColumn));
      (isHeight ? result_.inputs.unknowns.heights : result_.inputs.unknowns.cells) = false;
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
    if (hasWord()) checkpoint.place.emitter = in_.text();
  }

  void readVariable(measure::Checkpoint& checkpoint, std::size_t i) {
    checkpoint.mean[i].value = in_.number();
    if (!hasWord()) return;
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

  const SourceText& source_;
  bool isDump_;
  gate::BaselineReader in_;
  Baseline result_;
  EffectIdentity identity_;
  Loading loading_;
  /// Of each emitter's texture.
  std::vector<TextureName> names_;
  std::uint64_t seal_ = 0;
  bool atSeparator_ = false;
  std::string emitter_;
  std::uint32_t lastFrame_ = 0;
  std::set<std::string_view> seen_;
};

}  // namespace

OrFinding<Baseline> readBaseline(const SourceText& source) {
  OrFinding<Baseline> baseline = BaselineParser(source).parse();
  if (baseline || baseline.error().rule != &rules::kBaselineDamaged ||
      source.text.find(fmt::format("seal {}", hex64(sealOf(source)))) == std::string::npos)
    return baseline;
  // Nothing has touched it since it was written, so it is no damage, which `--update` would overwrite.
  Finding later = fileFinding(rules::kVersionUnsupported, source.path,
                              "the baseline holds a parameter or a line that this fxgate does not know",
                              "use a newer fxgate");
  later.location = baseline.error().location;
  return later;
}

}  // namespace fx::particles
