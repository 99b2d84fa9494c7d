#pragma once

#include <map>
#include <string_view>

#include "kinds/shader/glsl/token.h"

namespace fx::shader {

/// The largest absolute value of any component of each variable.
using Magnitudes = std::map<std::string_view, double>;

/// A bound on the components of a short expression of sums, products, sines and vectors. Anything else, and
/// any other variable, gives infinity or NaN.
double magnitudeOf(TokenView expression, const Magnitudes& variables);

}  // namespace fx::shader
