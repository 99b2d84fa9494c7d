#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <string_view>

#include "base/number.h"
#include "base/rules/shader.h"
#include "kinds/shader/check/checks.h"
#include "kinds/shader/glsl/token.h"
#include "kinds/shader/read/render_state.h"

// A sprite's four vertices arrive in world pixels, but tutorials often treat them as a unit square around the
// origin. Such a shader compiles and shows nothing of its effect. These are heuristics, made to miss a
// mistake sooner than to accuse correct code: what they cannot follow counts as unbounded.
namespace fx::shader {
namespace {

/// The largest absolute value of any component of each variable.
using Magnitudes = std::map<std::string_view, double>;

/// A bound on the components of a short expression of sums, products, sines and vectors. Anything else, and
/// any other variable, gives infinity or NaN.
double magnitudeOf(TokenView expression, const Magnitudes& variables);

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

double callMagnitude(std::string_view function, TokenView arguments, const Magnitudes& variables) {
  if (isOneOf(function, {"sin", "cos", "fract", "step", "smoothstep", "normalize", "sign"})) return 1;
  if (!isOneOf(function, {"", "float", "vec2", "vec3", "vec4", "abs"})) return kUnbounded;
  double most = 0;
  for (const TokenView argument : splitAtCommas(arguments)) {
    const double magnitude = magnitudeOf(argument, variables);
    // Written so that NaN, from zero times infinity, is unbounded too.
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
      // Only a literal: a bound from above on a variable says nothing of its reciprocal.
      product /= operand;
    } else {
      return kUnbounded;
    }
  }
  return sum + product;
}

/// It reads the sprite's picture or is drawn as sprites are, and takes only the attributes of one.
bool isSpriteEffect(const Pass& pass, const PassCode& code, const Uniforms& uniforms) {
  if (code.stages[0].kind != StageKind::Vertex) return false;
  for (const Declaration& input : code.stages[0].outline.declarations) {
    if (!isOneOf(input.storage, {"in", "attribute"})) continue;
    for (const Variable& attribute : input.variables) {
      if (!isOneOf(attribute.name.text, {"a_position", "a_texCoord", "a_uv0", "a_color"})) return false;
    }
  }
  return uniforms.contains("cc_spriteTexture") || uniforms.contains("texture") ||
         (blendTargetOf(*pass.node) != nullptr &&
          !isOn(memberOf(pass.node->find("depthStencilState"), "depthTest"), true));
}

bool isHalf(const Token& token) {
  return token.kind == Token::Kind::Number && parseDouble(token.text) == 0.5;
}

/// The index after the name at `at` and its swizzle.
std::size_t afterSwizzle(TokenView tokens, std::size_t at) {
  return tokenAt(tokens, at + 1) == "." ? at + 3 : at + 1;
}

bool isVectorType(const Token& token) {
  return isOneOf(token.text, {"vec2", "vec3", "vec4"});
}

/// Whether `-0.5, 0.5` starts at `at`.
bool isUnitRange(TokenView tokens, std::size_t at) {
  return tokenAt(tokens, at) == "-" && isHalf(tokenAt(tokens, at + 1)) && tokenAt(tokens, at + 2) == "," &&
         isHalf(tokenAt(tokens, at + 3));
}

/// The half that the position at `at` is added to, compared with or bounded by, if any. One that is scaled,
/// or rounds inside `floor`, makes sense in pixels too.
const Token* halfBeside(TokenView tokens, std::size_t at) {
  const auto is = [&](std::size_t i, std::initializer_list<std::string_view> words) {
    return isOneOf(tokenAt(tokens, i).text, words);
  };
  const auto joins = [&](std::size_t i) { return is(i, {"+", "-", "<", ">", "<=", ">="}); };
  const auto scales = [&](std::size_t i) { return is(i, {"*", "/"}); };
  std::size_t end = afterSwizzle(tokens, at);
  if (is(at - 2, {"abs"}) && is(end, {")"})) {
    at -= 2;
    ++end;
  }
  if (scales(at - 1) || scales(end) || is(at - 2, {"floor"}) || is(at - 4, {"floor"})) return nullptr;
  if (is(at - 1, {","}) && isUnitRange(tokens, at - 5)) return &tokens[at - 2];
  if (is(end, {","}) && isUnitRange(tokens, end + 1)) return &tokens[end + 2];
  if (joins(at - 1) && isHalf(tokenAt(tokens, at - 2)) && !scales(at - 3)) return &tokens[at - 2];
  if (!joins(end)) return nullptr;
  const bool vector = isVectorType(tokenAt(tokens, end + 1));
  std::size_t half = vector ? end + 3 : end + 1;
  if (is(half, {"-"})) ++half;
  const std::size_t last = vector ? closingBracket(tokens, end + 2) : half;
  return isHalf(tokenAt(tokens, half)) && !scales(half + 1) && !scales(last + 1) ? &tokens[half] : nullptr;
}

/// Reads the statements of a vertex stage in order, and tracks which variables hold the position, which
/// depend on the vertex, and how large each can be.
class SpriteSpaceChecker {
 public:
  SpriteSpaceChecker(Magnitudes magnitudes, DiagnosticLog& log)
      : magnitudes_(std::move(magnitudes)), log_(log) {}

