#pragma once

#include "gate/illustration.h"
#include "kinds/shader/play/baseline.h"

namespace fx::shader {

/// A frame that cannot be drawn is blank; the comparison beside it says why.
gate::Illustration illustrationOf(DrawPlan plan, std::uint32_t frames, std::uint32_t fps);

gate::Illustration illustrationOf(ShaderBaseline baseline);

}  // namespace fx::shader
