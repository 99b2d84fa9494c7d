#include "kinds/shader/glsl/complexity.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/limits.h"
#include "base/number.h"
#include "kinds/shader/limits.h"

namespace fx::shader {
namespace {

void limitStatements(TokenView tokens) {
  std::size_t length = 0;
  std::size_t dimensions = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    length = token == ";" ? 0 : length + 1;
    if (length > kMostStatementTokens) {
      throw OverLimit(token.place.span, fmt::format("a statement has over {} tokens", kMostStatementTokens));
    }
    if (token == "[") dimensions = tokenAt(tokens, i - 1) == "]" ? dimensions + 1 : 1;
    if (dimensions > 3) throw OverLimit(token.place.span, "an array has over 3 dimensions");
  }
}

/// Counts the members of each struct, through the structs and arrays that it holds.
void limitStructs(TokenView tokens) {
  std::unordered_map<std::string_view, double> sizes;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i] != "struct" || tokens[i + 2] != "{") continue;
    const std::size_t close = closingBracket(tokens, i + 2);
    double total = 0;
    double type = 1;
    double count = 1;
    for (std::size_t k = i + 3; k < close; ++k) {
      if (const auto inner = sizes.find(tokens[k].text); inner != sizes.end()) type = inner->second;
      // A length that is no plain number is taken to be small but not 1.
      if (tokens[k] == "[") count *= std::max(1.0, parseDouble(tokenAt(tokens, k + 1).text).value_or(16));
      if (tokens[k] == "," || tokens[k] == ";") total += type * std::exchange(count, 1);
      if (tokens[k] == ";") type = 1;
    }
    if (total > kMostStructMembers) {
      throw OverLimit(tokens[i + 1].place.span,
                      fmt::format("a struct has over {} members in all", kMostStructMembers));
    }
    double& size = sizes[tokens[i + 1].text];
    size = std::max(size, total + 1);
    i = close;
  }
}

}  // namespace

void limitComplexity(TokenView tokens) {
  limitStatements(tokens);
  limitStructs(tokens);
}

}  // namespace fx::shader
