#include "kinds/shader/glsl/stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/shader/glsl/macros.h"

namespace fx::shader {
namespace {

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
    tokens[i + 2] = {"0", Token::Kind::Number, false, tokens[i].place};
  }
  return result;
}

/// Overloads stay or go together.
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
    const TokenView part = Extent{from, end}.of(tokens);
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
std::optional<Fault> entryFault(const Tokens& tokens, std::string_view entry, const Value& name) {
  std::vector<std::string_view> names;
  for (const Function& function : outlineOf(tokens).functions) {
    if (function.body.end == tokens.size()) {
      return Fault{function.name.place, std::string(function.name.text),
                   fmt::format("the function {} is never closed", function.name.text), "a } is missing",
                   2403};
    }
    names.push_back(function.name.text);
  }
  if (std::find(names.begin(), names.end(), entry) != names.end()) return std::nullopt;
  const std::string program = name.text.substr(0, name.text.find(':'));
  return Fault{{name.span},
               name.text,
               fmt::format("the program {} has no function {}", inQuotes(program), inQuotes(entry)),
               spellingHelp(entry, names,
                            names.empty() ? "" : fmt::format("did you mean {}:{}?", program, names.back())),
               2403};
}

}  // namespace

Variant withEmbeddedMacros(Variant variant, const Pass& pass) {
  if (const Value* macros = pass.node->find("embeddedMacros"); macros != nullptr && macros->isObject()) {
    for (const Value& macro : macros->children) {
      const auto known = variant.find(macro.key);
      if (known != variant.end())
        known->second = macro.text == "true" ? "1" : macro.text == "false" ? "0" : macro.text;
    }
  }
  return variant;
}

Tokens Assembler::expandEditorMacros(const Tokens& tokens) {
  MacroTable macros(pool, budget);
  Tokens rest;
  rest.reserve(tokens.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const TokenView directive = tokens[i].kind == Token::Kind::Hash ? directiveAt(tokens, i) : TokenView();
    std::optional<Macro> macro = editorMacro(directive, includer_.engine().expandsDefine());
    if (!macro) {
      rest.push_back(tokens[i]);
      continue;
    }
    i += directive.size() + 1;
    const Token name = macro->name;
    if (macro->takesArguments && std::count(macro->body.begin(), macro->body.end(), name.text) > 0) {
      log_.add(rules::kShaderMacro,
               {name.place, std::string(name.text),
                fmt::format("the macro {} refers to itself, so it is not expanded", name.text), "", 2002});
    } else if (!macro->takesArguments || macros.find(name.text) == nullptr) {
      // These hold for the whole stage: the last value of a constant, the first body of a function.
      macros.define(std::move(*macro));
    }
  }
  Tokens expanded;
  expanded.reserve(rest.size());
  macros.expand(rest, expanded);
  for (Fault& fault : macros.faults) {
    fault.code = 2005;
    log_.add(rules::kShaderMacro, std::move(fault));
  }
  return expanded;
}

void Assembler::reportWithdrawnNames(const Tokens& tokens) {
  for (const auto& [name, advice] : includer_.engine().withdrawnNames) {
    const auto use = std::find(tokens.begin(), tokens.end(), std::string_view(name));
    if (use == tokens.end()) continue;
    log_.add(rules::kShaderInclude,
             {use->place, name, fmt::format("the engine has withdrawn {}", name), advice, 2004});
  }
}

std::optional<Stage> Assembler::assembleStage(StageKind kind, const Value& name) {
  const std::size_t colon = name.text.find(':');
  const std::string entry = colon == std::string::npos ? "main" : name.text.substr(colon + 1);
  const std::size_t errors = log_.errorCount();
  Tokens tokens = includer_.expand(std::string_view(name.text).substr(0, colon), name.span);
  budget.spend(4 * tokens.size());
  reportWithdrawnNames(tokens);
  if (log_.errorCount() > errors) return std::nullopt;

  tokens = expandEditorMacros(withSubpasses(std::move(tokens), pool));
  if (std::optional<Fault> fault = entryFault(tokens, entry, name)) {
    log_.add(rules::kShaderEntry, std::move(*fault));
    return std::nullopt;
  }
  if (entry != "main") {
    const Tokens main = tokenizeAt(pool.emplace_back(mainFor(kind, entry)), {name.span});
    tokens.insert(tokens.end(), main.begin(), main.end());
  }
  Stage stage{kind, name.span, withoutUncalledFunctions(tokens, outlineOf(tokens))};
  stage.outline = outlineOf(stage.tokens);
  return stage;
}

std::optional<PassCode> Assembler::assemble(const Pass& pass) {
  PassCode code;
  bool complete = true;
  for (const StageKind kind : {StageKind::Vertex, StageKind::Fragment, StageKind::Compute}) {
    const Value* name = pass.node->find(kStageKeys.of(kind));
    if (name == nullptr) continue;
    std::optional<Stage> stage = assembleStage(kind, *name);
    complete = complete && stage;
    if (!stage) continue;
    collectSwitches(stage->tokens, includer_.engine().expandsDefine(), code.switches, log_);
    code.stages.push_back(std::move(*stage));
  }
  if (!complete) return std::nullopt;
  return code;
}

}  // namespace fx::shader
