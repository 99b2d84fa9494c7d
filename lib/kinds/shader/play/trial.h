#pragma once

#include <cstdint>
#include <memory>

#include "kinds/shader/play/player.h"

namespace fx::shader {

inline constexpr std::uint32_t kDefaultShaderFrames = 60;

/// Plays a show in the one view that baselines and comparisons use: at its own size, over a plain colour,
/// with a margin around the sprite. It watches each frame for the faults that only drawing shows. The show
/// must outlive it.
class Trial {
 public:
  Trial(const Show& show, std::uint32_t fps);

  Result<image::Image, Finding> draw(std::uint32_t frame);

  /// Of the frames so far: nothing drawn, or drawn out of bounds.
  Findings findings() const;

  /// The first of the frames so far that draws the furthest from the sprite's centre; 0 if none draws.
  std::uint32_t widestFrame() const { return widestFrame_; }

  const image::Image& background() const { return player_.background(); }

 private:
  bool measure(const image::Image& picture, const Shot& shot);

  const Show& show_;
  std::uint32_t fps_;
  Player player_;
  std::uint32_t frames_ = 0;
  std::uint32_t widestFrame_ = 0;
  /// How far beyond the sprite that frame draws, and whether it may go on beyond the picture.
  double reach_ = 0;
  bool cutOff_ = false;
  /// The test tile's clear margin would hide a shake, so its bounds are judged on an opaque copy.
  std::unique_ptr<const Show> opaqueShow_;
  std::unique_ptr<Trial> opaque_;
};

}  // namespace fx::shader
