// Finds a vertex stage that turns the position without first taking a centre from it. Each expression is
// reduced to a `Meaning`. Whatever is not understood is `Other`, and nothing that is made from that is
// accused.
#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "kinds/shader/check/checks.h"

namespace fx::shader {
namespace {

enum class Meaning : std::uint8_t {
  Other,
  Literal,
  Sine,
  Cosine,
  Wobble,    ///< A multiple of a sine or cosine: a shake, which is no centre.
  Rotation,  ///< A matrix of sines, cosines and literals.
  World,
  Projection,
  Position,
  PositionTimesSine,
  PositionTimesCosine,
  TurnedPosition,
  TurnedOther,  ///< Perhaps a centre, which sets a turned position right again.
};

struct Meant {
  Meaning meaning = Meaning::Other;
  /// Where a finding would point.
  Token at;

  bool is(std::initializer_list<Meaning> meanings) const {
    return std::find(meanings.begin(), meanings.end(), meaning) != meanings.end();
  }
  bool wobbles() const { return is({Meaning::Sine, Meaning::Cosine, Meaning::Wobble}); }
};

/// The index of the first of `signs` from `at` on that no bracket encloses, or the size.
std::size_t findOutsideBrackets(TokenView tokens, std::size_t at,
                                std::initializer_list<std::string_view> signs) {
  for (; at < tokens.size() && !isOneOf(tokens[at].text, signs); ++at) {
    if (isOneOf(tokens[at].text, {"(", "["})) at = closingBracket(tokens, at);
  }
  return std::min(at, tokens.size());
}

Meant meaningOfSum(const Meant& a, const Meant& b) {
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (one.is({Meaning::TurnedOther})) return one;
    if (one.is({Meaning::TurnedPosition}) && !other.is({Meaning::TurnedOther})) return one;
    if (one.is({Meaning::Position}) && other.wobbles()) return one;
    if (one.is({Meaning::PositionTimesSine}) && other.is({Meaning::PositionTimesCosine}))
      return {Meaning::TurnedPosition, a.at};
  }
  return {a.wobbles() && b.wobbles() ? Meaning::Wobble : Meaning::Other};
}

Meant meaningOfProduct(const Meant& a, const Meant& b) {
  // Before the world's matrix, the origin is the sprite's own.
  if (a.is({Meaning::World})) return b.is({Meaning::Position}) ? b : Meant();
  if (a.is({Meaning::Projection})) return b.is({Meaning::Other}) ? a : Meant();
  for (const auto& [one, other] : {std::pair(a, b), std::pair(b, a)}) {
    if (one.is({Meaning::TurnedPosition, Meaning::TurnedOther})) return one;
    if (one.is({Meaning::Rotation})) {
      const bool position = other.is({Meaning::Position, Meaning::TurnedPosition});
      return {position ? Meaning::TurnedPosition : Meaning::TurnedOther, one.at};
    }
    if (one.is({Meaning::Position}) && other.is({Meaning::Sine})) return {Meaning::PositionTimesSine, one.at};
    if (one.is({Meaning::Position}) && other.is({Meaning::Cosine}))
      return {Meaning::PositionTimesCosine, one.at};
  }
  return {a.wobbles() || b.wobbles() ? Meaning::Wobble : Meaning::Other};
}

Meant meaningOfConstructor(const Token& type, const std::vector<Meant>& parts) {
  const auto find = [&](Meaning meaning) { return std::ranges::find(parts, meaning, &Meant::meaning); };
  const auto has = [&](Meaning meaning) { return find(meaning) != parts.end(); };
  const auto only = [&](std::initializer_list<Meaning> meanings) {
    return std::ranges::all_of(parts, [&](const Meant& part) { return part.is(meanings); });
  };
  if (type.text.starts_with("mat")) {
    const bool turns = has(Meaning::Sine) && has(Meaning::Cosine) &&
                       only({Meaning::Sine, Meaning::Cosine, Meaning::Literal});
    return {turns ? Meaning::Rotation : Meaning::Other, type};
  }
  if (has(Meaning::TurnedPosition)) return *find(Meaning::TurnedPosition);
  if (has(Meaning::Position) && only({Meaning::Position, Meaning::Literal})) return *find(Meaning::Position);
  return {only({Meaning::Sine, Meaning::Cosine, Meaning::Wobble}) ? Meaning::Wobble : Meaning::Other};
}

/// The statements of a body that a sprite runs: not those under the switch for local vertices.
std::vector<Tokens> spriteStatementsOf(TokenView body) {
  std::vector<Tokens> statements(1);
  // How many conditions are open, from that switch inward.
  std::size_t skipping = 0;
  for (std::size_t i = 0; i < body.size(); ++i) {
    if (body[i].kind == Token::Kind::Hash) {
      const TokenView directive = directiveAt(body, i);
      const std::string_view word = tokenAt(directive, 0).text;
      const bool local = directive.size() == 2 && isOneOf(directive[1].text, {"USE_LOCAL", "CC_USE_MODEL"});
      if (word.starts_with("if") && (skipping > 0 || local)) ++skipping;
      if ((word == "endif" && skipping > 0) || (word.starts_with("el") && skipping == 1)) --skipping;
      i += directive.size() + 1;
    } else if (isOneOf(body[i].text, {";", "{", "}"})) {
      statements.emplace_back();
    } else if (skipping == 0) {
      statements.back().push_back(body[i]);
    }
  }
  return statements;
}

/// What a function's first parameter is called; empty if it has none.
std::string_view firstParameterOf(const Function& function, TokenView tokens) {
  const TokenView head = TokenRange{function.extent.begin, function.body.begin}.of(tokens);
  const auto open = static_cast<std::size_t>(std::ranges::find(head, "(", &Token::text) - head.begin());
  const Token& name = tokenAt(head, findOutsideBrackets(head, open + 1, {",", ")"}) - 1);
  return name.isWord() ? name.text : std::string_view();
}

class TurnFinder {
 public:
  /// A function must be read before those that call it.
  void read(const Function& function, TokenView tokens) {
    const std::vector<Tokens> statements = spriteStatementsOf(function.body.of(tokens));
    const std::optional<Token> before = found_;
    if (resultOf(statements, firstParameterOf(function, tokens)).is({Meaning::TurnedPosition}))
      turnsArgument_.insert(function.name.text);
    // That reading only supposed that the parameter is the position.
    found_ = before;
    results_[function.name.text] = resultOf(statements, "a_position").meaning;
  }