  void read(std::string_view function, TokenView body) {
    function_ = function;
    branches_ = holds({"if", "for", "while"}, body);
    Tokens statement;
    for (std::size_t i = 0; i < body.size(); ++i) {
      if (body[i].kind == Token::Kind::Hash) {
        i += directiveAt(body, i).size() + 1;
      } else if (isOneOf(body[i].text, {";", "{", "}"})) {
        if (statement.size() < kLongestStatement) readStatement(statement);
        statement.clear();
      } else {
        statement.push_back(body[i]);
      }
    }
  }

  /// A sine of the position that moves the vertex.
  std::optional<Token> wave() const { return wave_; }

 private:
  /// Longer ones are passed over, since the work on a statement grows faster than its length.
  static constexpr std::size_t kLongestStatement = 256;

  static bool holds(const std::set<std::string_view>& names, TokenView tokens) {
    return std::any_of(tokens.begin(), tokens.end(), [&](const Token& t) { return names.contains(t.text); });
  }

  bool isProjected(TokenView tokens) const {
    return holds(projected_, tokens) || std::any_of(tokens.begin(), tokens.end(), [](const Token& t) {
             return t.text.find("Proj") != std::string_view::npos;
           });
  }

  std::optional<Token> waveIn(TokenView tokens) const {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (const auto known = waves_.find(tokens[i].text); known != waves_.end()) return known->second;
      if (isOneOf(tokens[i].text, {"sin", "cos"}) && tokenAt(tokens, i + 1) == "(" &&
          holds(dependents_, TokenRange{i, closingBracket(tokens, i + 1)}.of(tokens))) {
        return tokens[i];
      }
    }
    return std::nullopt;
  }

  void readStatement(TokenView statement) {
    for (std::size_t i = 0; i < statement.size(); ++i) {
      if (positions_.contains(statement[i].text)) checkHalf(statement, i);
    }
    const std::optional<Token> wave = waveIn(statement);
    if (!wave_ && isProjected(statement)) wave_ = wave;
    if (wave && holds({"return"}, statement)) waves_.emplace(function_, *wave);
    const auto sign = std::find_if(statement.begin(), statement.end(), [](const Token& t) {
      return isOneOf(t.text, {"=", "+=", "-=", "*=", "/="});
    });
    auto at = static_cast<std::size_t>(sign - statement.begin());
    if (at == 0 || at == statement.size()) return;
    const TokenView value = statement.subspan(at + 1);
    const bool whole = tokenAt(statement, at - 2) != "." || at < 3;
    const Token& target = statement[whole ? at - 1 : at - 3];
    if (wave) waves_.emplace(target.text, *wave);
    assign(target, sign->text, value);
    magnitudes_[target.text] = magnitudeAfter(target.text, whole, sign->text, value);
  }

  /// Where there are branches, an assignment may be skipped and so cannot lower the bound, and a step may be
  /// repeated any number of times.
  double magnitudeAfter(std::string_view name, bool whole, std::string_view sign, TokenView value) const {
    const double most = magnitudeOf(value, magnitudes_);
    const auto old = magnitudes_.find(name);
    const bool known = old != magnitudes_.end();
    if (sign == "=") return !known || (whole && !branches_) ? most : std::max(most, old->second);
    if (!known || branches_ || sign == "/=") return std::numeric_limits<double>::infinity();
    if (sign == "*=") return old->second * (whole ? most : std::max(most, 1.0));
    return old->second + most;
  }

  void assign(const Token& target, std::string_view sign, TokenView value) {
    const std::string_view name = target.text;
    if (holds(dependents_, value)) dependents_.insert(name);
    if (positions_.contains(name) && (sign == "+=" || sign == "-=")) {
      checkShift(target, value);
    } else if (isProjected(value)) {
      positions_.erase(name);
      projected_.insert(name);
    } else if (holds(positions_, value) && sign == "=") {
      readCopy(target, value);
    }
  }

