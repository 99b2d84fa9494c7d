#include <fmt/core.h>

#include "base/rules/lint.h"
#include "base/text.h"
#include "lint/checks/checks.h"
#include "project/glob.h"
#include "replay/cost.h"

namespace fx::lint {
namespace {

struct Allowance {
  project::Budget limits;
  project::Screen screen;
};

/// The chosen profile, and over it each `[[budget]]` that matches.
Allowance allowanceFor(const std::string& inProject, const project::Settings& settings) {
  Allowance allowance;
  if (settings.profile) allowance = {settings.profile->budget(), settings.profile->screen};
  for (const project::BudgetChoice& choice : settings.budgets) {
    if (!choice.paths.empty() && !project::matchesAnyGlob(choice.paths, inProject)) continue;
    if (const auto* profile = settings.findProfile(choice.profile))
      allowance = {profile->budget(), profile->screen};
    project::Budget& limits = allowance.limits;
    if (choice.limits.particles) limits.particles = choice.limits.particles;
    if (choice.limits.screens) limits.screens = choice.limits.screens;
    if (choice.limits.drawCalls) limits.drawCalls = choice.limits.drawCalls;
    if (choice.limits.textureBytes) limits.textureBytes = choice.limits.textureBytes;
  }
  return allowance;
}

void judgeCost(Subject& subject, const replay::Cost& cost, const Allowance& allowance) {
  const auto& [limits, screen] = allowance;
  if (limits.particles && cost.peakCount > *limits.particles) {
    subject.reportWhole(rules::kBudgetParticles, "maxParticles",
                        fmt::format("{} particles live on frame {}, over the budget of {}", cost.peakCount,
                                    cost.peakFrame, *limits.particles),
                        subject.isLegacy() ? "lower maxParticles" : "lower the rate, the bursts or the life");
  }
  const double screens = cost.coveredArea / screen.width / screen.height;
  if (limits.screens && screens > *limits.screens) {
    subject.reportWhole(
        rules::kBudgetArea, "size",
        fmt::format("the quads of frame {} cover {:.3g} screens of {} x {}, over the budget of {}",
                    cost.coveredFrame, screens, screen.width, screen.height, *limits.screens),
        "use smaller or fewer particles");
  }
  if (limits.drawCalls && cost.drawCalls > *limits.drawCalls) {
    subject.reportWhole(rules::kBudgetDrawCalls, "blend",
                        fmt::format("the effect takes {}, over the budget of {}",
                                    counted(cost.drawCalls, "draw call"), *limits.drawCalls),
                        "let neighbouring emitters share a texture and a blend");
  }
  if (limits.textureBytes && cost.textureBytes > *limits.textureBytes) {
    subject.reportWhole(rules::kBudgetTextureBytes, "texture",
                        fmt::format("the effect's textures take {} bytes, over the budget of {}",
                                    cost.textureBytes, *limits.textureBytes),
                        "scale them down");
  }
}

}  // namespace

void checkBudget(Subject& subject) {
  const Allowance allowance = allowanceFor(subject.inputFile().inProject, subject.settings());
  const project::Budget& limits = allowance.limits;
  if (!limits.particles && !limits.screens && !limits.drawCalls && !limits.textureBytes) return;
  replay::CostMeter meter(subject.effect(), subject.textures());
  subject.play(subject.effect(), subject.chosenReplay(),
               [&](std::uint32_t, const sim::Simulation& simulation) {
                 meter.add(simulation.frame());
                 return true;
               });
  judgeCost(subject, meter.cost(), allowance);
}

}  // namespace fx::lint
