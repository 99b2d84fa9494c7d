#pragma once

#include "replay/illustration.h"
#include "shader/play/baseline.h"

/// Pictures for HTML pages.
namespace fx::shader {

/// A frame that cannot be drawn is blank; the comparison beside it says why.
replay::Illustration illustrationOf(Show show, std::uint32_t frames, std::uint32_t fps);

replay::Illustration illustrationOf(ShaderBaseline baseline);

}  // namespace fx::shader
