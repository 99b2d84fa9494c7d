#include "kinds/shader/glsl/assembler.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "base/number.h"
#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/shader/diagnostics.h"
#include "kinds/shader/glsl/macros.h"

namespace fx::shader {
namespace {

constexpr std::size_t kMostSwitches = 512;
/// Each value is a variant to compile, so only the first few of a range are kept.
constexpr std::int64_t kMostRangeValues = 8;

/// Adds the names that a stage tests in `#if` or describes in a pragma, and reports those that the editor
/// would misread. With `plainPragma`, `#pragma define` is the describing one. Throws `OverLimit`.
class SwitchCollector {
 public:
  SwitchCollector(std::vector<Switch>& switches, DiagnosticLog& log) : switches_(switches), log_(log) {}

  void collect(TokenView tokens, bool plainPragma) {
    const std::vector<TokenView> directives = directivesOf(tokens);
    for (const TokenView directive : directives) {
      if (tokenAt(directive, 0) == "define") defined_.insert(tokenAt(directive, 1).text);
    }
    for (const TokenView directive : directives) {
      const std::string_view word = tokenAt(directive, 0).text;
      if (word == "if" || word == "elif") readCondition(directive.subspan(1));
      if (word == "pragma" && directive.size() > 1) readPragma(directive.subspan(1), plainPragma);
    }
    for (const Token& name : hidden_) reportHidden(name);
    for (const TokenView directive : directives) {
      if (directive.size() == 2 && directive[0] == "ifdef") reportAlwaysDefined(directive[1]);
    }
  }

 private:
  Switch* find(std::string_view name) {
    const auto found =
        std::find_if(switches_.begin(), switches_.end(), [&](const Switch& s) { return s.name == name; });
    return found == switches_.end() ? nullptr : &*found;
  }

  Switch& enter(const Token& name) {
    Switch* known = find(name.text);
    if (known == nullptr) {
      if (switches_.size() == kMostSwitches) {
        throw OverLimit(name.origin.span, fmt::format("a pass has over {} switches", kMostSwitches));
      }
      known = &switches_.emplace_back(Switch{std::string(name.text)});
    }
    known->own = known->own || name.origin.chunk == nullptr;
    return *known;
  }

  void warn(const Token& at, std::string message, int code, std::string help = {}) {
    log_.add(rules::kShaderMacro,
             {at.origin, std::string(at.text), std::move(message), std::move(help), code});
  }

  /// The editor splits a condition at its spaces, and takes the first name of each piece.
  void readCondition(TokenView condition) {
    bool pieceHasName = false;
    std::string_view last;
    for (std::size_t i = 0; i < condition.size(); ++i) {
      const Token& token = condition[i];
      if (token.spaced) pieceHasName = false;
      // A switch that is compared with something is a number from 0 to 3, unless a pragma says otherwise.
      Switch* compared = isOneOf(token.text, {"<", ">", "<=", ">=", "=="}) ? find(last) : nullptr;
      if (compared != nullptr && !compared->described && token.spaced && tokenAt(condition, i + 1).spaced) {
        compared->values = {"0", "1", "2", "3"};
        compared->editorValue = "0";
      }
      if (!token.isWord()) continue;
      const bool hidden = std::exchange(pieceHasName, true);
      last = token.text;
      if (isOneOf(last, {"defined", "VULKAN"}) || last.starts_with("GL_") || last.starts_with("__") ||
          defined_.contains(last)) {
        continue;
      }
      if (!hidden) {
        enter(token);
      } else if (tokenAt(condition, i - 2) != "defined") {
        hidden_.push_back(token);
      }
    }
  }

  void readPragma(TokenView pragma, bool plainPragma) {
    const bool meta = pragma.size() > 2 && pragma[1] == "-" && pragma[2] == "meta";
    if (pragma[0] == "define" && (meta || plainPragma)) {
      const TokenView rest = pragma.subspan(meta ? 3 : 1);
      if (rest.empty()) return warn(pragma[0], "the pragma names no switch", 2101);
      if (rest[0].isWord() && !defined_.contains(rest[0].text)) describe(enter(rest[0]), rest.subspan(1));
    } else if (pragma[0] == "warning") {
      warn(pragma[0], spell(pragma), 2107);
    } else if (pragma[0] == "error") {
      log_.add(rules::kShaderCompile, {pragma[0].origin, "error", spell(pragma), "", 2108});
    }
  }