  std::optional<Token> found() const { return found_; }

 private:
  /// Reading a statement nests as deeply as it is long.
  static constexpr std::size_t kLongestStatement = 256;

  Meant resultOf(const std::vector<Tokens>& statements, std::string_view position) {
    variables_ = {{position, {Meaning::Position}}, {"cc_matWorld", {Meaning::World}}};
    Meant result;
    for (const TokenView statement : statements) {
      if (statement.size() > kLongestStatement) {
        forget(statement);
      } else if (tokenAt(statement, 0) == "return") {
        result = sumOf(statement.subspan(1));
      } else {
        for (const TokenView part : splitAtCommas(statement)) assign(part);
      }
    }
    return result;
  }

  void forget(TokenView tokens) {
    for (const Token& token : tokens) variables_.erase(token.text);
  }

  void assign(TokenView statement) {
    const std::size_t at = findOutsideBrackets(statement, 0, {"=", "+=", "-=", "*=", "/="});
    const bool whole = tokenAt(statement, at - 2) != ".";
    const Token& target = tokenAt(statement, whole ? at - 1 : at - 3);
    // A call may change its arguments.
    if (at == statement.size() || !target.isWord()) return forget(statement);
    if (!whole && isOneOf(statement[at - 1].text, {"z", "w"})) return;
    const Meant old = variable(target);
    Meant value = sumOf(statement.subspan(at + 1));
    if (isOneOf(statement[at].text, {"+=", "-="})) value = meaningOfSum(old, value);
    if (isOneOf(statement[at].text, {"*=", "/="})) value = meaningOfProduct(old, value);
    if (whole || !value.is({Meaning::Position})) variables_[target.text] = value;
  }

