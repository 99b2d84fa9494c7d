#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "effect/effect.h"
#include "effect/frame.h"
#include "image/texture.h"
#include "measure/measure_kernels.h"
#include "measure/screen_fill.h"
#include "measure/source.h"
#include "sim/particle_system.h"

namespace fx::measure {

struct Cost {
  /// The most particles in one frame, and the first frame that has them.
  std::uint32_t peakCount = 0;
  std::uint32_t peakFrame = 0;
  /// Empty if no particle ever shows.
  std::optional<BoundingBox> bounds;
  /// The most that one screen holds of one frame's quad areas: the pixels that the GPU fills, overlaps
  /// counted each time.
  double coveredArea = 0;
  std::uint32_t coveredFrame = 0;
  std::uint32_t drawCalls = 0;
  std::uint64_t textureBytes = 0;
  /// The sum of the pools; empty where they are not known.
  std::optional<std::uint32_t> capacity;
  /// The next two are set by `measureCost` alone, and the first only where there is a `capacity`.
  std::uint32_t suggestedCapacity = 0;
  /// At `coveredFrame`, how many quads lie on a pixel that has any, on average.
  double overdraw = 0;
};

/// Follows a replay that someone else plays, in one vector pass over position, size and rotation where the
/// quads are plain. Any other counts with its true area, whichever way it faces, since a camera may face it.
class CostMeter {
 public:
  /// For particles of unknown look: square quads, a draw call for each view, and no textures.
  explicit CostMeter(ScreenSize screen) : screen_(screen) {}
  /// `textures` has one entry for each emitter, or none. Neighbouring emitters with one texture and blend
  /// share a draw call, and each distinct texture counts once, at four bytes a pixel.
  CostMeter(const Effect& effect, std::span<const image::Texture> textures, ScreenSize screen);

  /// Spares the search for the fullest screen in frames that cannot cover more than `area`. They count as 0.
  void ignoreAreaUpTo(double area) { ignoredArea_ = area; }

  /// Gives each emitter a draw call of its own, whatever its neighbours look like.
  void shareNoDrawCalls() {
    for (std::size_t i = 0; i < drawCallKeys_.size(); ++i) drawCallKeys_[i] = i;
  }

  /// Takes the next frame, whose values must be finite. `emitters` says whose each view is, where the views
  /// are not simply those of the emitters in their order. Without the `centre` of a camera, the screen is put
  /// where it holds most.
  void add(Frame frame, std::span<const std::size_t> emitters = {},
           std::optional<std::array<double, 2>> centre = {});

  const Cost& cost() const { return cost_; }

  /// One for each emitter.
  std::span<const sim::QuadShape> shapes() const { return shapes_; }

 private:
  /// Where the particles of one view lie along one axis.
  struct Spread {
    double mean = 0;
    double deviation = 0;
  };
  /// A frame that no screen can hold, with two `Spread`s for each view.
  struct WideFrame {
    std::uint32_t number = 0;
    double wholeArea = 0;
    std::vector<Spread> spreads;
  };

  WideFrame outlineOf(Frame frame, double wholeArea) const;
  bool isLikeLastSearched(const WideFrame& frame, double known) const;

  Cost cost_;
  ScreenSize screen_;
  double ignoredArea_ = 0;
  WideFrame searched_;
  std::vector<sim::QuadShape> shapes_;
  std::uint32_t frames_ = 0;
  /// Equal for emitters that can share a draw call.
  std::vector<std::uint64_t> drawCallKeys_;
};

/// Width over height of the part of its texture that a particle shows; 1 without an image.
double aspectOf(const Look& look, const image::Texture& texture);

/// The most slots in use times 1.3, rounded up. Where the capacity sets the rate, as in a legacy file, it is
/// the capacity itself.
std::uint32_t suggestedCapacity(const Emitter& emitter, const sim::EmitterCounters& counters);

struct PeakReplay {
  ReplaySettings settings;
  /// False if that would take more than ten minutes of play, or too much work.
  bool reachesPeak = true;
};

/// The usual replay, unless its length was left open and an emitter is at its fullest only after it.
PeakReplay peakReplayOf(const Effect& effect, const ReplaySettings& usual);

/// Every measure, each the worst of the first `runs` runs.
OrFinding<Cost> measureCost(FrameSource& source, const ReplaySettings& settings, ScreenSize screen,
                            std::uint32_t runs);
/// The same with a meter that knows the looks, and has seen no frame.
OrFinding<Cost> measureCost(FrameSource& source, const CostMeter& fresh, const ReplaySettings& settings,
                            std::uint32_t runs);
/// Plays the `peakReplayOf` the effect.
OrFinding<Cost> measureCost(const std::string& path, const Effect& effect,
                            std::span<const image::Texture> textures, const ReplaySettings& usual,
                            ScreenSize screen, std::uint32_t runs);

/// How many quads lie on a point that has any, on average, seen along z; 0 if they cover nothing. It is
/// sampled along scan lines, with a plain quad as a turned square of its area, and any other as a rectangle.
double meanOverdraw(Frame frame, std::span<const sim::QuadShape> shapes);

}  // namespace fx::measure
