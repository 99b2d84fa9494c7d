#include "kinds/shader/check/variants.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/fingerprint.h"
#include "base/rules/shader.h"
#include "kinds/shader/check/old_names.h"
#include "kinds/shader/check/varyings.h"
#include "kinds/shader/glsl/compiler.h"

namespace fx::shader {
namespace {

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

std::vector<Glsl> VariantChecker::versionsFor(const PassCode& code) const {
  if (assembler_.dialect() == Dialect::Creator2) return {Glsl::Es100};
  if (code.stages[0].kind == StageKind::Compute) return {Glsl::Es310, Glsl::Vulkan};
  return {Glsl::Es100, Glsl::Es300, Glsl::Vulkan};
}

std::vector<Fault> VariantChecker::compileOnce(std::span<const GlslText> texts) {
  std::uint64_t print = 0;
  for (const GlslText& text : texts) print = fingerprint(text.text, print);
  if (sound_.contains(print)) return {};
  for (const GlslText& text : texts) assembler_.budget.spend(kCompileCost * text.tokens.size());
  std::vector<Fault> failures = compile(texts);
  if (failures.empty()) sound_.insert(print);
  return failures;
}

std::vector<VariantChecker::RuledFault> VariantChecker::faultsOf(const PassCode& code, const Variant& variant,
                                                                 Glsl glsl) {
  std::vector<RuledFault> faults;
  const auto add = [&](const Rule& rule, std::vector<Fault> more) {
    for (Fault& fault : more) faults.push_back({&rule, std::move(fault)});
  };
  std::vector<Unit> units;
  for (const Stage& stage : code.stages) {
    Result<Unit, Fault> unit = preprocess(stage, variant, glsl, assembler_);
    if (!unit) {
      add(rules::kShaderCompile, {unit.error()});
      faults.back().fault.code = 2406;
      return faults;
    }
    if (assembler_.dialect() == Dialect::Creator3) add(rules::kShaderOldName, oldNameFaults(*unit));
    units.push_back(*std::move(unit));
  }
  if (units.size() == 2) add(rules::kShaderVarying, varyingFaults(units[0], units[1]));

  std::vector<GlslText> texts;
  texts.reserve(units.size());
  for (const Unit& unit : units) texts.push_back(lower(unit));
  std::vector<Fault> failures = compileOnce(texts);
  // A mismatch of varyings is already told in better words.
  if (!faults.empty()) std::erase_if(failures, [](const Fault& fault) { return fault.code == 2407; });
  add(rules::kShaderCompile, std::move(failures));
  return faults;
}

bool VariantChecker::checkEditorVariant(const PassCode& code, const Variant& variant) {
  for (const Glsl glsl : versionsFor(code)) {
    std::vector<RuledFault> faults = faultsOf(code, variant, glsl);
    for (auto& [rule, fault] : faults) {
      if (glsl != Glsl::Es100) {
        fault.message =
            fmt::format("as {}, which the editor does not try: {}", kGlslNames.of(glsl), fault.message);
        fault.code = 0;
      }
      if (assembler_.usesStandIns() && fault.help.empty() &&
          fault.message.find("undeclared") != std::string::npos) {
        fault.help = "if a chunk of the engine declares it, pass --engine DIR";
      }
      log_.add(*rule, std::move(fault));
    }
    if (!faults.empty()) return false;
  }
  return true;
}

bool VariantChecker::checkOtherVariant(const PassCode& code, const Variant& variant,
                                       const std::string& description) {
  // The two families of GLSL differ enough to try both; Vulkan adds little that depends on a switch.
  for (const Glsl glsl : versionsFor(code)) {
    if (glsl == Glsl::Vulkan) continue;
    std::vector<RuledFault> faults = faultsOf(code, variant, glsl);
    if (faults.empty()) continue;
    Fault& fault = faults[0].fault;
    const std::string version = glsl == Glsl::Es100 ? "" : fmt::format(", as {}", kGlslNames.of(glsl));
    fault.message = fmt::format("{}{}: {}", description, version, fault.message);
    if (fault.message.find("undeclared") != std::string::npos)
      fault.help = "put it under the same #if as its declaration";
    fault.code = 0;
    log_.add(rules::kShaderVariant, std::move(fault));
    return false;
  }
  return true;
}

void VariantChecker::checkPass(const Pass& pass, const PassCode& code) {
  std::string identity;
  for (const std::string_view stage : kStageKeys.all) {
    if (const Value* name = pass.node->find(stage)) identity += name->text + '\n';
  }
  for (const auto& [name, value] : withEmbeddedMacros(defaultVariant(code.switches), pass))
    identity += value + '\n';
  if (!checked_.insert(identity).second) return;

  const Variant editor = editorVariant(code.switches);
  if (!checkEditorVariant(code, editor)) return;
  const Variant base = withEmbeddedMacros(editor, pass);
  std::size_t tokens = 1;
  for (const Stage& stage : code.stages) tokens += stage.tokens.size();
  std::size_t left = std::min(kMostVariants, kVariantTokens / tokens);
  bool sound = true;
  for (const Switch& each : code.switches) {
    // The engine's numbered modes go with certain devices and pipelines only.
    if (!each.own || (isEngineName(each.name) && each.values.size() > 2)) continue;
    for (const std::string& value : each.values) {
      if (value == each.editorValue || left == 0) continue;
      Variant variant = base;
      variant[each.name] = value;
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
