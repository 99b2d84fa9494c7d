#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "base/finding.h"
#include "base/result.h"
#include "effect/effect.h"
#include "effect/frame.h"
#include "effect/target.h"
#include "effect/version.h"
#include "sim/hash/frame_hash.h"

namespace fx::measure {

inline constexpr std::uint32_t kDefaultFps = 60;

/// What somebody has chosen about a replay: with flags, in fxgate.toml, or by recording a baseline. What is
/// empty is left to the input and the defaults.
struct ReplayChoices {
  std::optional<std::uint32_t> frames;
  std::optional<std::uint32_t> fps;
  std::optional<std::uint32_t> seed;
  /// The hash's quantization steps in one unit.
  std::optional<float> scale;
  std::optional<std::uint32_t> simulation;
  std::optional<Generator> generator;
  std::optional<Target> target;
  std::optional<YAxis> yAxis;
  /// The target where nobody has chosen one: the engine of the game that the file belongs to.
  std::optional<Target> usualTarget;

  /// The one rule for playing against a baseline: the user's choice, else the baseline's, else the default.
  /// So a check needs none of the flags that the recording had.
  ReplayChoices over(const ReplayChoices& recorded) const {
    const auto pick = [&](auto member) { return this->*member ? this->*member : recorded.*member; };
    using C = ReplayChoices;
    return {pick(&C::frames), pick(&C::fps),        pick(&C::seed),
            pick(&C::scale),  pick(&C::simulation), pick(&C::generator),
            pick(&C::target), pick(&C::yAxis),      pick(&C::usualTarget)};
  }

  ReadOptions readOptions() const {
    return {target.value_or(usualTarget.value_or(ReadOptions().target)), yAxis.value_or(ReadOptions().yAxis),
            simulation.value_or(sim::kLatestVersion)};
  }
};

/// Everything besides the input that decides a replay's hash.
struct ReplaySettings {
  std::uint32_t frames = 0;
  /// False when `frames` is the input's own length.
  bool framesChosen = false;
  std::uint32_t fps = kDefaultFps;
  /// In place of the input's own.
  std::optional<std::uint32_t> seed;
  float scale = hash::kDefaultScale;
  std::uint32_t simulation = sim::kLatestVersion;

  bool operator==(const ReplaySettings&) const = default;
};

/// What a source does not know of its particles, such as the columns that a frame dump leaves out.
struct Unknowns {
  std::bitset<kAttributeCount> attributes;
  bool ids = false;
  bool emitters = false;
  /// A dump without these shows squares on their first tile. That is a lack only beside a side that has them.
  bool heights = false;
  bool cells = false;

  bool operator==(const Unknowns&) const = default;
  bool any() const { return attributes.any() || ids || emitters || heights || cells; }

  Unknowns operator|(const Unknowns& other) const {
    return {attributes | other.attributes, ids || other.ids, emitters || other.emitters,
            heights || other.heights, cells || other.cells};
  }
};

struct Trace;

/// Work that is about to be asked of a source: so many runs, each up to a frame.
struct Runs {
  std::uint32_t count = 0;
  std::uint32_t frames = 0;
};

/// Anything that shows particles frame by frame: an effect, a frame dump or a scene.
class FrameSource {
 public:
  static constexpr std::uint32_t kAnyRuns = UINT32_MAX;
  /// What one view of one frame adds to `work`, even when it is empty.
  static constexpr std::uint64_t kWorkOfAView = 64;

  virtual ~FrameSource() = default;

  /// Goes to the start of a run. Run 0 is the replay itself, and the others have other seeds. Call it before
  /// the first `next`.
  virtual void restart(std::uint32_t run) = 0;

  /// The following frame, which lasts until the next call. Past a source's end, frames are empty.
  virtual OrFinding<Frame> next() = 0;

  /// What the last of `frames` calls of `next` gives, or the first that fails. `frames` is at least 1.
  virtual OrFinding<Frame> ahead(std::uint32_t frames) {
    OrFinding<Frame> frame = next();
    while (--frames > 0 && frame) frame = next();
    return frame;
  }

  /// How many different runs it can play.
  virtual std::uint32_t runs() const { return kAnyRuns; }

  /// Roughly the particle steps that this run has cost so far. It limits how many runs statistics take.
  virtual std::uint64_t work() const { return 0; }

  /// The `limit-exceeded` that these further runs would end in, foreseen at little cost. Whoever knows how
  /// much it will play asks first.
  virtual std::optional<Finding> refusalOf(std::span<const Runs> /*planned*/) { return std::nullopt; }
  std::optional<Finding> refusalOfRuns(std::uint32_t count, std::uint32_t frames) {
    return refusalOf(std::array{Runs{count, frames}});
  }

  /// About the counts and the work of a replay, without playing it. Null if it is too light for a limit to
  /// matter, or if that cannot be known. It lasts until the source is next asked anything.
  virtual const Trace* sketch(std::uint32_t /*frames*/) { return nullptr; }

  virtual Unknowns unknowns() const { return {}; }

  /// Whether its dump needs the columns `size_y` and `cell`.
  virtual bool hasHeightsOrCells() const { return false; }

  /// The order in which one view of a frame is drawn. Empty if the source does not know.
  virtual std::optional<DrawOrder> drawOrder(std::size_t /*view*/) const { return std::nullopt; }

  /// The file that findings name.
  const std::string& path() const { return path_; }

 protected:
  explicit FrameSource(std::string path) : path_(std::move(path)) {}

 private:
  std::string path_;
};

/// A source of frames, and how to play it.
struct Playback {
  std::unique_ptr<FrameSource> source;
  ReplaySettings settings;
};

}  // namespace fx::measure
