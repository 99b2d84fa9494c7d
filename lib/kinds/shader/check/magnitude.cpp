#include "kinds/shader/check/magnitude.h"

#include <algorithm>
#include <limits>

#include "base/number.h"

namespace fx::shader {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

double callMagnitude(std::string_view function, TokenView arguments, const Magnitudes& variables) {
  if (isOneOf(function, {"sin", "cos", "fract", "step", "smoothstep", "normalize", "sign"})) return 1;
  if (!isOneOf(function, {"", "float", "vec2", "vec3", "vec4", "abs"})) return kUnbounded;
  double most = 0;
  for (const TokenView argument : splitAtCommas(arguments)) {
    const double magnitude = magnitudeOf(argument, variables);
    if (!(magnitude < kUnbounded)) return kUnbounded;
    most = std::max(most, magnitude);
  }
  return most;
}

/// Reads the operand at `at`, with any swizzle, and moves past it.
double operandMagnitude(TokenView tokens, std::size_t& at, const Magnitudes& variables) {
  while (tokenAt(tokens, at) == "-") ++at;
  const Token& first = tokenAt(tokens, at);
  double magnitude = parseDouble(first.text).value_or(kUnbounded);
  if (first != "(") ++at;
  if (tokenAt(tokens, at) == "(") {
    const std::size_t close = closingBracket(tokens, at);
    magnitude =
        callMagnitude(first == "(" ? "" : first.text, tokens.subspan(at + 1, close - at - 1), variables);
    at = close + 1;
  } else if (const auto known = variables.find(first.text); known != variables.end()) {
    magnitude = known->second;
  } else if (first == "a_texCoord" || first == "a_uv0") {
    magnitude = 1;
  }
  while (tokenAt(tokens, at) == ".") at += 2;
  return magnitude;
}

}  // namespace

double magnitudeOf(TokenView expression, const Magnitudes& variables) {
  std::size_t at = 0;
  double sum = 0;
  double product = operandMagnitude(expression, at, variables);
  while (at < expression.size()) {
    const std::string_view sign = expression[at++].text;
    const bool literal = tokenAt(expression, at).kind == Token::Kind::Number;
    const double operand = operandMagnitude(expression, at, variables);
    if (sign == "+" || sign == "-") {
      sum += product;
      product = operand;
    } else if (sign == "*") {
      product *= operand;
    } else if (sign == "/" && literal && operand > 0) {
      product /= operand;
    } else {
      return kUnbounded;
    }
  }
  return sum + product;
}

}  // namespace fx::shader
