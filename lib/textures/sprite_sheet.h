#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>

#include "base/value.h"
#include "image/image.h"

namespace fx::textures {

/// A picture inside a larger image.
struct SpriteFrame {
  /// The file that describes it, absolute.
  std::string describedIn;
  /// The image, from that file's folder.
  std::string imageName;
  /// Its corner in the image, and its size when upright.
  image::Rect area;
  /// Whether it is stored a quarter turn clockwise.
  bool rotated = false;
  /// The picture before its clear margins were trimmed, from the upright frame's corner. May be empty.
  image::Rect untrimmed;

  image::Rect areaInSheet() const {
    return rotated ? image::Rect{area.x, area.y, area.height, area.width} : area;
  }
};

/// Frames by name. Those that share a name stand in the order of their files.
using SpriteFrames = std::multimap<std::string, SpriteFrame, std::less<>>;

/// The frames and aliases of those of `plists` that are Cocos sprite sheets, formats 0 to 3.
SpriteFrames readSpriteSheets(std::span<const std::string> plists);

/// A member's number as whole pixels, far from overflow; 0 if there is none.
std::int32_t pixelsAt(const Value& object, std::string_view key);

/// A member's text; empty if there is none.
std::string_view textAt(const Value& object, std::string_view key);

}  // namespace fx::textures