  void describe(Switch& target, TokenView labels) {
    for (std::size_t i = 0; i + 1 < labels.size(); ++i) {
      if (labels[i + 1] != "(") continue;
      const std::size_t close = closingBracket(labels, i + 1);
      applyLabel(target, labels[i], labels.subspan(i + 2, close - i - 2));
      i = close;
    }
  }

  void applyLabel(Switch& target, const Token& label, TokenView argument) {
    std::vector<std::string> list;
    if (argument.size() > 2 && argument.front() == "[" && argument.back() == "]") {
      for (const TokenView element : splitAtCommas(argument.subspan(1, argument.size() - 2))) {
        list.push_back(spell(element));
        std::erase_if(list.back(), [](char c) { return c == '\'' || c == '"'; });
      }
    }
    if (label == "range") {
      const auto low = list.size() == 2 ? parseInteger(list[0]) : std::nullopt;
      const auto high = list.size() == 2 ? parseInteger(list[1]) : std::nullopt;
      if (!low || !high || *low > *high || *high > INT32_MAX)
        return warn(label, "a range is two whole numbers", 2103, "write range([0, 3])");
      list.clear();
      for (std::int64_t n = *low; n <= *high && n < *low + kMostRangeValues; ++n)
        list.push_back(std::to_string(n));
    } else if (label == "options") {
      if (list.empty()) return warn(label, "options are a list", 2104, "write options([a, b])");
    } else if (label == "default") {
      const std::string value = spell(argument);
      list = value == "true"    ? std::vector<std::string>{"1", "0"}
             : value == "false" ? std::vector<std::string>{"0", "1"}
                                : std::vector{value};
    } else {
      if (label != "editor")
        warn(label, fmt::format("a switch has no {}", label.text), 2105,
             "use range, options, default or editor");
      return;
    }
    target.editorValue = list[0];
    target.values = std::move(list);
    target.described = true;
  }

  /// In `A||B` the editor sees only A. That is harmless if it meets B elsewhere.
  void reportHidden(const Token& name) {
    if (find(name.text) != nullptr) return;
    if (name.origin.chunk == nullptr) {
      warn(name, fmt::format("the editor does not see the switch {}, so no material can set it", name.text),
           0, "put spaces around the operators of the condition");
    }
  }

  /// The engine defines every switch, so `#ifdef` is true even when it is off.
  void reportAlwaysDefined(const Token& name) {
    if (name.origin.chunk != nullptr || find(name.text) == nullptr) return;
    warn(name, fmt::format("the switch {} is always defined, as 0 when it is off", name.text), 0,
         "write #if in place of #ifdef");
  }

