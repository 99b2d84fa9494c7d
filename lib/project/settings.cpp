#include "project/settings.h"

#include <algorithm>

#include "project/glob.h"

namespace fx::project {
namespace {

Budget budgetOf(const scene::DeviceProfile& profile) {
  return {profile.particles, profile.screens, profile.drawCalls, profile.textureBytes};
}

}  // namespace

const scene::DeviceProfile* Settings::findProfile(std::string_view name) const {
  const auto found =
      std::find_if(profiles.begin(), profiles.end(), [&](const auto& each) { return each.name == name; });
  return found == profiles.end() ? nullptr : &*found;
}

std::vector<std::string_view> Settings::profileNames() const {
  std::vector<std::string_view> names;
  names.reserve(profiles.size());
  for (const scene::DeviceProfile& known : profiles) names.emplace_back(known.name);
  return names;
}

measure::ScreenSize screenOf(const std::optional<scene::DeviceProfile>& profile) {
  const scene::Screen screen = profile ? profile->screen : scene::Screen();
  return {static_cast<double>(screen.width), static_cast<double>(screen.height)};
}

bool Settings::selects(const std::string& inProject) const {
  return (include.empty() || matchesAnyGlob(include, inProject)) && !matchesAnyGlob(exclude, inProject);
}

Allowance Settings::allowanceFor(const std::string& inProject) const {
  Allowance allowance;
  if (profile) allowance = {profile, budgetOf(*profile)};
  for (const BudgetChoice& choice : budgets) {
    if (!choice.paths.empty() && !matchesAnyGlob(choice.paths, inProject)) continue;
    if (const auto* named = findProfile(choice.profile)) allowance = {*named, budgetOf(*named)};
    Budget& limits = allowance.limits;
    if (choice.limits.particles) limits.particles = choice.limits.particles;
    if (choice.limits.screens) limits.screens = choice.limits.screens;
    if (choice.limits.drawCalls) limits.drawCalls = choice.limits.drawCalls;
    if (choice.limits.textureBytes) limits.textureBytes = choice.limits.textureBytes;
  }
  return allowance;
}

std::size_t Settings::applyPolicy(const std::string& inProject, Findings& findings) const {
  for (const SeverityChoice& choice : severities) {
    if (!choice.severity)
      std::erase_if(findings, [&](const Finding& finding) { return finding.rule == choice.rule; });
    for (Finding& finding : findings) {
      if (finding.rule == choice.rule) finding.severity = choice.severity.value_or(finding.severity);
    }
  }
  return std::erase_if(findings, [&](const Finding& finding) {
    return std::any_of(waivers.begin(), waivers.end(), [&](const Waiver& waiver) {
      return std::find(waiver.rules.begin(), waiver.rules.end(), finding.rule) != waiver.rules.end() &&
             matchesAnyGlob(waiver.paths, inProject);
    });
  });
}

}  // namespace fx::project
