#include "kinds/shader/material_lint.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "base/rules/shader.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/shader/glsl/uniforms.h"
#include "kinds/shader/read/render_state.h"
#include "os/paths.h"
#include "project/built_in_assets.h"
#include "project/spelling.h"

namespace fx::shader {
namespace {

/// What a material can set in a technique.
struct Settable {
  /// How many numbers each name takes; 0 for a texture. Empty for an array.
  std::map<std::string_view, std::optional<std::size_t>> values;
  std::set<std::string> switches;

  void add(const Pass& pass, const PassCode& code) {
    for (const Switch& each : code.switches) switches.insert(each.name);
    if (const Value* name = pass.node->find("switch")) switches.insert(name->text);
    const Uniforms uniforms = uniformsOf(code);
    const auto enter = [&](std::string_view name, const Variable& uniform, std::size_t numbers) {
      values.try_emplace(name, uniform.length ? std::nullopt : std::optional(numbers));
    };
    std::size_t unmatched = 0;
    for (const Value* property : eachProperty(pass.properties)) {
      const Result<PropertyTarget, Diagnostic> target = targetOf(*property, uniforms);
      if (target) enter(property->key, *target->uniform, target->components);
      if (!target && ++unmatched > Reporter::kMostPerRule) break;
    }
    // One without a uniform is the shader's fault.
    for (const Value* property : eachProperty(pass.properties)) values.try_emplace(property->key);
    for (const auto& [name, uniform] : uniforms)
      enter(name, *uniform.variable, componentsOf(uniform.variable->type));
  }
};

class MaterialChecker {
 public:
  MaterialChecker(const gate::Asset& asset, const Material& material, Findings& findings)
      : asset_(asset),
        material_(material),
        reporter_(asset.source(), findings),
        // Of a loose file, the rest of the project may lie anywhere.
        ofAbsence_(asset.file.game && asset.file.game->engine == project::Engine::Creator
                       ? Severity::Error
                       : Severity::Warning) {}

  void reportNoShader(const Error& cause) {
    reporter_
        .add(rules::kMaterialEffect, material_.effectSpan, "_effectAsset",
             cause.message + ", so nothing is drawn with this material",
             "choose an effect in the inspector, or restore the .effect file with its .meta file")
        .severity = ofAbsence_;
  }

  void checkTextures() {
    for (const creator::MaterialPass& pass : material_.passes) {
      for (const Value& value : pass.values.children) {
        for (const Value& item : itemsOf(value)) {
          const auto texture = material_.textures.find(creator::uuidOf(item));
          if (texture == material_.textures.end() || !texture->second.path.empty() ||
              project::builtInAsset(texture->first))
            continue;
          const std::string gone = asset_.workspace->assetIndex().find(asset_.file, texture->first);
          reporter_
              .add(
                  rules::kTextureMissing, item.find("__uuid__")->span, value.key,
                  fmt::format(
                      "the texture of {} is not in the project{}", inQuotes(value.key),
                      gone.empty() ? "" : fmt::format(": {} is gone", asset_.workspace->files().shown(gone))),
                  "choose another in the inspector, or restore the image with its .meta file")
              .severity = Severity::Warning;
        }
      }
    }
  }

  /// The shader's own faults are told of the shader. Throws `OverLimit`.
  void checkAgainst(const SourceText& source, const ShaderEnvironment& environment) {
    DiagnosticLog ignored(source);
    const std::optional<ShaderFile> file = readShaderFile(source, environment, ignored);
    if (!file) return;
    const std::string shader(paths::fileName(source.path));
    if (const std::size_t last = file->passes.back().technique; material_.technique > last) {
      const bool goesOn = file->dialect == Dialect::Creator2;
      reporter_
          .add(rules::kMaterialEffect, material_.techniqueSpan, "technique",
               fmt::format("{} has no technique {}, so {}", shader, material_.technique,
                           goesOn ? "its first is used" : "the material fails to load"),
               fmt::format("choose one from 0 to {}", last))
          .severity = goesOn ? Severity::Warning : Severity::Error;
      return;
    }
    Assembler assembler(*file, ignored);
    Settable settable;
    for (const Pass& pass : file->passes) {
      if (pass.technique != material_.technique) continue;
      const std::optional<PassCode> code = assembler.assemble(pass);
      if (!code) return;
      settable.add(pass, *code);
    }
    for (const creator::MaterialPass& pass : material_.passes) {
      for (const Value& value : pass.values.children) checkValue(value, settable, shader);
      for (const Value& each : pass.switches.children) {
        if (isOn(&each, false) && !isEngineName(each.key) && !settable.switches.contains(each.key))
          reportIdle(each, "switch", shader, {settable.switches.begin(), settable.switches.end()});
      }
    }
  }

