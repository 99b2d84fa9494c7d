#pragma once

#include <span>
#include <string>

#include "textures/sprite_sheet.h"

namespace fx::textures {

/// The images and sprite frames that the .meta files of Cocos Creator 2 and 3 describe, by uuid. A frame is
/// its trimmed part, which is what Creator puts on a particle; one with an empty area is the whole image.
SpriteFrames readAssetIds(std::span<const std::string> metaFiles);

}  // namespace fx::textures
