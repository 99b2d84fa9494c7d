#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "base/fingerprint.h"
#include "base/rules/shader.h"
#include "kinds/shader/check/checks.h"
#include "kinds/shader/glsl/compiler.h"
#include "kinds/shader/glsl/preprocess.h"

namespace fx::shader {
namespace {

using WordSet = std::unordered_set<std::string_view>;

std::map<std::string_view, const Variable*> variablesOf(const TranslationUnit& unit,
                                                        std::string_view storage) {
  std::map<std::string_view, const Variable*> variables;
  for (const Declaration& declaration : unit.outline.declarations) {
    if (declaration.storage != storage && declaration.storage != "varying") continue;
    for (const Variable& variable : declaration.variables) variables[variable.name.text] = &variable;
  }
  return variables;
}

/// Takes a statement, of those of a function from the last to the first, into `dead`: the names whose value
/// nothing further down needs. Returns whether what it reads matters.
bool matters(TokenView statement, bool isConditional, WordSet& dead) {
  const auto isPunctuation = [](const Token& token) { return !token.isWord(); };
  const auto after = std::ranges::find_if(statement, isPunctuation);
  const auto sign = std::ranges::find_if(statement, [](const Token& token) {
    return isOneOf(token.text, {"=", "*=", "+=", "-=", "/=", "("});
  });
  const bool assigns = after != statement.begin() && sign != statement.end() && *sign != "(" &&
                       !isOneOf(statement.front().text, {"else", "do", "return"});
  if (assigns && dead.contains((after - 1)->text)) return false;
  const bool overwrites = assigns && *after == "=" && !isConditional;
  if (overwrites) dead.insert((after - 1)->text);
  for (const Token& token : TokenView(assigns ? after : statement.begin(), statement.end()))
    dead.erase(token.text);
  return true;
}

/// Whether `input` can reach what the stage puts out, but for `unread`. Ported files often overwrite the
/// value, or work out a colour from it that they then drop, which does no harm.
bool dependsOn(const TranslationUnit& unit, std::string_view input, const WordSet& unread = {}) {
  for (const Function& function : unit.outline.functions) {
    const TokenView body = function.body.of(unit.tokens);
    WordSet dead = unread;
    for (std::size_t i = 1; i < body.size(); ++i) {
      if (componentsOf(body[i - 1].text) > 0 && body[i].isWord()) dead.insert(body[i].text);
    }
    int depth = 0;
    for (std::size_t end = body.size(), begin = 0; end > 0; end = begin - (begin > 0 ? 1 : 0)) {
      for (begin = end; begin > 0 && !isOneOf(body[begin - 1].text, {";", "{", "}"});) --begin;
      const TokenView statement = body.subspan(begin, end - begin);
      if (matters(statement, depth > 0, dead) && std::ranges::count(statement, input, &Token::text) > 0)
        return true;
      if (begin > 0) depth += body[begin - 1] == "}" ? 1 : body[begin - 1] == "{" ? -1 : 0;
    }
  }
  return false;
}

/// The names of Creator 2 that a stage for Creator 3 declares. Attributes are matched by name, so `a_uv0`
/// compiles and is never filled. `last` is the last stage of its pass.
std::vector<Diagnostic> checkOldNames(const TranslationUnit& unit, const TranslationUnit& last) {
  const auto showsInPicture = [&](std::string_view attribute) {
    WordSet unread;
    for (const auto& [name, variable] : variablesOf(unit, "out")) {
      if (!dependsOn(last, name)) unread.insert(name);
    }
    return dependsOn(unit, attribute, unread);
  };
  std::vector<Diagnostic> diagnostics;
  for (const Declaration& declaration : unit.outline.declarations) {
    for (const Variable& variable : declaration.variables) {
      if (variable.name == "texture") {
        diagnostics.push_back(
            {variable.name.origin, "texture", "Creator 3 reserves the name texture",
             "for the sprite's picture, #include <builtin/internal/sprite-texture> and read cc_spriteTexture",
             2402});
      } else if (variable.name == "a_uv0" && unit.kind == StageKind::Vertex && showsInPicture("a_uv0")) {
        diagnostics.push_back(
            {variable.name.origin, "a_uv0",
             "Creator 3 never fills the attribute a_uv0, so the sprite shows one flat colour",
             "call it a_texCoord"});
      }
    }
  }
  return diagnostics;
}

/// The token after the swizzles and indices that follow the name at `at`.
std::string_view afterSelectors(TokenView body, std::size_t at) {
  std::size_t next = at + 1;
  while (isOneOf(tokenAt(body, next).text, {".", "["}))
    next = body[next] == "." ? next + 2 : closingBracket(body, next) + 1;
  return tokenAt(body, next).text;
}

/// Adds the globals that are assigned, or handed whole to one of `writers`, which may assign them.
void addWrittenWords(TokenView body, const WordSet& writers, WordSet& words) {
  std::vector<std::string_view> callees;
  // The locals of each open brace, and all of them together.
  std::vector<std::vector<std::string_view>> scopes(1);
  WordSet locals;
  for (std::size_t i = 0; i < body.size(); ++i) {
    const std::string_view word = body[i].text;
    const std::string_view before = tokenAt(body, i - 1).text;
    if (word == "(") callees.push_back(before);
    if (word == ")" && !callees.empty()) callees.pop_back();
    if (word == "{") scopes.emplace_back();
    if (word == "}" && scopes.size() > 1) {
      for (const std::string_view local : scopes.back()) locals.erase(local);
      scopes.pop_back();
    }
    if (!body[i].isWord() || before == "." || locals.contains(word)) continue;
    if (componentsOf(before) > 0) {
      locals.insert(word);
      scopes.back().push_back(word);
      continue;
    }
    const std::string_view after = afterSelectors(body, i);
    const bool handed = isOneOf(before, {"(", ","}) && isOneOf(after, {")", ","}) && !callees.empty() &&
                        writers.contains(callees.back());
    if (after == "=" || handed) words.insert(word);
  }
}

WordSet writtenWords(const TranslationUnit& unit) {
  WordSet writers{"modf"};
  for (const Function& function : unit.outline.functions) writers.insert(function.name.text);
  WordSet words;
  for (const Function& function : unit.outline.functions)
    addWrittenWords(function.body.of(unit.tokens), writers, words);
  return words;
}

/// What the fragment stage reads, but the vertex stage does not declare, declares otherwise or never writes.
/// glslang lets the first pass in ES 1.00, and the last is no error to a compiler.
std::vector<Diagnostic> checkVaryings(const TranslationUnit& vertex, const TranslationUnit& fragment) {
  const auto outputs = variablesOf(vertex, "out");
  const WordSet read = wordsInFunctions(fragment);
  const WordSet written = writtenWords(vertex);
  std::vector<Diagnostic> diagnostics;
  for (const auto& [name, input] : variablesOf(fragment, "in")) {
    const auto output = outputs.find(name);
    Diagnostic diagnostic{input->name.origin, std::string(name)};
    if (output != outputs.end() && output->second->type != input->type) {
      diagnostic.message = fmt::format("{} is a {} here, but a {} in the vertex stage", name, input->type,
                                       output->second->type);
      diagnostic.code = 2407;
    } else if (!read.contains(name) || (output != outputs.end() && written.contains(name))) {
      continue;
    } else if (output == outputs.end()) {
      std::vector<std::string_view> names;
      names.reserve(outputs.size());
      for (const auto& [known, variable] : outputs) names.push_back(known);
      diagnostic.message = fmt::format("the vertex stage has no output {}", name);
      diagnostic.help = spellingHelp(
          name, names, fmt::format("declare out {} {}; there, and assign it", input->type, name));
      diagnostic.code = 2407;
    } else {
      if (output->second->name.origin.chunk == nullptr) diagnostic.origin = output->second->name.origin;
      diagnostic.message =
          fmt::format("the vertex stage never writes {}, which the fragment stage reads", name);
      diagnostic.help = "assign it; until then its value differs from one device to the next";
    }
    diagnostics.push_back(std::move(diagnostic));
    if (diagnostics.size() == Reporter::kMostPerRule) break;
  }
  return diagnostics;
}

/// A pass gets as many other variants as fit into this many tokens: all for a sprite effect, a few for a lit
/// surface.
constexpr std::size_t kVariantTokens = 100'000;
constexpr std::size_t kMostVariants = 64;
/// What glslang spends on a token, next to the preprocessor.
constexpr std::size_t kCompileCost = 8;

std::string settingOf(const Switch& each, const std::string& value) {
  const bool flag = each.values.size() == 2 && isOneOf(value, {"0", "1"});
  return flag ? fmt::format("with {} {}", each.name, value == "0" ? "off" : "on")
              : fmt::format("with {} = {}", each.name, value);
}

}  // namespace

WordSet wordsInFunctions(const TranslationUnit& unit) {
  WordSet words;
  for (const Function& function : unit.outline.functions) {
    const TokenView body = function.body.of(unit.tokens);
    WordSet locals;
    for (std::size_t i = 0; i < body.size(); ++i) {
      if (!body[i].isWord() || tokenAt(body, i - 1) == ".") continue;
      if (componentsOf(tokenAt(body, i - 1).text) > 0) locals.insert(body[i].text);
      if (!locals.contains(body[i].text)) words.insert(body[i].text);
    }
  }
  return words;
}

/// Creator 2's web renderer uses only ES 1.00, and its usual sampler `texture` is a function in later
/// versions. Compute stages begin with ES 3.10.
std::vector<Glsl> VariantChecker::versionsFor(const PassCode& code) const {
  if (assembler_.dialect() == Dialect::Creator2) return {Glsl::Es100};
  if (code.stages[0].kind == StageKind::Compute) return {Glsl::Es310, Glsl::Vulkan};
  return {Glsl::Es100, Glsl::Es300, Glsl::Vulkan};
}

/// A switch often changes nothing in the code that is left. Only successes are remembered, since a failure
/// needs the origins of its own tokens.
std::vector<Diagnostic> VariantChecker::compileOnce(std::span<const GlslText> texts) {
  std::uint64_t print = 0;
  for (const GlslText& text : texts) print = fingerprint(text.text, print);
  if (compiled_.contains(print)) return {};
  for (const GlslText& text : texts) assembler_.budget.spend(kCompileCost * text.tokens.size());
  std::vector<Diagnostic> failures = compile(texts);
  if (failures.empty()) compiled_.insert(print);
  return failures;
}

std::vector<VariantChecker::RuleDiagnostic> VariantChecker::diagnose(const PassCode& code,
                                                                     const Variant& variant, Glsl glsl) {
  std::vector<RuleDiagnostic> diagnostics;
  const auto add = [&](const Rule& rule, std::vector<Diagnostic> more) {
    for (Diagnostic& diagnostic : more) diagnostics.push_back({&rule, std::move(diagnostic)});
  };
  std::vector<TranslationUnit> units;
  for (const ShaderStage& stage : code.stages) {
    Result<TranslationUnit, Diagnostic> unit = preprocess(stage, variant, glsl, assembler_);
    if (!unit) {
      add(rules::kShaderCompile, {unit.error()});
      diagnostics.back().diagnostic.code = 2406;
      return diagnostics;
    }
    units.push_back(*std::move(unit));
  }
  for (const TranslationUnit& unit : units) {
    if (assembler_.dialect() == Dialect::Creator3)
      add(rules::kShaderOldName, checkOldNames(unit, units.back()));
  }
  if (units.size() == 2) add(rules::kShaderVarying, checkVaryings(units[0], units[1]));

  std::vector<GlslText> texts;
  texts.reserve(units.size());
  for (const TranslationUnit& unit : units) texts.push_back(lower(unit));
  std::vector<Diagnostic> failures = compileOnce(texts);
  // A mismatch of varyings is already told in better words.
  if (!diagnostics.empty())
    std::erase_if(failures, [](const Diagnostic& diagnostic) { return diagnostic.code == 2407; });
  add(rules::kShaderCompile, std::move(failures));
  return diagnostics;
}

bool VariantChecker::checkEditorVariant(const PassCode& code, const Variant& variant, const Variants& used) {
  for (const Glsl glsl : versionsFor(code)) {
    std::vector<RuleDiagnostic> diagnostics = diagnose(code, variant, glsl);
    if (glsl != Glsl::Es100 && !diagnostics.empty() && !materials_.empty()) {
      // The editor does not try this version, so only what a material meets in it counts.
      diagnostics.clear();
      for (auto each = used.begin(); each != used.end() && diagnostics.empty(); ++each) {
        if (diagnose(code, each->first, Glsl::Es100).empty()) diagnostics = diagnose(code, each->first, glsl);
      }
    }
    for (auto& [rule, diagnostic] : diagnostics) {
      if (glsl != Glsl::Es100) {
        diagnostic.message =
            fmt::format("as {}, which the editor does not try: {}", kGlslNames.of(glsl), diagnostic.message);
        diagnostic.code = 0;
      }
      if (assembler_.usesStandIns() && diagnostic.help.empty() &&
          diagnostic.message.find("undeclared") != std::string::npos) {
        diagnostic.help = "if a chunk of the engine declares it, pass --engine DIR";
      }
      log_.add(*rule, std::move(diagnostic));
    }
    // The later versions would mostly repeat it.
    if (!diagnostics.empty()) return false;
  }
  return true;
}

bool VariantChecker::checkOtherVariant(const PassCode& code, const Variant& variant,
                                       const std::string& description) {
  // The two families of GLSL differ enough to try both; Vulkan adds little that depends on a switch.
  for (const Glsl glsl : versionsFor(code)) {
    if (glsl == Glsl::Vulkan) continue;
    std::vector<RuleDiagnostic> diagnostics = diagnose(code, variant, glsl);
    if (diagnostics.empty()) continue;
    Diagnostic& diagnostic = diagnostics[0].diagnostic;
    const std::string version = glsl == Glsl::Es100 ? "" : fmt::format(", as {}", kGlslNames.of(glsl));
    diagnostic.message = fmt::format("{}{}: {}", description, version, diagnostic.message);
    if (diagnostic.message.find("undeclared") != std::string::npos)
      diagnostic.help = "put it under the same #if as its declaration";
    diagnostic.code = 0;
    log_.add(rules::kShaderVariant, std::move(diagnostic));
    return false;
  }
  return true;
}

VariantChecker::Variants VariantChecker::variantsInUse(const Pass& pass, const PassCode& code) const {
  Variants used;
  for (const Material& material : materials_) {
    if (!material.draws(pass) || used.size() == kMostVariants) continue;
    used.try_emplace(spriteVariant(pass, code, &material, assembler_.dialect()),
                     fmt::format("with the switches of {}", material.name));
  }
  return used;
}

/// Creator 2 imports a shader that fails with all its switches on. There any variant that works will do.
Variant VariantChecker::variantToCompile(const Pass& pass, const PassCode& code, const Variants& used) {
  std::vector<Variant> variants{editorVariant(code.switches)};
  if (assembler_.dialect() != Dialect::Creator2) return variants[0];
  for (const auto& [variant, description] : used) variants.push_back(variant);
  if (used.empty()) variants.push_back(spriteVariant(pass, code, nullptr, Dialect::Creator2));
  const auto sound = std::ranges::find_if(
      variants, [&](const Variant& variant) { return diagnose(code, variant, Glsl::Es100).empty(); });
  return sound != variants.end() ? *sound : variants[0];
}

void VariantChecker::checkPass(const Pass& pass, const PassCode& code) {
  // Techniques often differ only in their render state, and then compile alike.
  std::string identity;
  for (const std::string_view stage : kStageKeys.all) {
    if (const Value* name = pass.node->find(stage)) identity += name->text + '\n';
  }
  const Variants used = variantsInUse(pass, code);
  const Variant sprite = spriteVariant(pass, code, nullptr, assembler_.dialect());
  for (const auto& [name, value] : withEmbeddedMacros(defaultVariant(code.switches), pass))
    identity += value + '\n';
  for (const auto& [variant, description] : used) {
    for (const auto& [name, value] : variant) identity += value + '\n';
  }
  if (!checked_.insert(identity).second) return;

  const Variant base = variantToCompile(pass, code, used);
  if (!checkEditorVariant(code, base, used)) return;
  for (const auto& [variant, description] : used) {
    if (checkOtherVariant(code, variant, description))
      checkDeviceLimits(code, variant, description, assembler_, log_);
  }
  if (!materials_.empty()) return;
  checkEachSwitch(pass, code, withEmbeddedMacros(base, pass));
  checkDeviceLimits(code, sprite, "", assembler_, log_);
  Variant fullest = sprite;
  for (const Switch& each : code.switches) {
    if (each.own && !isEngineName(each.name)) fullest[each.name] = each.editorValue;
  }
  if (fullest != sprite)
    checkDeviceLimits(code, withEmbeddedMacros(fullest, pass), "with all its switches on", assembler_, log_);
}

void VariantChecker::checkEachSwitch(const Pass& pass, const PassCode& code, const Variant& base) {
  std::size_t tokens = 1;
  for (const ShaderStage& stage : code.stages) tokens += stage.tokens.size();
  std::size_t left = std::min(kMostVariants, kVariantTokens / tokens);
  bool sound = true;
  for (const Switch& each : code.switches) {
    // The engine's numbered modes go with certain devices and pipelines only.
    if (!each.own || (isEngineName(each.name) && each.values.size() > 2)) continue;
    for (const std::string& value : each.values) {
      if (value == base.at(each.name) || left == 0) continue;
      Variant variant = base;
      variant[each.name] = value;
      // The pass fixes this switch, so no material has that variant.
      if (withEmbeddedMacros(variant, pass) != variant) continue;
      --left;
      sound = checkOtherVariant(code, variant, settingOf(each, value)) && sound;
    }
  }
  if (sound)
    checkOtherVariant(code, withEmbeddedMacros(defaultVariant(code.switches), pass),
                      "with the switches of a new material");
}

}  // namespace fx::shader
