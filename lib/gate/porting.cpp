#include "gate/porting.h"

#include <algorithm>

#include "base/text.h"
#include "gate/fixes.h"
#include "gate/kind.h"

namespace fx::gate {
namespace {

constexpr std::string_view kConvertRemedy =
    "run migrate on it with today's --target, and export-plist on the result with the new one";
constexpr std::string_view kEmbedsTexture =
    "embeds the texture, so later edits of the image file do not reach it";

constexpr auto kEngineDifferences = std::to_array<EngineDifference>({
    {"format", "no Cocos engine reads a pex or Designer JSON file", "convert it with fxgate export-plist"},
    {"timing", "the engines differ in when they emit and remove particles, or in how they round colours"},
    {"births", "the engines differ in when they emit particles, and Cocos2d-x loses some before their time",
     "adjust particleLifespan, maxParticles or duration; on Creator, also emissionRate"},
    {"color-steps",
     "Creator keeps a particle's colour in bytes from frame to frame, so a slow change stalls or runs fast",
     "shorten particleLifespan, or choose finish colours that look right there"},
    {"color", "the engines round the colour settings differently",
     "keep colours and their variances between 0 and 1"},
    {"flip", "Creator ignores yCoordFlipped, as Cocos2d-x 2 does",
     "write 1, and turn the speed and the forces round instead"},
    {"rate", "Creator reads emissionRate, which Cocos2d-x ignores",
     "make emissionRate and maxParticles / particleLifespan agree"},
    {"keepAspect", "Creator keeps the texture's proportions, where Cocos2d-x draws a square", kConvertRemedy,
     kEmbedsTexture},
    {"blend", "the engines read the blend factors differently",
     "write both factors as GL constants, such as 770 and 771"},
    {"premultiplyTexture",
     "Cocos2d-x multiplies a texture's colour by its alpha on loading, and Creator does not", kConvertRemedy,
     kEmbedsTexture},
    {"premultiplied-blend", "the blend 1, 771 needs the premultiplied colours that only Cocos2d-x makes",
     "write 770 for blendFuncSource when the game moves"},
    {"texture-alpha", "only one of the engines multiplies a grey PNG or a TIFF by its alpha", kConvertRemedy},
    {"texture", "the engines find another texture, or only one of them can decode it",
     "keep either the image file or textureImageData"},
    {"radius",
     "only one of the engines cuts radii to whole numbers in a file with a configName, or reads "
     "minRadiusVariance",
     "write the radii as they play today"},
    {"angularSpeed",
     "only one of the engines cuts rotatePerSecond to a whole number in a file with a configName",
     "write it as it plays today"},
    {"alignToLaunch", "the engines read the text of rotationIsDir differently", "write <true/> or <false/>"},
    {"positionType",
     "only one of the engines reads positionType, or they assume different ones; it shows once the emitter "
     "moves",
     "write today's type into the file, or set it in the game"},
    {"spriteFrameUuid", "Creator looks for an asset that the project does not have",
     "remove the key, or assign the sprite frame again"},
    {"values", "the engines read a number differently",
     "run validate with each --target, and mend what it finds"},
    {"look", "it plays differently there", "compare the two with --html, and port the effects that it uses"},
    {"fps", "an engine's timing takes one step a frame, so births and paths depend on the frame rate"},
    {"unreadable", "it does not load or play under one of the settings"},
});

/// A rule's sentences, as the rest of one of ours.
std::string asClause(std::string_view sentences) {
  return lowerCase(sentences.substr(0, 1)).append(sentences.substr(1, sentences.size() - 2));
}

Obstacle blockerOf(const Finding& finding) {
  return {.name = std::string(finding.rule->name),
          .cause = std::string(finding.rule->why),
          .remedy = asClause(finding.rule->fix),
          .detail = finding.help.empty() ? finding.message : finding.message + "; " + finding.help,
          .blocks = true,
          .fixes = finding.fix ? std::vector{*finding.fix} : std::vector<Fix>()};
}

Findings errorsOnItsTarget(const Asset& asset) {
  Findings findings = asset.kind->lint(asset).value_or(LintResult()).findings;
  asset.settings().applyPolicy(asset.file.inProject, findings);
  // What it costs is the business of `validate`.
  std::erase_if(findings, [](const Finding& finding) { return finding.rule->name.starts_with("budget-"); });
  return errorsOf(std::move(findings));
}

/// The errors that only the new engine brings, or else those that kept the two from being compared.
Findings blockingErrors(const Asset& before, const Asset& after, const Comparison& comparison) {
  Findings errors = errorsOnItsTarget(after);
  for (const Finding& old : errors.empty() ? Findings() : errorsOnItsTarget(before))
    std::erase_if(errors, [&](const Finding& each) { return each.rule == old.rule && each.key == old.key; });
  if (errors.empty() && hasErrors(comparison.findings))
    errors.push_back(errorsOf(comparison.findings).back());
  return errors;
}

std::string fixedText(const Asset& asset, std::span<const Obstacle> obstacles) {
  std::vector<const Fix*> fixes;
  for (const Obstacle& obstacle : obstacles) {
    for (const Fix& fix : obstacle.fixes) {
      // Two obstacles may share one, which must not insert its key twice.
      const auto isSame = [&](const Fix* other) {
        return other->span.offset == fix.span.offset && other->replacement == fix.replacement;
      };
      if (std::ranges::none_of(fixes, isSame)) fixes.push_back(&fix);
    }
  }
  return withFixes(asset.source(), std::move(fixes)).text;
}

/// Empty unless it is still one asset of its kind.
std::optional<Asset> withText(const Asset& asset, const std::string& text) {
  std::vector<Asset> edited = asset.workspace->load(asset.file, encodeLike(asset.source(), text));
  return edited.size() == 1 && edited[0].kind == asset.kind ? std::optional(std::move(edited[0]))
                                                            : std::nullopt;
}

/// Single particles may take other paths, as when a speed and its spread are turned round.
bool playsAsToday(const Asset& today, const std::string& text) {
  // 4% of the picture, which leaves room for the rounding of a texture's pixels.
  constexpr double kSameLook = 0.1;
  const std::optional<Asset> edited = withText(today, text);
  if (!edited) return false;
  const Comparison edit = today.kind->compare(today, *edited, {});
  return edit.findings.empty() && (!edit.firstFrame || edit.look) && edit.visibility < kSameLook;
}

Porting obstaclesOf(const Asset& before, const Asset& after, const Comparison& comparison) {
  Porting porting;
  const bool plays = comparison.cause != Cause::Unreadable;
  // A shader is not read for a target.
  if (after.kind->traits.hasStats || !plays)
    std::ranges::transform(blockingErrors(before, after, comparison), std::back_inserter(porting.obstacles),
                           blockerOf);
  if (plays) after.kind->port(before, after, comparison, porting);
  return porting;
}

/// Drops the fixes whose obstacles are still there after them.
void keepHelpfulFixes(const Asset& before, const Asset& after, Porting& porting) {
  const std::string text = fixedText(after, porting.obstacles);
  const std::optional<Asset> today = withText(before, text);
  const std::optional<Asset> ported = withText(after, text);
  const Porting left = today && ported ? obstaclesOf(*today, *ported, {}) : porting;
  for (Obstacle& obstacle : porting.obstacles) {
    if (std::ranges::count(left.obstacles, obstacle.name, &Obstacle::name) > 0) obstacle.fixes.clear();
  }
}

}  // namespace

Readiness Porting::readiness() const {
  if (std::ranges::any_of(obstacles, &Obstacle::blocks)) return Readiness::WillNotLoad;
  return obstacles.empty() ? Readiness::Fine : Readiness::NeedsRetuning;
}

bool Porting::isFixable() const {
  return std::ranges::any_of(obstacles, [](const Obstacle& obstacle) { return !obstacle.fixes.empty(); });
}

EngineDifference differenceCalled(std::string_view name) {
  const auto row = std::ranges::find(kEngineDifferences, name, &EngineDifference::name);
  return row == kEngineDifferences.end() ? EngineDifference{name} : *row;
}

Obstacle obstacleCalled(std::string_view name, std::string detail) {
  const EngineDifference row = differenceCalled(name);
  return {std::string(name), std::string(row.meaning), std::string(row.remedy), std::move(detail)};
}

Porting judgePort(const Asset& before, const Asset& after, const Comparison& comparison) {
  Porting porting = obstaclesOf(before, after, comparison);
  const bool editable = after.part.empty() && after.source().encoding != Encoding::Binary &&
                        after.settings().assignments.empty();
  // Each is tried together with those before it.
  for (std::size_t i = 0; i < porting.obstacles.size(); ++i) {
    std::vector<Fix>& fixes = porting.obstacles[i].fixes;
    if (!fixes.empty() &&
        !(editable && playsAsToday(before, fixedText(after, std::span(porting.obstacles).first(i + 1)))))
      fixes.clear();
  }
  if (porting.isFixable()) keepHelpfulFixes(before, after, porting);
  return porting;
}

Status applyFixes(const Asset& asset, const Porting& porting) {
  return rewrite(asset.workspace->files(), asset.file, asset.source(), fixedText(asset, porting.obstacles));
}

}  // namespace fx::gate
