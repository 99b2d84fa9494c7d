#include "gate/policy.h"

#include <algorithm>
#include <tuple>

#include "project/glob.h"

namespace fx::gate {

std::size_t applyPolicy(const project::Settings& settings, const std::string& inProject, Findings& findings) {
  for (const project::SeverityChoice& choice : settings.severities) {
    if (!choice.severity)
      std::erase_if(findings, [&](const Finding& finding) { return finding.rule == choice.rule; });
    for (Finding& finding : findings) {
      if (finding.rule == choice.rule) finding.severity = choice.severity.value_or(finding.severity);
    }
  }
  return std::erase_if(findings, [&](const Finding& finding) {
    return std::any_of(settings.waivers.begin(), settings.waivers.end(), [&](const project::Waiver& waiver) {
      return std::find(waiver.rules.begin(), waiver.rules.end(), finding.rule) != waiver.rules.end() &&
             project::matchesAnyGlob(waiver.paths, inProject);
    });
  });
}

Allowance allowanceFor(const project::Settings& settings, const std::string& inProject) {
  Allowance allowance;
  if (settings.profile) allowance = {settings.profile, project::budgetOf(*settings.profile)};
  for (const project::BudgetChoice& choice : settings.budgets) {
    if (!choice.paths.empty() && !project::matchesAnyGlob(choice.paths, inProject)) continue;
    if (const auto* profile = settings.findProfile(choice.profile))
      allowance = {*profile, project::budgetOf(*profile)};
    project::Budget& limits = allowance.limits;
    if (choice.limits.particles) limits.particles = choice.limits.particles;
    if (choice.limits.screens) limits.screens = choice.limits.screens;
    if (choice.limits.drawCalls) limits.drawCalls = choice.limits.drawCalls;
    if (choice.limits.textureBytes) limits.textureBytes = choice.limits.textureBytes;
  }
  return allowance;
}

void sortByPlace(const std::string& path, Findings& findings) {
  const auto placeOf = [&](const Finding& finding) {
    return std::tuple(finding.path != path, std::string_view(finding.path), finding.location.line,
                      finding.location.column);
  };
  std::stable_sort(findings.begin(), findings.end(),
                   [&](const Finding& a, const Finding& b) { return placeOf(a) < placeOf(b); });
}

}  // namespace fx::gate
