#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "render/footage.h"

namespace fx::render {

struct Tile {
  /// If empty, `detail` stands in its place.
  image::Image picture;
  /// Below it, on the left and on the right. A title that is too long loses its start.
  std::string title;
  std::string detail;
};

/// The size of a sheet of `count` tiles, each of the size in `options`.
image::Rect sheetSize(std::size_t count, const PictureOptions& options);

/// The tiles in rows, a little wider than high.
image::Image sheetOf(std::span<const Tile> tiles, const PictureOptions& options);

/// Up to `count` evenly spaced frames, each with its number and time.
OrFinding<image::Image> contactSheet(Footage& footage, std::uint32_t count, const PictureOptions& options);

}  // namespace fx::render
