#pragma once

#include <cstdint>
#include <optional>

#include "gate/comparison.h"
#include "image/image.h"
#include "kinds/shader/play/draw_plan.h"

/// Decides whether two shaders draw the same. Drivers round differently, so unlike particles this cannot go
/// by a hash: a frame has changed when enough of its pixels are far enough apart. All pictures here are
/// opaque.
namespace fx::shader {

/// Drivers round differently, by fewer of the 255 levels than this.
inline constexpr int kDriverLevels = 4;

struct PictureDifference {
  /// In levels, of any channel.
  int largest = 0;
  /// Of the pixels that differ by more than the tolerance.
  double share = 0;

  /// A few pixels along an edge may fall either way.
  bool isVisible() const { return share > 0.001; }
};

/// Pictures of different sizes differ everywhere.
PictureDifference differenceOf(const image::Image& a, const image::Image& b, int levels = kDriverLevels);

/// The box around the pixels that differ from the background, which has the same size; empty if none do.
std::optional<image::Rect> drawnArea(const image::Image& picture, const image::Image& background);

/// Sums up pairs of frames, drawn or stored, into one verdict. One frame that differs visibly makes it
/// `changed`, since a flash or a knock may last no longer.
class FrameComparer {
 public:
  explicit FrameComparer(int levels = kDriverLevels) : levels_(levels) {}

  /// In rising order.
  void add(std::uint32_t frame, const image::Image& before, const image::Image& after);

  /// `identical`, `close` within the tolerance, or `changed`.
  gate::Comparison result() const;

 private:
  int levels_;
  std::uint32_t firstFrame_ = 0;
  std::uint32_t worstFrame_ = 0;
  PictureDifference worst_;
  int largest_ = 0;
};

struct TimedPlan {
  const DrawPlan& plan;
  std::uint32_t fps = 60;
};

/// Draws and compares every frame. What `CheckedRenderer` finds in `after` is in the result, and leaves its
/// verdict alone.
gate::Comparison comparePlans(const TimedPlan& before, const TimedPlan& after, std::uint32_t frames,
                              int levels = kDriverLevels);

}  // namespace fx::shader
