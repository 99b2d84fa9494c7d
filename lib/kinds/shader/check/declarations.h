#pragma once

#include "kinds/shader/glsl/stage.h"

namespace fx::shader {

/// Checks what the editor demands of a pass's declarations, in every arm of every `#if`: the layout of
/// blocks, bindings, and the default precision.
void checkDeclarations(const PassCode& code, Dialect dialect, Log& log);

}  // namespace fx::shader