  Meant sumOf(TokenView tokens) {
    std::size_t sign = 0;
    // A sign that follows an operator belongs to its operand.
    do {
      sign = findOutsideBrackets(tokens, sign + 1, {"+", "-"});
    } while (sign < tokens.size() && isOneOf(tokens[sign - 1].text, {"+", "-", "*", "/"}));
    const Meant first = productOf(tokens.first(sign));
    return sign == tokens.size() ? first : meaningOfSum(first, sumOf(tokens.subspan(sign + 1)));
  }

  /// From the right, as matrices act on a vector.
  Meant productOf(TokenView tokens) {
    const std::size_t sign = findOutsideBrackets(tokens, 0, {"*", "/"});
    const Meant first = operandOf(tokens.first(sign));
    if (sign == tokens.size()) return first;
    const Meant rest = productOf(tokens.subspan(sign + 1));
    if (first.is({Meaning::Projection}) && rest.is({Meaning::TurnedPosition}) && !found_) found_ = rest.at;
    // No factor can move the origin of two components. With more, it may be a matrix that does.
    const bool scales = tokenAt(tokens, sign - 1) == "xy" && rest.is({Meaning::Other, Meaning::Literal});
    return first.is({Meaning::Position}) && scales ? first : meaningOfProduct(first, rest);
  }

  Meant operandOf(TokenView tokens) {
    while (tokenAt(tokens, 0) == "-") tokens = tokens.subspan(1);
    if (tokenAt(tokens, tokens.size() - 2) == ".") tokens = tokens.first(tokens.size() - 2);
    if (tokens.size() == 1) return variable(tokens[0]);
    const std::size_t open = tokenAt(tokens, 0) == "(" ? 0 : 1;
    if (tokenAt(tokens, open) != "(" || closingBracket(tokens, open) != tokens.size() - 1) return {};
    const TokenView inner = tokens.subspan(open + 1, tokens.size() - open - 2);
    return open == 0 ? sumOf(inner) : callOf(tokens[0], inner);
  }

  Meant variable(const Token& name) const {
    if (name.kind == Token::Kind::Number) return {Meaning::Literal};
    if (isOneOf(name.text, {"cc_matViewProj", "cc_matProj"})) return {Meaning::Projection};
    const auto known = variables_.find(name.text);
    if (known == variables_.end()) return {};
    return known->second.is({Meaning::TurnedPosition}) ? known->second : Meant{known->second.meaning, name};
  }

  Meant callOf(const Token& name, TokenView arguments) {
    if (name == "sin") return {Meaning::Sine};
    if (name == "cos") return {Meaning::Cosine};
    std::vector<Meant> parts;
    for (const TokenView argument : splitAtCommas(arguments)) parts.push_back(sumOf(argument));
    if (componentsOf(name.text) > 1) return meaningOfConstructor(name, parts);
    if (turnsArgument_.contains(name.text) && !parts.empty()) {
      const bool position = parts[0].is({Meaning::Position, Meaning::TurnedPosition});
      return {position ? Meaning::TurnedPosition : Meaning::TurnedOther, name};
    }
    const auto result = results_.find(name.text);
    return {result != results_.end() ? result->second : Meaning::Other, name};
  }

  /// Of the function that is being read.
  std::map<std::string_view, Meant> variables_;
  std::map<std::string_view, Meaning> results_;
  /// The functions that return their first argument, turned about the origin.
  std::set<std::string_view> turnsArgument_;
  std::optional<Token> found_;
};

}  // namespace

std::optional<Token> turnAboutOrigin(const ShaderStage& vertex) {
  TurnFinder finder;
  for (const Function& function : vertex.outline.functions) finder.read(function, vertex.tokens);
  return finder.found();
}

}  // namespace fx::shader
