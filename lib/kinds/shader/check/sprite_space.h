#pragma once

#include "kinds/shader/glsl/uniforms.h"

namespace fx::shader {

/// Looks in the vertex stage of a sprite effect for the belief that vertices run from -0.5 to 0.5, and for a
/// wave that needs more than four of them. It follows assignments in the order of the text, which suits the
/// straight code of such shaders.
void checkSpriteSpace(const Pass& pass, const PassCode& code, bool gridIsStated, Log& log);

}  // namespace fx::shader
