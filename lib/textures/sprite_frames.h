#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>

#include "image/image.h"
#include "os/files.h"

/// Reads where a picture lies in a sprite sheet. The game's own files are not ours to check, so one that is
/// damaged gives no frames and no finding.
namespace fx::textures {

/// A picture inside a larger image.
struct SpriteFrame {
  /// The file that describes it, absolute.
  std::string describedIn;
  /// The image, from that file's folder.
  std::string imageName;
  /// In place of a name, the uuid of the image that a frame of a Creator atlas lies in.
  std::string imageId;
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
SpriteFrames readSpriteSheets(os::Files& files, std::span<const std::string> plists);

/// The images and sprite frames that a .meta file of Cocos Creator 2 or 3 describes, by uuid. A frame is its
/// trimmed part, which is what Creator puts on a particle; one with an empty area is the whole image.
SpriteFrames readAssetIds(os::Files& files, const std::string& metaFile);

}  // namespace fx::textures
