#pragma once

#include <cstdint>

#include "base/result.h"
#include "kinds/shader/glsl/token.h"

namespace fx::shader {

/// The value of an integer expression with the operators of `#if`. Macros must be expanded already. A name
/// that is left counts as 0 if `namesAreZero`; else it is an error where its value matters, as in GLSL ES.
Result<std::int64_t> evaluateCondition(TokenView tokens, bool namesAreZero);

}  // namespace fx::shader
