#include "kinds/shader/check.h"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/shader/check/checks.h"
#include "kinds/shader/glsl/uniforms.h"
#include "kinds/shader/read/setup.h"

namespace fx::shader {
namespace {

/// Holds properties against uniforms, both ways. It lives across the passes, because they share programs: a
/// uniform is unused only if no pass reads it.
class PropertyChecker {
 public:
  PropertyChecker(const ShaderFile& file, std::span<const Material> materials, DiagnosticLog& log)
      : file_(file), materials_(materials), log_(log) {}

  void checkPass(const Pass& pass, const PassCode& code);

  /// After all passes: reports the file's own uniforms that none of them reads.
  void reportUnused();

 private:
  void checkValue(const Value& property, const PropertyTarget& target);
  void checkPassSwitch(const Pass& pass, const PassCode& code);

  const ShaderFile& file_;
  std::span<const Material> materials_;
  DiagnosticLog& log_;
  /// The name of each, and whether it is read.
  std::map<std::string_view, std::pair<Token, bool>> declared_;
};

/// The engine's built-in textures. The editor passes a misspelt name without a word.
constexpr std::array<std::string_view, 17> kTextureNames{
    "white",       "black",       "grey",       "normal",       "default",      "empty",
    "transparent", "white-cube",  "black-cube", "grey-cube",    "default-cube", "empty-cube",
    "white-array", "black-array", "grey-array", "normal-array", "empty-array"};

void PropertyChecker::checkValue(const Value& property, const PropertyTarget& target) {
  const Value* value = property.find("value");
  if (value == nullptr) return;
  const auto report = [&](Severity severity, int code, std::string message, std::string help = {}) {
    log_.add(rules::kShaderProperty, severity,
             {{value->span}, property.key, std::move(message), std::move(help), code});
  };
  const Variable& uniform = *target.uniform;
  if (isOpaqueType(uniform.type)) {
    if (!value->isString()) {
      report(Severity::Error, 3302, fmt::format("{} is a texture, so its value is a name", property.key),
             "write value: white");
    } else if (!isOneOf(value->text, kTextureNames)) {
      report(Severity::Warning, 0, fmt::format("the engine has no texture {}", inQuotes(value->text)),
             spellingHelp(value->text, kTextureNames, "write white, black, grey, normal or default"));
    }
    return;
  }
  const std::span<const Value> elements = itemsOf(*value);
  const auto isNumeric = [](const Value& v) { return v.isNumber() || v.kind == Value::Kind::Boolean; };
  if (!std::all_of(elements.begin(), elements.end(), isNumeric)) {
    report(Severity::Error, value->isArray() ? 0 : 3302,
           fmt::format("the value of {} is not made of numbers", property.key));
  } else if (elements.size() != target.components && target.components != 0) {
    report(Severity::Error, 3302,
           fmt::format("{} has {}, but its uniform takes {}", property.key,
                       counted(elements.size(), "number"), target.components));
  }
}

void PropertyChecker::checkPassSwitch(const Pass& pass, const PassCode& code) {
  const Value* name = pass.node->find("switch");
  if (name == nullptr || std::none_of(code.switches.begin(), code.switches.end(),
                                      [&](const Switch& each) { return each.name == name->text; })) {
    return;
  }
  log_.add(rules::kShaderState, {{name->span},
                                 "switch",
                                 fmt::format("the shader itself tests the pass's switch {}", name->text),
                                 "give the pass's switch a name of its own",
                                 3200});
}

void PropertyChecker::checkPass(const Pass& pass, const PassCode& code) {
  checkPassSwitch(pass, code);
  const Uniforms uniforms = uniformsOf(code);
  // Properties taken by `propertyIndex` are checked with the pass that owns them. Here they only cover
  // uniforms.
  const bool borrowed = pass.node->find("properties") == nullptr;
  std::set<std::string_view> covered;
  std::size_t unmatched = 0;
  for (const Value* property : eachProperty(pass.properties)) {
    const Result<PropertyTarget, Diagnostic> target = targetOf(*property, uniforms);
    if (target) covered.insert(target->uniform->name.text);
    // Each miss costs a search for a near spelling, and further findings would be dropped.
    if (!target && ++unmatched > Reporter::kMostPerRule) return;
    if (borrowed) continue;
    if (target) {
      checkValue(*property, *target);
    } else if (file_.dialect == Dialect::Creator3) {
      log_.add(rules::kShaderProperty, target.error());
    } else {
      // Creator 2 only logs it.
      Diagnostic diagnostic = target.error();
      diagnostic.code = 0;
      log_.add(rules::kShaderProperty, Severity::Warning, std::move(diagnostic));
    }
    if (const Value* type = property->find("type"); type != nullptr && file_.dialect == Dialect::Creator3) {
      log_.add(rules::kShaderKeyIgnored, {{type->keySpan},
                                          property->key,
                                          "a property takes its type from its uniform",
                                          "remove it, or move it into editor",
                                          3300});
    }
  }
  for (const auto& [name, uniform] : uniforms) {
    if (uniform.supplied || uniform.variable->name.origin.chunk != nullptr) continue;
    declared_.try_emplace(name, uniform.variable->name, false).first->second.second |= uniform.read;
    // In Creator 2 the sprite sets this sampler itself.
    const bool spriteTexture = name == "texture";
    if (!uniform.read || spriteTexture || covered.contains(name) || code.stages[0].kind == StageKind::Compute)
      continue;
    const auto sets = [&, key = name](const Material& material) {
      return material.valueIn(pass, key) != nullptr;
    };
    if (!materials_.empty() && std::ranges::all_of(materials_, sets)) continue;
    log_.add(rules::kShaderUniformUnset,
             {uniform.variable->name.origin, std::string(name),
              fmt::format("the uniform {} has no property, so it is {} until the game's code sets it", name,
                          isOpaqueType(uniform.variable->type) ? "a stand-in texture" : "zero"),
              fmt::format("add {}: {{ value: ... }} to the properties of the pass", name)});
  }
}

void PropertyChecker::reportUnused() {
  for (const auto& [name, use] : declared_) {
    if (use.second) continue;
    log_.add(rules::kShaderUniformUnused,
             {use.first.origin, std::string(name), fmt::format("nothing reads the uniform {}", name)});
  }
}

void checkFile(const ShaderFile& file, std::span<const Material> materials, DiagnosticLog& log) {
  const std::optional<Token>& sign = file.dialectSign;
  if (sign && !file.environment.creator.empty()) {
    log.add(rules::kShaderDialect, Severity::Warning,
            {sign->origin, "dialect",
             "checked as Creator 3, as this line shows it to be, but the project is for Creator 2, where it "
             "will not load",
             "open the project in Creator 3, or pass --creator 3.8"});
  } else if (sign && file.dialect == Dialect::Creator3) {
    log.add(rules::kShaderDialect, Severity::Warning,
            {sign->origin, "dialect",
             "checked as Creator 3, as this line shows it to be, but its .meta file is Creator 2's, where it "
             "will not load",
             "open the project in Creator 3, which writes the .meta file anew"});
  } else if (sign) {
    log.add(rules::kShaderDialect, {sign->origin, "dialect",
                                    fmt::format("checked as Creator 2.x, because it uses {} and has no .meta "
                                                "file; it will not work in Creator 3",
                                                sign->text),
                                    "for Creator 3, convert it with fxgate migrate"});
  }
  checkYamlKeys(file, log);
  const SpriteSetup setup = setupIn(file, log);
  Assembler assembler(file, log);
  PropertyChecker properties(file, materials, log);
  VariantChecker variants(assembler, materials, log);
  std::size_t assembled = 0;
  for (const Pass& pass : file.passes) {
    const std::optional<PassCode> code = assembler.assemble(pass);
    if (!code) continue;
    ++assembled;
    properties.checkPass(pass, *code);
    checkSpriteSpace(pass, *code, setup.grid.has_value(), log);
    const std::size_t errors = log.errorCount();
    checkDeclarations(*code, file, log);
    if (file.dialect == Dialect::Creator3) checkAttributes(*code, log);
    // The compiler would only repeat a fault of layout in worse words.
    if (log.errorCount() == errors) variants.checkPass(pass, *code);
  }
  // A pass that could not be assembled may be the one that reads a uniform.
  if (assembled == file.passes.size()) properties.reportUnused();
}

}  // namespace

Findings check(const SourceText& source, const ShaderEnvironment& environment,
               std::span<const Material> materials) {
  DiagnosticLog log(source);
  try {
    if (const std::optional<ShaderFile> file = readShaderFile(source, environment, log))
      checkFile(*file, materials, log);
  } catch (const OverLimit& limit) {
    log.add(limit);
  }
  Findings findings;
  bool told = false;
  for (Finding& finding : log.take()) {
    if (lacksOnlyEditor(finding, environment)) {
      if (std::exchange(told, true)) continue;
      // The fault is this machine's, and not the game's.
      finding.severity = Severity::Note;
      finding.message =
          fmt::format("not compiled: it needs {} from Cocos Creator {}, which is not installed here",
                      inQuotes(finding.key), fmt::join(environment.creator, "."));
      finding.help = "install that with the Dashboard, or name a checkout of its engine with --engine DIR";
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace fx::shader