  std::vector<Switch>& switches_;
  DiagnosticLog& log_;
  std::unordered_set<std::string_view> defined_;
  Tokens hidden_;
};

/// The `main` that the editor adds for `vert: PROGRAM:FUNCTION`.
std::string mainFor(StageKind kind, std::string_view entry) {
  if (kind == StageKind::Vertex) return fmt::format("void main() {{ gl_Position = {}(); }}", entry);
  if (kind == StageKind::Compute) return fmt::format("void main() {{ {}(); }}", entry);
  return fmt::format("layout(location = 0) out vec4 cc_FragColor; void main() {{ cc_FragColor = {}(); }}",
                     entry);
}

/// Declares the attachments of `#pragma subpassColor out NAME`, and reads zero from those that come in, as
/// the editor does for a device without input attachments.
Tokens withSubpasses(Tokens tokens, TextPool& pool) {
  std::unordered_map<std::string_view, std::string_view> types;
  std::string outputs;
  int location = 0;
  for (const TokenView directive : directivesOf(tokens)) {
    if (directive.size() < 4 || directive[0] != "pragma" || directive[1].text.find("subpass") > 1) continue;
    const std::string_view type = directive[1].text[0] == 'i'   ? "ivec4"
                                  : directive[1].text[0] == 'u' ? "uvec4"
                                                                : "vec4";
    types[directive.back().text] = type;
    if (directive[2] == "in") continue;
    outputs += fmt::format("layout(location = {}) out highp {} {};", location++, type, directive.back().text);
  }
  if (types.empty()) return tokens;
  Tokens result = tokenizeAt(pool.emplace_back(std::move(outputs)), {});
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    result.push_back(tokens[i]);
    const auto type = types.find(tokenAt(tokens, i + 2).text);
    if (tokens[i] != "subpassLoad" || type == types.end()) continue;
    result.back().text = type->second;
    tokens[i + 2] = {"0", Token::Kind::Number, false, tokens[i].origin};
  }
  return result;
}

/// The editor removes these before it compiles, so an error in one must not be reported. Calls are matched by
/// name, so overloads stay or go together.
Tokens withoutUncalledFunctions(const Tokens& tokens, const Outline& outline) {
  std::unordered_map<std::string_view, std::vector<const Function*>> uncalled;
  for (const Function& function : outline.functions) uncalled[function.name.text].push_back(&function);
  for (std::vector<std::string_view> names{"main"}; !names.empty();) {
    const auto called = uncalled.extract(names.back());
    names.pop_back();
    if (called.empty()) continue;
    for (const Function* function : called.mapped()) {
      for (const Token& token : function->body.of(tokens)) {
        if (token.isWord() && uncalled.contains(token.text)) names.push_back(token.text);
      }
    }
  }
  Tokens kept;
  std::size_t from = 0;
  const auto keepUpTo = [&](std::size_t end) {
    const TokenView part = TokenRange{from, end}.of(tokens);
    kept.insert(kept.end(), part.begin(), part.end());
  };
  for (const Function& function : outline.functions) {
    if (!uncalled.contains(function.name.text)) continue;
    keepUpTo(function.extent.begin);
    from = function.extent.end;
  }
  keepUpTo(tokens.size());
  return kept;
}

/// A function with an open brace hides all that follow it.
std::optional<Diagnostic> checkEntry(const Tokens& tokens, std::string_view entry, const Value& name) {
  std::vector<std::string_view> names;
  for (const Function& function : outlineOf(tokens).functions) {
    if (function.body.end == tokens.size()) {
      return Diagnostic{function.name.origin, std::string(function.name.text),
                        fmt::format("the function {} is never closed", function.name.text), "a } is missing",
                        2403};
    }
    names.push_back(function.name.text);
  }
  if (isOneOf(entry, names)) return std::nullopt;
  const std::string program = name.text.substr(0, name.text.find(':'));
  return Diagnostic{
      {name.span},
      name.text,
      fmt::format("the program {} has no function {}", inQuotes(program), inQuotes(entry)),
      spellingHelp(entry, names,
                   names.empty() ? "" : fmt::format("did you mean {}:{}?", program, names.back())),
      2403};
}

}  // namespace

Variant editorVariant(const std::vector<Switch>& switches) {
  Variant variant;
  for (const Switch& each : switches) variant[each.name] = each.editorValue;
  return variant;
}

Variant defaultVariant(const std::vector<Switch>& switches) {
  Variant variant;
  for (const Switch& each : switches) variant[each.name] = each.values[0];
  return variant;
}

Variant withEmbeddedMacros(Variant variant, const Pass& pass) {
  if (const Value* macros = pass.node->find("embeddedMacros"); macros != nullptr && macros->isObject()) {
    for (const Value& macro : macros->children) {
      const auto known = variant.find(macro.key);
      if (known != variant.end()) known->second = switchText(macro);
    }
  }
  return variant;
}

