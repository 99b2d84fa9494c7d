#include "kinds/shader/glsl/preprocess.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/limits.h"
#include "base/utf8.h"
#include "kinds/shader/glsl/macros.h"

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

  /// Precedence climbing. `matters` is false on the side of `&&` or `||` that cannot change the result, where
  /// neither an unknown name nor a division by zero is an error.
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
    // A name with GL_ is an extension that this device lacks.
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

/// What the engine defines for every shader, with the values of an ordinary device.
constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kDeviceMacros{{
    {"CC_DEVICE_SUPPORT_FLOAT_TEXTURE", "1"},
    {"CC_DEVICE_MAX_VERTEX_UNIFORM_VECTORS", "1024"},
    {"CC_DEVICE_MAX_FRAGMENT_UNIFORM_VECTORS", "1024"},
    {"CC_DEVICE_CAN_BENEFIT_FROM_INPUT_ATTACHMENT", "0"},
    {"CC_EFFECT_USED_VERTEX_UNIFORM_VECTORS", "128"},
    {"CC_EFFECT_USED_FRAGMENT_UNIFORM_VECTORS", "128"},
    {"CC_PLATFORM_ANDROID_AND_WEBGL", "0"},
    {"CC_ENABLE_WEBGL_HIGHP_STRUCT_VALUES", "0"},
    {"CC_JOINT_UNIFORM_CAPACITY", "30"},
}};

class Preprocessor {
 public:
  Preprocessor(const ShaderStage& stage, Glsl glsl, Assembler& assembler)
      : stage_(stage),
        pool_(assembler.pool),
        macros_(pool_, assembler.budget),
        unit_{stage.kind, glsl, stage.where} {}

  Result<TranslationUnit, Diagnostic> run(const Variant& variant) {
    predefine(variant);
    const TokenView tokens = stage_.tokens;
    for (std::size_t i = 0; i < tokens.size() && !failure_; ++i) {
      if (tokens[i].kind == Token::Kind::Hash) {
        const TokenView directive = directiveAt(tokens, i);
        if (!directive.empty()) obey(directive[0], directive.subspan(1));
        i += directive.size() + 1;
      } else if (isActive()) {
        waiting_.push_back(tokens[i]);
      }
    }
    flush();
    if (!open_.empty()) fail(open_.back().start, "this #if has no #endif");
    if (failure_) return *failure_;
    if (!macros_.diagnostics.empty()) return macros_.diagnostics[0];
    unit_.outline = outlineOf(unit_.tokens);
    return std::move(unit_);
  }

 private:
  struct Conditional {
    Token start;
    bool active = false;
    /// Whether no later arm may be taken.
    bool settled = false;
    bool hasElse = false;
  };

  bool isActive() const { return open_.empty() || open_.back().active; }

  void fail(const Token& at, std::string message) {
    if (!failure_) failure_ = Diagnostic{at.origin, std::string(at.text), std::move(message)};
  }

  void set(std::string_view name, std::string_view value) {
    macros_.define({.name = {name, Token::Kind::Word}, .body = tokenize(value)});
  }

  void predefine(const Variant& variant) {
    set("__VERSION__", pool_.emplace_back(std::to_string(versionNumber(unit_.glsl))));
    set("GL_FRAGMENT_PRECISION_HIGH", "1");
    set(unit_.glsl == Glsl::Vulkan ? "VULKAN" : "GL_ES", unit_.glsl == Glsl::Vulkan ? "100" : "1");
    // The engine's own attributes use these types.
    if (unit_.glsl == Glsl::Vulkan)
      unit_.extensions.emplace_back("GL_EXT_shader_explicit_arithmetic_types_int32");
    if (unit_.glsl == Glsl::Es100) {
      for (const std::string_view extension : {"GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod",
                                               "GL_EXT_frag_depth", "GL_EXT_draw_buffers"}) {
        set(extension, "1");
      }
    }
    for (const auto& [name, value] : variant) {
      // Tokens point into this text, and may outlive the variant.
      const std::string& text = pool_.emplace_back(name + value);
      set(std::string_view(text).substr(0, name.size()), std::string_view(text).substr(name.size()));
    }
    for (const auto& [name, value] : kDeviceMacros) set(name, value);
  }

  /// Code is held back until the table of macros changes, so that a call may have an `#if` between its
  /// brackets.
  void flush() {
    macros_.expand(waiting_, unit_.tokens);
    waiting_.clear();
  }

  void obey(const Token& word, TokenView rest) {
    if (isOneOf(word.text, {"if", "ifdef", "ifndef"})) {
      const bool reached = isActive();
      const bool taken =
          reached && (word == "if" ? holds(word, rest) : isDefined(tokenAt(rest, 0)) == (word == "ifdef"));
      open_.push_back({word, taken, taken || !reached});
    } else if (isOneOf(word.text, {"elif", "else", "endif"})) {
      nextArm(word, rest);
    } else if (isActive()) {
      obeyActive(word, rest);
    }
  }

