#include "shader/check/sprite_space.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "base/number.h"
#include "base/rules/shader.h"
#include "shader/check/magnitude.h"
#include "shader/read/state_words.h"

namespace fx::shader {
namespace {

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

class SpriteSpaceChecker {
 public:
  SpriteSpaceChecker(Magnitudes magnitudes, Log& log) : magnitudes_(std::move(magnitudes)), log_(log) {}

  void read(TokenView body) {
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

  /// A sine of the position, if a vertex is moved.
  std::optional<Token> wave() const { return moved_ ? wave_ : std::nullopt; }

 private:
  static constexpr std::size_t kLongestStatement = 256;

  static bool holds(const std::set<std::string_view>& names, TokenView tokens) {
    return std::any_of(tokens.begin(), tokens.end(), [&](const Token& t) { return names.contains(t.text); });
  }

  void readStatement(TokenView statement) {
    for (std::size_t i = 0; i < statement.size(); ++i) {
      if (positions_.contains(statement[i].text)) checkHalf(statement, i);
      if (!wave_ && isOneOf(statement[i].text, {"sin", "cos"}) && tokenAt(statement, i + 1) == "(" &&
          holds(dependents_, Extent{i, closingBracket(statement, i + 1)}.of(statement))) {
        wave_ = statement[i];
      }
    }
    const auto sign = std::find_if(statement.begin(), statement.end(), [](const Token& t) {
      return isOneOf(t.text, {"=", "+=", "-=", "*=", "/="});
    });
    auto at = static_cast<std::size_t>(sign - statement.begin());
    if (at == 0 || at == statement.size()) return;
    const TokenView value = statement.subspan(at + 1);
    const bool whole = tokenAt(statement, at - 2) != "." || at < 3;
    assign(statement[whole ? at - 1 : at - 3], whole, sign->text, value);
  }

  void assign(const Token& target, bool whole, std::string_view sign, TokenView value) {
    const std::string_view name = target.text;
    if (holds(dependents_, value)) dependents_.insert(name);
    const bool projected = std::any_of(value.begin(), value.end(), [](const Token& t) {
      return t.text.find("Proj") != std::string_view::npos;
    });
    if (positions_.contains(name) && (sign == "+=" || sign == "-=")) {
      checkShift(target, value);
    } else if (projected) {
      positions_.erase(name);
    } else if (holds(positions_, value) && sign == "=") {
      readCopy(target, value);
    }
    magnitudes_[name] =
        whole && sign == "=" ? magnitudeOf(value, magnitudes_) : std::numeric_limits<double>::infinity();
  }

  /// `pos = vec4(a_position, 1)` names the position anew; `pos = a_position + shift` also moves it.
  void readCopy(const Token& target, TokenView value) {
    const bool plain = std::none_of(value.begin(), value.end(), [&](const Token& t) {
      return isOneOf(t.text, {"+", "-", "/"}) || (t == "*" && value[0] != "cc_matWorld") ||
             (t.isWord() && isOneOf(t.text, {"sin", "cos", "fract", "normalize", "length", "dot"}));
    });
    const std::size_t sign = tokenAt(value, 1) == "." ? 3 : 1;
    const bool shifted = positions_.contains(value[0].text) && tokenAt(value, sign) == "+";
    if (shifted && !isHalf(tokenAt(value, sign + 1))) checkShift(target, value.subspan(sign + 1));
    if (plain || (shifted && sign == 1)) positions_.insert(target.text);
  }

  void checkShift(const Token& target, TokenView shift) {
    moved_ = true;
    const double most = magnitudeOf(shift, magnitudes_);
    if (most <= 0 || !(most < 0.5)) return;
    log_.add(
        rules::kShaderSpriteSpace,
        {target.place, std::string(target.text),
         fmt::format(
             "with the default values this moves the vertex by at most {:.2g} pixels, which nobody can see",
             most),
         "a sprite's vertices are in pixels, not from -0.5 to 0.5: give the distance in pixels"});
  }

  /// Finds `position.y + 0.5`, and comparisons with a half.
  void checkHalf(TokenView statement, std::size_t at) {
    std::size_t next = tokenAt(statement, at + 1) == "." ? at + 3 : at + 1;
    if (!isOneOf(tokenAt(statement, next).text, {"+", "-", "<", ">", "<=", ">="})) return;
    next += tokenAt(statement, next + 1) == "-" ? 2 : 1;
    const bool rounds = tokenAt(statement, at - 2) == "floor";
    if (!isHalf(tokenAt(statement, next)) || tokenAt(statement, next + 1) == "*" || rounds ||
        isOneOf(tokenAt(statement, at - 1).text, {"*", "/"})) {
      return;
    }
    log_.add(rules::kShaderSpriteSpace, {statement[next].place, std::string(statement[at].text),
                                         "this treats the position as running from -0.5 to 0.5, but a "
                                         "sprite's vertices are pixels in the world",
                                         "use the texture coordinate for the place within the sprite"});
  }

  Magnitudes magnitudes_;
  Log& log_;
  /// The variables that hold the position before it is projected, and all that depend on the vertex.
  std::set<std::string_view> positions_{"a_position"};
  std::set<std::string_view> dependents_{"a_position", "a_texCoord", "a_uv0"};
  std::optional<Token> wave_;
  bool moved_ = false;
};

Magnitudes defaultMagnitudes(const Pass& pass, const Uniforms& uniforms) {
  Magnitudes magnitudes;
  for (const Value* property : eachProperty(pass.properties)) {
    const Value* value = property->find("value");
    if (value == nullptr) continue;
    const Result<PropertyTarget, Fault> target = targetOf(*property, uniforms);
    if (!target) break;
    double& most = magnitudes[target->uniform->name.text];
    for (const float number : numbersOf(*value)) most = std::max<double>(most, std::abs(number));
  }
  return magnitudes;
}

}  // namespace

void checkSpriteSpace(const Pass& pass, const PassCode& code, bool gridIsStated, Log& log) {
  const Uniforms uniforms = uniformsOf(code);
  if (!isSpriteEffect(pass, code, uniforms)) return;
  const Stage& vertex = code.stages[0];
  SpriteSpaceChecker checker(defaultMagnitudes(pass, uniforms), log);
  for (const Function& function : vertex.outline.functions) checker.read(function.body.of(vertex.tokens));
  if (const std::optional<Token> wave = checker.wave(); wave && !gridIsStated) {
    log.add(rules::kShaderNeedsGrid,
            {wave->place, "wave",
             "this wave runs through the vertices, but a simple sprite has only four, so it shears",
             "draw it with a grid mesh and add the line // fxgate: --grid 8, or move the wave to the "
             "fragment stage"});
  }
}

}  // namespace fx::shader
