#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/number.h"
#include "base/rules/lint.h"
#include "base/text.h"
#include "kinds/particles/lint/checks.h"
#include "kinds/particles/lint/remedies.h"
#include "kinds/particles/placing.h"
#include "measure/cost.h"

namespace fx::particles {
namespace {

/// The largest maxParticles under which a legacy file keeps the budget. It mostly sets the rate as well, so a
/// short emission needs far more than the budget itself.
std::optional<std::uint32_t> fittingCapacity(LintedEffect& subject, std::uint32_t budget) {
  Effect effect = subject.effect();
  const measure::ReplaySettings settings = measure::peakReplayOf(effect, subject.chosenReplay()).settings;
  const auto peakWith = [&](std::uint32_t capacity) {
    effect.emitters[0].maxParticles = capacity;
    std::uint32_t peak = 0;
    const bool played = subject.tryOut(effect, settings, [&](std::uint32_t, const sim::Player& player) {
      peak = std::max(peak, player.frame()[0].count);
      return peak <= budget;
    });
    return played ? peak : UINT32_MAX;
  };
  // A pool of the budget's size always keeps it. From there the search doubles, so that it plays no large
  // pool.
  std::uint32_t fits = budget;
  std::uint32_t exceeds = subject.effect().emitters[0].maxParticles;
  if (peakWith(fits) == budget) exceeds = fits;
  while (fits + 1 < exceeds) {
    const std::uint32_t tried = std::min(2 * fits + 1, fits + (exceeds - fits) / 2);
    (peakWith(tried) <= budget ? fits : exceeds) = tried;
  }
  const std::uint32_t peak = peakWith(fits);
  return peak > 0 && peak <= budget ? std::optional(fits) : std::nullopt;
}

std::string adviceOnCount(LintedEffect& subject, std::uint32_t budget) {
  if (!subject.isLegacy()) return "lower the rate, the bursts or the life";
  const std::optional<std::uint32_t> capacity = fittingCapacity(subject, budget);
  return capacity ? fmt::format("lower maxParticles to {}", *capacity) : "lower maxParticles";
}

void judgeCost(LintedEffect& subject, const measure::Cost& cost, const project::Allowance& allowance) {
  const project::Budget& limits = allowance.limits;
  const measure::ScreenSize screen = project::screenOf(allowance.profile);
  if (limits.particles && cost.peakCount > *limits.particles) {
    std::string advice = adviceOnCount(subject, *limits.particles);
    std::vector<Edit> remedy = remedyForCount(subject, cost.peakCount, *limits.particles);
    subject
        .reportWhole(rules::kBudgetParticles, ParameterId::MaxParticles,
                     fmt::format("{} particles live on frame {}, over the budget of {}", cost.peakCount,
                                 cost.peakFrame, *limits.particles),
                     std::move(advice))
        .remedy = std::move(remedy);
  }
  const double screens = cost.coveredArea / screen.width / screen.height;
  if (limits.screens && screens > *limits.screens) {
    std::vector<Edit> remedy =
        remedyForArea(subject, cost.coveredArea, *limits.screens * screen.width * screen.height, screen);
    subject
        .reportWhole(rules::kBudgetArea, ParameterId::Size,
                     fmt::format("on frame {} the particles cover {} screens of {}, over the budget of {}",
                                 cost.coveredFrame, roughNumberAgainst(screens, *limits.screens),
                                 screenInWords(screen, creator::placementOf(subject.file()).isInMetres),
                                 *limits.screens),
                     "use smaller or fewer particles")
        .remedy = std::move(remedy);
  }
  if (limits.drawCalls && cost.drawCalls > *limits.drawCalls) {
    subject.reportWhole(rules::kBudgetDrawCalls, ParameterId::Blend,
                        fmt::format("the effect takes {}, over the budget of {}",
                                    counted(cost.drawCalls, "draw call"), *limits.drawCalls),
                        "let neighbouring emitters share a texture and a blend");
  }
  if (limits.textureBytes && cost.textureBytes > *limits.textureBytes) {
    const std::string taken = roughBytes(cost.textureBytes);
    const std::string limit = roughBytes(*limits.textureBytes);
    subject.reportWhole(rules::kBudgetTextureBytes, ParameterId::Texture,
                        fmt::format("the effect's textures take {}, {}over the budget of {}", taken,
                                    taken == limit ? "just " : "", limit),
                        "scale them down");
  }
}

}  // namespace

void checkQuadCount(LintedEffect& subject) {
  // Other formats are drawn by the game's own code, and Solar2D has other buffers.
  const std::shared_ptr<const project::Game>& game = subject.inputFile().game;
  if (!subject.isLegacy() || (game && game->engine == project::Engine::Solar2D)) return;
  const Target target = subject.settings().target();
  const std::uint32_t most = traitsOf(target).mostQuads;
  if (subject.effect().emitters[0].maxParticles <= most) return;
  std::uint32_t overrun = 0;
  subject.play(subject.effect(), measure::peakReplayOf(subject.effect(), subject.chosenReplay()).settings,
               [&](std::uint32_t number, const sim::Player& player) {
                 if (player.frame()[0].count > most) overrun = number;
                 return overrun == 0;
               });
  if (overrun == 0) return;
  subject.report(
      rules::kTooManyQuads, {0, ParameterId::MaxParticles},
      fmt::format("on frame {} more than {} particles live, and {} draws the rest wrongly or crashes",
                  overrun, most, kTargetNames.of(target)),
      fmt::format("lower maxParticles to {}, or split the effect", most));
}

void checkBudget(LintedEffect& subject) {
  const project::Allowance allowance = subject.settings().allowanceFor(subject.inputFile().inProject);
  const project::Budget& limits = allowance.limits;
  if (!limits.any()) return;
  const measure::ScreenSize screen = project::screenOf(allowance.profile);
  measure::CostMeter meter(subject.effect(), subject.textures(), screen);
  meter.ignoreAreaUpTo(limits.screens.value_or(HUGE_VAL) * screen.width * screen.height);
  const measure::PeakReplay replay = measure::peakReplayOf(subject.effect(), subject.chosenReplay());
  const creator::Placement placement = creator::placementOf(subject.file());
  Placer placer(onScreen(placement, screen));
  subject.playWhole(turned(subject.effect(), placement), replay.settings,
                    [&](std::uint32_t, const sim::Player& player) {
                      meter.add(placer.place(player.frame()));
                      return true;
                    });
  judgeCost(subject, meter.cost(), allowance);
}

}  // namespace fx::particles