  void nextArm(const Token& word, TokenView rest) {
    if (open_.empty()) return fail(word, fmt::format("this #{} has no #if", word.text));
    if (word == "endif") return open_.pop_back();
    Conditional& conditional = open_.back();
    if (conditional.hasElse) return fail(word, fmt::format("#{} follows #else", word.text));
    conditional.hasElse = word == "else";
    conditional.active = !conditional.settled && (conditional.hasElse || holds(word, rest));
    conditional.settled = conditional.settled || conditional.active;
  }

  void obeyActive(const Token& word, TokenView rest) {
    if (word == "define") {
      flush();
      define(word, rest);
    } else if (word == "undef") {
      flush();
      macros_.undefine(tokenAt(rest, 0).text);
    } else if (word == "extension") {
      if (tokenAt(rest, 2) != "disable") unit_.extensions.push_back(tokenAt(rest, 0).text);
    } else if (word == "error") {
      fail(word, "#error " + spell(rest));
    } else if (word == "version") {
      fail(word, "the engine writes the #version line itself");
    } else if (word == "pragma") {
      if (tokenAt(rest, 0) == "extension") requestExtension(rest);
    } else if (word != "line") {
      fail(word, fmt::format("there is no directive #{}", word.text));
    }
  }

  void define(const Token& word, TokenView definition) {
    std::optional<Macro> macro = parseMacro(definition);
    if (!macro) return fail(word, "this #define is malformed");
    if (std::any_of(macro->body.begin(), macro->body.end(),
                    [](const Token& t) { return t.kind == Token::Kind::Hash; })) {
      return fail(macro->name, "only #pragma define may hold directives");
    }
    const Macro* earlier = macros_.find(macro->name.text);
    if (earlier != nullptr && spell(earlier->body) != spell(macro->body)) {
      return fail(macro->name, fmt::format("the macro {} is defined again, differently", macro->name.text));
    }
    macros_.define(std::move(*macro));
  }

  /// `extension([NAME, CONDITION, LEVEL])`. The editor runs the condition as JavaScript. Here it is
  /// arithmetic, so that a file cannot run code.
  void requestExtension(TokenView pragma) {
    const std::size_t close = tokenAt(pragma, 2) == "[" ? closingBracket(pragma, 2) : 3;
    const auto parts =
        close < pragma.size() ? splitAtCommas(TokenRange{3, close}.of(pragma)) : std::vector<TokenView>();
    if (parts.size() < 2 || parts[0].size() != 1)
      return fail(pragma[0], "write extension([NAME, __VERSION__ < 300])");
    if (holds(pragma[0], parts[1])) unit_.extensions.push_back(parts[0][0].text);
  }

  bool isDefined(const Token& name) const { return macros_.find(name.text) != nullptr; }

  bool holds(const Token& word, TokenView condition) {
    // `defined` goes first, or its operand would be expanded.
    Tokens resolved;
    for (std::size_t i = 0; i < condition.size(); ++i) {
      if (condition[i].kind == Token::Kind::Break) continue;
      resolved.push_back(condition[i]);
      if (condition[i] != "defined") continue;
      const bool bracketed = tokenAt(condition, i + 1) == "(";
      resolved.back() = {isDefined(tokenAt(condition, i + (bracketed ? 2 : 1))) ? "1" : "0",
                         Token::Kind::Number};
      i += bracketed ? 3 : 1;
    }
    Tokens expanded;
    macros_.expand(resolved, expanded);
    const Result<std::int64_t> value = evaluateCondition(expanded, unit_.glsl == Glsl::Vulkan);
    if (!value) fail(word, "the condition cannot be worked out: " + value.error().message);
    return value && *value != 0;
  }

  const ShaderStage& stage_;
  TextPool& pool_;
  MacroTable macros_;
  TranslationUnit unit_;
  Tokens waiting_;
  std::vector<Conditional> open_;
  std::optional<Diagnostic> failure_;
};

}  // namespace

Result<std::int64_t> evaluateCondition(TokenView tokens, bool namesAreZero) {
  return ConditionParser(tokens, namesAreZero).parse();
}

int versionNumber(Glsl glsl) {
  constexpr std::array kNumbers{100, 300, 310, 460};
  return kNumbers[static_cast<std::size_t>(glsl)];
}

Result<TranslationUnit, Diagnostic> preprocess(const ShaderStage& stage, const Variant& variant, Glsl glsl,
                                               Assembler& assembler) {
  assembler.budget.spend(stage.tokens.size());
  return Preprocessor(stage, glsl, assembler).run(variant);
}

}  // namespace fx::shader