  /// `pos = vec4(a_position, 1)` names the position anew; `pos = a_position + shift` also moves it.
  void readCopy(const Token& target, TokenView value) {
    const bool plain = std::none_of(value.begin(), value.end(), [&](const Token& t) {
      return isOneOf(t.text, {"+", "-", "/"}) || (t == "*" && value[0] != "cc_matWorld") ||
             (t.isWord() && isOneOf(t.text, {"sin", "cos", "fract", "normalize", "length", "dot"}));
    });
    if (isVectorType(value[0]) && positions_.contains(target.text) && value.size() > 3 &&
        closingBracket(value, 1) == value.size() - 1) {
      for (const TokenView part : splitAtCommas(value.subspan(2, value.size() - 3))) readSum(target, part);
    }
    const bool shifted = readSum(target, value);
    if (plain || (shifted && afterSwizzle(value, 0) == 1)) positions_.insert(target.text);
  }

  /// Whether `value` is a position plus a shift. A difference counts only where it replaces a position.
  bool readSum(const Token& target, TokenView value) {
    const std::size_t at = afterSwizzle(value, 0);
    const Token& sign = tokenAt(value, at);
    if (!positions_.contains(tokenAt(value, 0).text) ||
        !(sign == "+" || (sign == "-" && positions_.contains(target.text)))) {
      return false;
    }
    if (halfBeside(value, 0) == nullptr) checkShift(target, value.subspan(at + 1));
    return true;
  }

  void checkShift(const Token& target, TokenView shift) {
    const double most = magnitudeOf(shift, magnitudes_);
    // A default of zero is an amplitude that the game raises.
    if (most <= 0 || !(most < 0.5)) return;
    log_.add(
        rules::kShaderSpriteSpace,
        {target.origin, std::string(target.text),
         fmt::format(
             "with the default values this moves the vertex by at most {:.2g} pixels, which nobody can see",
             most),
         "a sprite's vertices are in pixels, not from -0.5 to 0.5: give the distance in pixels"});
  }

  void checkHalf(TokenView statement, std::size_t at) {
    const Token* half = halfBeside(statement, at);
    if (half == nullptr) return;
    log_.add(rules::kShaderSpriteSpace, {half->origin, std::string(statement[at].text),
                                         "this treats the position as running from -0.5 to 0.5, but a "
                                         "sprite's vertices are pixels in the world",
                                         "use the texture coordinate for the place within the sprite"});
  }

  Magnitudes magnitudes_;
  DiagnosticLog& log_;
  /// The variables that hold the position before it is projected, and all that depend on the vertex.
  std::set<std::string_view> positions_{"a_position"};
  std::set<std::string_view> dependents_{"a_position", "a_texCoord", "a_uv0"};
  std::set<std::string_view> projected_{"gl_Position"};
  /// The variables and functions that carry a sine of the position.
  std::map<std::string_view, Token> waves_;
  std::optional<Token> wave_;
  std::string_view function_;
  /// Whether a statement of this function may be skipped or repeated.
  bool branches_ = false;
};

Magnitudes defaultMagnitudes(const Pass& pass, const Uniforms& uniforms) {
  Magnitudes magnitudes;
  for (const Value* property : eachProperty(pass.properties)) {
    const Value* value = property->find("value");
    if (value == nullptr) continue;
    const Result<PropertyTarget, Diagnostic> target = targetOf(*property, uniforms);
    if (!target) break;
    double& most = magnitudes[target->uniform->name.text];
    for (const float number : numbersOf(*value)) most = std::max<double>(most, std::abs(number));
  }
  return magnitudes;
}

}  // namespace

void checkSpriteSpace(const Pass& pass, const PassCode& code, bool gridIsStated, DiagnosticLog& log) {
  const Uniforms uniforms = uniformsOf(code);
  if (!isSpriteEffect(pass, code, uniforms)) return;
  const ShaderStage& vertex = code.stages[0];
  SpriteSpaceChecker checker(defaultMagnitudes(pass, uniforms), log);
  for (const Function& function : vertex.outline.functions)
    checker.read(function.name.text, function.body.of(vertex.tokens));
  if (const std::optional<Token> turn = turnAboutOrigin(vertex)) {
    log.add(rules::kShaderSpriteSpace,
            {turn->origin, "turn",
             "this turns the position about the world's origin, so the sprite swings around that point, and "
             "the wider the further away it is",
             "subtract the sprite's centre before the turn, and add it again afterwards"});
  }
  if (const std::optional<Token> wave = checker.wave(); wave && !gridIsStated) {
    log.add(rules::kShaderNeedsGrid,
            {wave->origin, "wave",
             "this wave runs through the vertices, but a simple sprite has only four, so it shears",
             "draw it with a grid mesh and add the line // fxgate: --grid 8, or move the wave to the "
             "fragment stage"});
  }
}

}  // namespace fx::shader