Variant spriteVariant(const Pass& pass, const PassCode& code, const Material* material, Dialect dialect) {
  Variant variant = defaultVariant(code.switches);
  for (auto& [name, value] : variant) {
    const Value* set = material != nullptr ? material->switchIn(pass, name) : nullptr;
    // More than one token would be code.
    if (set != nullptr && tokenize(set->text).size() == 1) value = switchText(*set);
  }
  if (material == nullptr || dialect == Dialect::Creator2) variant["USE_TEXTURE"] = "1";
  return withEmbeddedMacros(std::move(variant), pass);
}

Tokens Assembler::expandEditorMacros(const Tokens& tokens) {
  MacroTable macros(pool, budget);
  Tokens rest;
  rest.reserve(tokens.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const TokenView directive = tokens[i].kind == Token::Kind::Hash ? directiveAt(tokens, i) : TokenView();
    std::optional<Macro> macro = editorMacro(directive, includer_.expandsDefine());
    if (!macro) {
      rest.push_back(tokens[i]);
      continue;
    }
    i += directive.size() + 1;
    const Token name = macro->name;
    if (macro->takesArguments && std::count(macro->body.begin(), macro->body.end(), name.text) > 0) {
      log_.add(rules::kShaderMacro,
               {name.origin, std::string(name.text),
                fmt::format("the macro {} refers to itself, so it is not expanded", name.text), "", 2002});
    } else if (!macro->takesArguments || macros.find(name.text) == nullptr) {
      // These hold for the whole stage: the last value of a constant, the first body of a function.
      macros.define(std::move(*macro));
    }
  }
  Tokens expanded;
  expanded.reserve(rest.size());
  macros.expand(rest, expanded);
  for (Diagnostic& diagnostic : macros.diagnostics) {
    diagnostic.code = 2005;
    log_.add(rules::kShaderMacro, std::move(diagnostic));
  }
  return expanded;
}

void Assembler::reportWithdrawnNames(const Tokens& tokens) {
  for (const auto& [name, advice] : includer_.engine().withdrawnNames) {
    const auto use = std::find(tokens.begin(), tokens.end(), std::string_view(name));
    if (use == tokens.end()) continue;
    log_.add(rules::kShaderInclude,
             {use->origin, name, fmt::format("the engine has withdrawn {}", name), advice, 2004});
  }
}

std::optional<ShaderStage> Assembler::assembleStage(StageKind kind, const Value& name) {
  // Without `:FUNCTION`, the author wrote `main`.
  const std::size_t colon = name.text.find(':');
  const std::string entry = colon == std::string::npos ? "main" : name.text.substr(colon + 1);
  const std::size_t errors = log_.errorCount();
  Tokens tokens = includer_.expand(std::string_view(name.text).substr(0, colon), name.span);
  budget.spend(4 * tokens.size());
  reportWithdrawnNames(tokens);
  if (log_.errorCount() > errors) return std::nullopt;

  tokens = expandEditorMacros(withSubpasses(std::move(tokens), pool));
  if (std::optional<Diagnostic> diagnostic = checkEntry(tokens, entry, name)) {
    log_.add(rules::kShaderEntry, std::move(*diagnostic));
    return std::nullopt;
  }
  if (entry != "main") {
    const Tokens main = tokenizeAt(pool.emplace_back(mainFor(kind, entry)), {name.span});
    tokens.insert(tokens.end(), main.begin(), main.end());
  }
  ShaderStage stage{kind, name.span, withoutUncalledFunctions(tokens, outlineOf(tokens))};
  stage.outline = outlineOf(stage.tokens);
  return stage;
}

std::optional<PassCode> Assembler::assemble(const Pass& pass) {
  PassCode code;
  bool complete = true;
  for (const StageKind kind : {StageKind::Vertex, StageKind::Fragment, StageKind::Compute}) {
    const Value* name = pass.node->find(kStageKeys.of(kind));
    if (name == nullptr) continue;
    std::optional<ShaderStage> stage = assembleStage(kind, *name);
    // The other stage is still assembled, so that one run reports both.
    complete = complete && stage;
    if (!stage) continue;
    SwitchCollector(code.switches, log_).collect(stage->tokens, includer_.expandsDefine());
    code.stages.push_back(std::move(*stage));
  }
  if (!complete) return std::nullopt;
  return code;
}

}  // namespace fx::shader
