#include "kinds/shader/glsl/condition.h"

#include <fmt/core.h>

#include <charconv>

#include "base/limits.h"
#include "base/utf8.h"

namespace fx::shader {
namespace {

/// 0 for what is no binary operator.
int precedenceOf(std::string_view op) {
  if (isOneOf(op, {"*", "/", "%"})) return 10;
  if (isOneOf(op, {"+", "-"})) return 9;
  if (isOneOf(op, {"<<", ">>"})) return 8;
  if (isOneOf(op, {"<", ">", "<=", ">="})) return 7;
  if (isOneOf(op, {"==", "!="})) return 6;
  return op == "&" ? 5 : op == "^" ? 4 : op == "|" ? 3 : op == "&&" ? 2 : op == "||" ? 1 : 0;
}

/// Both operands fit 32 bits, so nothing overflows.
std::int64_t applyOperator(std::string_view op, std::int64_t a, std::int64_t b) {
  if (op == "*") return a * b;
  if (op == "/") return b == 0 ? 0 : a / b;
  if (op == "%") return b == 0 ? 0 : a % b;
  if (op == "+") return a + b;
  if (op == "-") return a - b;
  if (op == "<<") return a << (b & 31);
  if (op == ">>") return a >> (b & 31);
  if (op == "&") return a & b;
  if (op == "^") return a ^ b;
  if (op == "|") return a | b;
  if (op == "&&") return a != 0 && b != 0;
  if (op == "||") return a != 0 || b != 0;
  if (op == "!=") return a != b;
  return (a < b && op[0] == '<') || (a > b && op[0] == '>') || (a == b && op.ends_with('='));
}

class ConditionParser {
 public:
  ConditionParser(TokenView tokens, bool namesAreZero) : tokens_(tokens), namesAreZero_(namesAreZero) {}

  Result<std::int64_t> parse() {
    const std::int64_t value = binary(1, true, 0);
    if (at_ < tokens_.size()) fail(fmt::format("{} is not expected", inQuotes(tokens_[at_].text)));
    if (!error_.empty()) return Error{error_};
    return value;
  }

 private:
  std::int64_t fail(std::string message) {
    if (error_.empty()) error_ = std::move(message);
    at_ = tokens_.size();
    return 0;
  }

  std::int64_t binary(int weakest, bool matters, std::size_t depth) {
    std::int64_t left = operand(matters, depth);
    while (precedenceOf(tokenAt(tokens_, at_).text) >= weakest) {
      const std::string_view op = tokens_[at_++].text;
      const bool decided = (op == "&&" && left == 0) || (op == "||" && left != 0);
      const std::int64_t right = binary(precedenceOf(op) + 1, matters && !decided, depth);
      if (matters && right == 0 && (op == "/" || op == "%")) return fail("it divides by zero");
      left = static_cast<std::int32_t>(applyOperator(op, left, right));
    }
    return left;
  }

  std::int64_t operand(bool matters, std::size_t depth) {
    if (at_ >= tokens_.size()) return fail("it ends too early");
    if (depth > limits::kNesting) return fail("it nests too deeply");
    const Token& token = tokens_[at_++];
    if (token == "(") {
      const std::int64_t value = binary(1, matters, depth + 1);
      return tokenAt(tokens_, at_++) == ")" ? value : fail("a bracket is not closed");
    }
    if (isOneOf(token.text, {"!", "-", "+", "~"})) {
      const std::int64_t value = operand(matters, depth + 1);
      return token == "!" ? value == 0 : token == "-" ? -value : token == "~" ? ~value : value;
    }
    if (!token.isWord()) return number(token.text);
    if (!matters || namesAreZero_ || token.text.starts_with("GL_")) return 0;
    return fail(fmt::format("{} is not defined", token.text));
  }

  std::int64_t number(std::string_view text) {
    std::string_view digits = text;
    if (digits.ends_with('u') || digits.ends_with('U')) digits.remove_suffix(1);
    const int base = digits.starts_with("0x") || digits.starts_with("0X") ? 16
                     : digits.starts_with('0')                            ? 8
                                                                          : 10;
    if (base == 16) digits.remove_prefix(2);
    std::uint32_t value = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
    if (error == std::errc() && end == digits.data() + digits.size()) return static_cast<std::int32_t>(value);
    return fail(fmt::format("{} is no whole number", inQuotes(text)));
  }

  TokenView tokens_;
  bool namesAreZero_;
  std::size_t at_ = 0;
  std::string error_;
};

}  // namespace

Result<std::int64_t> evaluateCondition(TokenView tokens, bool namesAreZero) {
  return ConditionParser(tokens, namesAreZero).parse();
}

}  // namespace fx::shader
