#include "kinds/shader/check/properties.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::shader {
namespace {

constexpr std::array<std::string_view, 17> kTextureNames{
    "white",       "black",       "grey",       "normal",       "default",      "empty",
    "transparent", "white-cube",  "black-cube", "grey-cube",    "default-cube", "empty-cube",
    "white-array", "black-array", "grey-array", "normal-array", "empty-array"};

}  // namespace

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
    } else if (std::find(kTextureNames.begin(), kTextureNames.end(), value->text) == kTextureNames.end()) {
      report(Severity::Warning, 0, fmt::format("the engine has no texture {}", inQuotes(value->text)),
             spellingHelp(value->text, kTextureNames, "write white, black, grey, normal or default"));
    }
    return;
  }
  const std::span<const Value> elements = value->isArray() ? std::span(value->children) : std::span(value, 1);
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
  const bool borrowed = pass.node->find("properties") == nullptr;
  std::set<std::string_view> covered;
  std::size_t unmatched = 0;
  for (const Value* property : eachProperty(pass.properties)) {
    const Result<PropertyTarget, Fault> target = targetOf(*property, uniforms);
    if (target) covered.insert(target->uniform->name.text);
    if (!target && ++unmatched > Reporter::kMostPerRule) return;
    if (borrowed) continue;
    if (target) {
      checkValue(*property, *target);
    } else if (file_.dialect == Dialect::Creator3) {
      log_.add(rules::kShaderProperty, target.error());
    } else {
      // Creator 2 only logs it.
      Fault fault = target.error();
      fault.code = 0;
      log_.add(rules::kShaderProperty, Severity::Warning, std::move(fault));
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
    if (uniform.supplied || uniform.variable->name.place.chunk != nullptr) continue;
    declared_.try_emplace(name, uniform.variable->name, false).first->second.second |= uniform.read;
    const bool spriteTexture = name == "texture";
    if (!uniform.read || spriteTexture || covered.contains(name) || code.stages[0].kind == StageKind::Compute)
      continue;
    log_.add(rules::kShaderUniformUnset,
             {uniform.variable->name.place, std::string(name),
              fmt::format("the uniform {} has no property, so it is {} until the game's code sets it", name,
                          isOpaqueType(uniform.variable->type) ? "a placeholder" : "zero"),
              fmt::format("add {}: {{ value: ... }} to the properties of the pass", name)});
  }
}

void PropertyChecker::reportUnused() {
  for (const auto& [name, use] : declared_) {
    if (use.second) continue;
    log_.add(rules::kShaderUniformUnused,
             {use.first.place, std::string(name), fmt::format("nothing reads the uniform {}", name)});
  }
}

}  // namespace fx::shader
