#pragma once

#include <cstdint>

#include "gate/comparison.h"
#include "kinds/shader/play/pictures.h"
#include "kinds/shader/play/show.h"

namespace fx::shader {

/// Sums up the pairs of pictures of two sides.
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

struct Showing {
  const Show& show;
  std::uint32_t fps = 60;
};

/// Draws and compares every frame. What the trial of `after` finds is in the result, and leaves its verdict
/// alone.
gate::Comparison compareShows(const Showing& before, const Showing& after, std::uint32_t frames,
                              int levels = kDriverLevels);

}  // namespace fx::shader
