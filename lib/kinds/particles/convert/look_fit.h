#pragma once

#include <optional>

#include "image/image.h"
#include "kinds/particles/convert/plist_fit.h"

namespace fx::particles {

/// Changes the blend and the pixels so that the target draws what the emitter's `look` asks for. Cocos2d-x
/// premultiplies every texture and draws it square; Creator does neither. `pixels` is the `subTexture`, or
/// empty if it is missing.
void fitLook(PlistFit& fit, std::optional<image::Image>& pixels, Target target);

}  // namespace fx::particles
