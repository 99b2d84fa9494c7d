#include "kinds/shader/glsl/uniforms.h"

#include <fmt/core.h>

#include <set>

#include "base/number.h"
#include "base/utf8.h"

namespace fx::shader {
namespace {

void addUniforms(const ShaderStage& stage, Uniforms& uniforms) {
  std::set<std::string_view> piped;
  for (const TokenView directive : directivesOf(stage.tokens)) {
    if (directive.size() == 4 && directive[1] == "rate" && directive[3] != "batch")
      piped.insert(directive[2].text);
  }
  for (const Declaration& declaration : stage.outline.declarations) {
    if (declaration.storage != "uniform") continue;
    for (const Variable& variable : declaration.variables) {
      const std::string_view owner = declaration.block.value_or(variable.name).text;
      uniforms.try_emplace(variable.name.text,
                           Uniform{&variable, false, isEngineName(owner) || piped.contains(owner)});
    }
  }
}

void markRead(const ShaderStage& stage, Uniforms& uniforms) {
  const auto mark = [&](TokenRange extent) {
    for (const Token& token : extent.of(stage.tokens)) {
      if (const auto found = token.isWord() ? uniforms.find(token.text) : uniforms.end();
          found != uniforms.end()) {
        found->second.read = true;
      }
    }
  };
  std::size_t from = 0;
  for (const Declaration& declaration : stage.outline.declarations) {
    mark({from, declaration.extent.begin});
    from = declaration.extent.end;
  }
  mark({from, stage.tokens.size()});
}

std::string uniformHelp(std::string_view name, const Uniforms& uniforms) {
  std::vector<std::string_view> names;
  for (const auto& [known, uniform] : uniforms) {
    if (!uniform.supplied) names.push_back(known);
  }
  return spellingHelp(name, names, "declare it in a program of this pass, or remove the property");
}

}  // namespace

Uniforms uniformsOf(const PassCode& code) {
  Uniforms uniforms;
  for (const ShaderStage& stage : code.stages) addUniforms(stage, uniforms);
  for (const ShaderStage& stage : code.stages) markRead(stage, uniforms);
  return uniforms;
}

Result<PropertyTarget, Diagnostic> targetOf(const Value& property, const Uniforms& uniforms) {
  const Value* target = property.find("target");
  const std::string_view text = target != nullptr ? target->text : property.key;
  const std::size_t dot = target != nullptr ? std::min(text.find('.'), text.size()) : text.size();
  const std::string_view name = text.substr(0, dot);
  const auto diagnostic = [&](int code, std::string message, std::string help) {
    return Diagnostic{{target != nullptr ? target->span : property.keySpan},
                      property.key,
                      std::move(message),
                      std::move(help),
                      code};
  };
  const auto found = uniforms.find(name);
  if (found == uniforms.end()) {
    return diagnostic(target != nullptr ? 3305 : 3302,
                      fmt::format("the pass has no uniform {} for this property", inQuotes(name)),
                      uniformHelp(name, uniforms));
  }
  const Variable* uniform = found->second.variable;
  const std::size_t size = componentsOf(uniform->type);
  if (dot == text.size()) return PropertyTarget{uniform, 0, size};

  const std::string_view swizzle = text.substr(dot + 1);
  const std::string_view letters =
      swizzle.find_first_not_of("xyzw") == std::string_view::npos ? "xyzw" : "rgba";
  if (swizzle.empty() || swizzle.find_first_not_of(letters) != std::string_view::npos) {
    return diagnostic(3303, fmt::format("the target {} is malformed", inQuotes(text)),
                      "write such as params.xy");
  }
  const std::size_t first = letters.find(swizzle);
  if (first == std::string_view::npos) {
    return diagnostic(3304, fmt::format("the components of {} do not follow one another", inQuotes(text)),
                      "use a run such as yz");
  }
  if (first + swizzle.size() > size) {
    return diagnostic(0, fmt::format("{} is a {}, so it has no {}", name, uniform->type, swizzle), "");
  }
  return PropertyTarget{uniform, first, swizzle.size()};
}

std::vector<const Value*> eachProperty(const Value* properties) {
  std::vector<const Value*> all;
  if (properties == nullptr) return all;
  for (const Value& property : properties->children) {
    if (property.key != "__metadata__" && property.isObject()) all.push_back(&property);
  }
  return all;
}

std::vector<float> numbersOf(const Value& value) {
  std::vector<float> numbers;
  for (const Value& element : itemsOf(value)) {
    numbers.push_back(parseFloat(element.text).value_or(element.text == "true" ? 1.0F : 0.0F));
  }
  return numbers;
}

}  // namespace fx::shader
