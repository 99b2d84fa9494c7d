#include "kinds/shader/migrate.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/shader.h"
#include "base/text.h"
#include "base/utf8.h"
#include "kinds/shader/check.h"
#include "kinds/shader/diagnostics.h"
#include "kinds/shader/glsl/outline.h"
#include "kinds/shader/migrate/rewrite.h"
#include "kinds/shader/play/compare.h"

namespace fx::shader {
namespace {

/// Eight moments over more than a second, at an uneven step so that no rhythm hides between them.
constexpr std::uint32_t kProofFrames = 8;
constexpr std::uint32_t kProofFps = 7;

struct LocatedShader {
  const SourceText& source;
  ShaderEnvironment environment;
};

void requireCompiles(const LocatedShader& result, DiagnosticLog& log) {
  for (const Finding& finding : check(result.source, result.environment)) {
    if (finding.severity != Severity::Error) continue;
    // A missing engine chunk is no failure of the rewrite, and keeps the rule that says how to supply it.
    const bool unchecked = finding.rule == &rules::kShaderNotCompiled;
    log.add(unchecked ? rules::kShaderNotCompiled : rules::kShaderMigration,
            {.key = finding.key,
             .message = fmt::format("the result fails at {}: {}", inQuotes(trimmed(finding.location.excerpt)),
                                    finding.message),
             .help = finding.help});
  }
}

bool samplesSprite(const DrawPlan& plan) {
  return std::any_of(plan.passes.begin(), plan.passes.end(), [&](const DrawPass& pass) {
    return std::any_of(pass.textures.begin(), pass.textures.end(),
                       [&](const TextureBinding& texture) { return texture.picture == plan.sprite; });
  });
}

/// For a mesh's shader, whose texture is a material's to set. Only in Creator 2 does its name give it the
/// sprite.
void showSpriteEverywhere(DrawPlan& plan) {
  for (DrawPass& pass : plan.passes) {
    for (TextureBinding& texture : pass.textures) {
      if (texture.picture) texture.picture = plan.sprite;
    }
  }
}

/// Empty if the pictures were compared; else why they could not be.
std::optional<Finding> comparePictures(const LocatedShader& original, const LocatedShader& result,
                                       const std::vector<SetupFlag>& flags, DiagnosticLog& log) {
  Result<DrawPlan, Findings> before = planDrawing(original.source, original.environment, flags);
  if (!before) return before.error().front();
  Result<DrawPlan, Findings> after = planDrawing(result.source, result.environment, flags);
  if (!after) return after.error().front();
  if (samplesSprite(*before) && !samplesSprite(*after)) {
    showSpriteEverywhere(*before);
    showSpriteEverywhere(*after);
  }
  const gate::Comparison comparison = comparePlans({*before, kProofFps}, {*after, kProofFps}, kProofFrames);
  if (comparison.cause == gate::Cause::Unreadable) return comparison.findings.front();
  if (comparison.verdict == gate::Verdict::Changed) {
    log.add(rules::kShaderMigration,
            {.key = "pictures", .message = "the result draws something else, " + comparison.figures.front()});
  }
  return std::nullopt;
}

/// For each technique: the switches of a new material, and then all of the file's own switches on.
std::vector<std::vector<SetupFlag>> proofSetups(const ShaderFile& file) {
  constexpr std::size_t kMostTechniques = 4;
  std::vector<std::vector<SetupFlag>> setups;
  for (std::size_t technique = 0; technique <= file.passes.back().technique && technique < kMostTechniques;
       ++technique) {
    std::vector<SetupFlag> flags{{"--technique", std::to_string(technique)}};
    setups.push_back(flags);
    const Result<DrawPlan, Findings> plan = planDrawing(*file.source, file.environment, flags);
    if (!plan) continue;
    for (const Switch& each : plan->ownSwitches) {
      const bool isOnOrOff = each.values.size() == 2 && each.editorValue == "1";
      // Drawing has USE_TEXTURE on already, and the engine's own switches are not a material's to set.
      if (isOnOrOff && !isEngineName(each.name) && each.name != "USE_TEXTURE")
        flags.push_back({"--define", each.name});
    }
    if (flags.size() > 1) setups.push_back(std::move(flags));
  }
  return setups;
}

/// A setup that cannot be drawn is passed over, since a file need not compile with all its switches on. Only
/// if none could be drawn is the user told that the pictures were not compared.
void verify(const ShaderFile& file, const SourceText& text, DiagnosticLog& log) {
  LocatedShader result{text, file.environment};
  result.environment.dialect = Dialect::Creator3;
  result.environment.creator.clear();
  requireCompiles(result, log);
  std::optional<Finding> obstacle;
  bool drawn = false;
  for (const std::vector<SetupFlag>& flags : proofSetups(file)) {
    if (log.errorCount() > 0 || (obstacle && obstacle->rule == &rules::kShaderNotRun)) break;
    std::optional<Finding> failure = comparePictures({*file.source, file.environment}, result, flags, log);
    drawn = drawn || !failure;
    if (failure) obstacle = std::move(failure);
  }
  if (!drawn && obstacle) {
    log.add(rules::kShaderMigration, Severity::Note,
            {.key = "pictures",
             .message = "the result compiles, but no pictures were compared: " + obstacle->message,
             .help = obstacle->help});
  }
}

}  // namespace

Migration migrate(const SourceText& source, const ShaderEnvironment& environment) {
  DiagnosticLog log(source);
  Migration migration;
  try {
    const std::optional<ShaderFile> file = readShaderFile(source, environment, log);
    if (file && file->dialect == Dialect::Creator3) {
      migration.text = source.text;
    } else if (file) {
      SourceText result{source.path, rewritten(*file, log)};
      verify(*file, result, log);
      migration.text = std::move(result.text);
    }
  } catch (const OverLimit& limit) {
    log.add(limit);
  }
  if (log.errorCount() > 0) migration.text.reset();
  migration.findings = log.take();
  return migration;
}

}  // namespace fx::shader
