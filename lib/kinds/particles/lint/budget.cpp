#include <fmt/core.h>

#include <cmath>

#include "base/rules/lint.h"
#include "base/text.h"
#include "kinds/particles/lint/checks.h"
#include "measure/cost.h"

namespace fx::particles {
namespace {

void judgeCost(LintedEffect& subject, const measure::Cost& cost, const project::Allowance& allowance) {
  const project::Budget& limits = allowance.limits;
  const scene::Screen screen = allowance.profile ? allowance.profile->screen : scene::Screen();
  if (limits.particles && cost.peakCount > *limits.particles) {
    subject.reportWhole(rules::kBudgetParticles, ParameterId::MaxParticles,
                        fmt::format("{} particles live on frame {}, over the budget of {}", cost.peakCount,
                                    cost.peakFrame, *limits.particles),
                        subject.isLegacy() ? fmt::format("lower maxParticles to {}", *limits.particles)
                                           : "lower the rate, the bursts or the life");
  }
  const double screens = cost.coveredArea / screen.width / screen.height;
  if (limits.screens && screens > *limits.screens) {
    subject.reportWhole(
        rules::kBudgetArea, ParameterId::Size,
        fmt::format("the quads of frame {} cover {:.3g} screens of {} x {}, over the budget of {}",
                    cost.coveredFrame, screens, screen.width, screen.height, *limits.screens),
        "use smaller or fewer particles");
  }
  if (limits.drawCalls && cost.drawCalls > *limits.drawCalls) {
    subject.reportWhole(rules::kBudgetDrawCalls, ParameterId::Blend,
                        fmt::format("the effect takes {}, over the budget of {}",
                                    counted(cost.drawCalls, "draw call"), *limits.drawCalls),
                        "let neighbouring emitters share a texture and a blend");
  }
  if (limits.textureBytes && cost.textureBytes > *limits.textureBytes) {
    subject.reportWhole(rules::kBudgetTextureBytes, ParameterId::Texture,
                        fmt::format("the effect's textures take {} bytes, over the budget of {}",
                                    cost.textureBytes, *limits.textureBytes),
                        "scale them down");
  }
}

}  // namespace

void checkBudget(LintedEffect& subject) {
  const project::Allowance allowance = subject.settings().allowanceFor(subject.inputFile().inProject);
  const project::Budget& limits = allowance.limits;
  if (!limits.particles && !limits.screens && !limits.drawCalls && !limits.textureBytes) return;
  const measure::ScreenSize screen = project::screenOf(allowance.profile);
  measure::CostMeter meter(subject.effect(), subject.textures(), screen);
  meter.ignoreAreaUpTo(limits.screens.value_or(HUGE_VAL) * screen.width * screen.height);
  subject.play(subject.effect(), subject.chosenReplay(), [&](std::uint32_t, const sim::Player& player) {
    meter.add(player.frame());
    return true;
  });
  judgeCost(subject, meter.cost(), allowance);
}

}  // namespace fx::particles
