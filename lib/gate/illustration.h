#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "image/image.h"

namespace fx::gate {

/// A number that changes over time. The two sides' series of one name share a chart.
struct Series {
  /// The chart's title, such as "Burning objects".
  std::string name;
  /// Entry 0 is frame 1.
  std::vector<double> values;
};

/// What a kind of input shows on an HTML page, in place of bare particles.
struct Illustration {
  std::uint32_t frames = 0;
  std::uint32_t fps = 60;
  /// The frames that have a picture, rising. A page short of room draws only some, and in rising order.
  std::vector<std::uint32_t> pictureFrames;
  /// Draws one of `pictureFrames`, always at the same size; about 480 pixels wide is best. It may outlive the
  /// input, so it owns what it needs.
  std::function<image::Image(std::uint32_t frame)> draw;
  std::vector<Series> series;
};

}  // namespace fx::gate