 private:
  /// The editor leaves the names of a material's earlier effects in it, so only a near miss is a warning.
  void reportIdle(const Value& setting, std::string_view what, const std::string& shader,
                  const std::vector<std::string_view>& known) {
    if (++idle_ > Reporter::kMostPerRule) return;
    const std::string help = spellingHelp(setting.key, known);
    reporter_
        .add(rules::kMaterialValue, setting.keySpan, setting.key,
             fmt::format("{} has no {} {}, so this does nothing", shader, what, inQuotes(setting.key)), help)
        .severity = help.empty() ? Severity::Note : Severity::Warning;
  }

  void checkValue(const Value& value, const Settable& settable, const std::string& shader) {
    if (value.kind == Value::Kind::Null) return;
    const auto known = settable.values.find(value.key);
    if (known == settable.values.end()) {
      std::vector<std::string_view> names;
      for (const auto& [name, numbers] : settable.values) {
        if (idle_ < Reporter::kMostPerRule) names.push_back(name);
      }
      return reportIdle(value, "property", shader, names);
    }
    const std::optional<std::size_t>& wanted = known->second;
    if (!wanted) return;
    const std::size_t given = creator::uniformNumbers(value).value_or(std::vector<float>()).size();
    // A longer vector is cut short, but none is taken for a single number.
    if (*wanted == 0 ? !creator::uuidOf(value).empty() : given == *wanted || (given > *wanted && *wanted > 1))
      return;
    reporter_.add(rules::kMaterialValue, value.keySpan, value.key,
                  fmt::format("{} takes {} for {}, so this value does not reach it", shader,
                              *wanted == 0 ? "a texture" : counted(*wanted, "number"), inQuotes(value.key)),
                  "set it again in the inspector");
  }

  const gate::Asset& asset_;
  const Material& material_;
  Reporter reporter_;
  Severity ofAbsence_;
  std::size_t idle_ = 0;
};

bool isBuiltInEffect(std::string_view id) {
  const std::optional<project::BuiltInAsset> builtIn = project::builtInAsset(id);
  return builtIn && builtIn->kind == project::BuiltInAsset::Kind::Effect;
}

}  // namespace

Result<gate::Asset> shaderOf(const gate::Asset& asset, const Material& material) {
  if (material.effect.empty()) return Error{"no effect is chosen"};
  const gate::Workspace& workspace = *asset.workspace;
  const std::string path = workspace.assetIndex().find(asset.file, material.effect);
  if (path.empty()) return Error{"its effect is not in the project"};
  const std::string shown = workspace.files().shown(path);
  if (!project::existsAsSpelt(workspace.files(), path))
    return Error{fmt::format("its effect {} is gone", shown)};
  project::InputFile file = workspace.fileAt(path);
  file.path = shown;
  const std::vector<gate::Asset> assets =
      paths::extension(path) == ".effect" ? workspace.load(file) : std::vector<gate::Asset>();
  if (assets.empty()) return Error{fmt::format("{} is no effect", shown)};
  return assets.front();
}

std::optional<gate::LintResult> lintMaterial(const gate::Asset& asset, const Surroundings& surroundings) {
  const ParsedFile& parsed = *asset.parsed;
  if (parsed.contentLost && creatorOf(asset).empty()) return std::nullopt;
  // The loader has named a merge conflict or lost content, which says more than a fault of syntax.
  if (!parsed.document.complete && (parsed.contentLost || parsed.syntax == Syntax::Json))
    return gate::LintResult{parsed.findings, false};
  const Material material = materialOf(*asset.workspace, asset.file, asset.source());
  if (!material.errors.empty()) return gate::LintResult{material.errors, false};
  gate::LintResult result;
  MaterialChecker checker(asset, material, result.findings);
  checker.checkTextures();
  const Result<gate::Asset> shader = shaderOf(asset, material);
  if (!shader) {
    if (!isBuiltInEffect(material.effect)) checker.reportNoShader(shader.error());
    return result;
  }
  result.uses.push_back(shader->file);
  try {
    checker.checkAgainst(shader->source(),
                         surroundings.withEditor(*shader, environmentOf(*shader, creatorOf(*shader))));
  } catch (const OverLimit&) {
    result.complete = false;
  }
  return result;
}

}  // namespace fx::shader
