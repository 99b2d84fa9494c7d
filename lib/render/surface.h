#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/footprint.h"
#include "render/sampler.h"

namespace fx::render {

/// A quad that is ready to be filled.
struct Stamp {
  Footprint footprint;
  /// Where it lies in the sampler.
  Slope column;
  Slope row;
  /// How much of it shows, before clamping to 0..1.
  Slope clearance;
  Shade color;
};

/// What the quads of one view share.
struct Paint {
  const Sampler& sampler;
  Blend blend;
  ColorSpace colorSpace;
};

/// The rows that one thread fills: every `every`th, from `first` on.
struct RowShare {
  int first = 0;
  int every = 1;
};

/// The frame buffer. Its values are floats, but each is rounded to a 255th after every blend, as on a GPU.
class Surface {
 public:
  /// Each pixel becomes `samples` by `samples` of them.
  void load(const image::Image& picture, std::uint32_t samples);

  /// Threads may fill different rows at once.
  void fill(std::span<const Stamp> stamps, const Paint& paint, RowShare share);

  /// Averages the samples into the picture that was loaded, and makes it opaque.
  void store(image::Image& picture) const;

 private:
  std::vector<Shade> shades_;
  std::size_t width_ = 0;
  std::uint32_t samples_ = 1;
};

}  // namespace fx::render
