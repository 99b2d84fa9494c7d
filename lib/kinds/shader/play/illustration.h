#pragma once

#include "gate/illustration.h"
#include "kinds/shader/play/baseline.h"

/// Pictures for HTML pages.
namespace fx::shader {

/// A frame that cannot be drawn is blank; the comparison beside it says why.
gate::Illustration illustrationOf(Show show, std::uint32_t frames, std::uint32_t fps);

gate::Illustration illustrationOf(ShaderBaseline baseline);

}  // namespace fx::shader
