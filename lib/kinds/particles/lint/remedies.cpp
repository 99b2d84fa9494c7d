#include "kinds/particles/lint/remedies.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "base/number.h"
#include "base/text.h"
#include "effect/json/printer.h"
#include "effect/json/text_edit.h"
#include "formats/any_format.h"
#include "formats/assignment.h"
#include "formats/legacy/key_values.h"
#include "kinds/particles/lint/estimates.h"
#include "kinds/particles/placing.h"
#include "measure/cost.h"
#include "measure/effect_source.h"

namespace fx::particles {
namespace {

enum class Rounding : std::uint8_t { Down, Nearest, Up };

/// A positive number with two digits that count, as an artist would type it.
double inTwoDigits(double number, Rounding rounding) {
  double power = 1;
  while (number >= 100 * power) power *= 10;
  double divisor = 1;
  while (number * divisor < 10 && divisor < 1e6) divisor *= 10;
  const double digits = number * divisor / power;
  constexpr double kSlack = 1e-9;
  const double whole = rounding == Rounding::Down ? std::floor(digits + kSlack)
                       : rounding == Rounding::Up ? std::ceil(digits - kSlack)
                                                  : std::round(digits);
  return whole * power / divisor;
}

/// At least 1, unless it was 0.
std::uint32_t scaledCount(std::uint32_t count, double share, Rounding rounding) {
  const double scaled = inTwoDigits(count * share, rounding);
  return std::min(
      count, std::max(1U, static_cast<std::uint32_t>(rounding == Rounding::Up ? std::ceil(scaled) : scaled)));
}

/// In any form that `size` can have. Times, handles and the curve's random `scale` stay.
void scaleSizes(Value& value, double share) {
  if (const double number = parseDouble(value.text).value_or(0); number != 0)
    value = Value{.kind = Value::Kind::Real,
                  .key = value.key,
                  .text = formatNumber(
                      std::copysign(inTwoDigits(std::abs(number) * share, Rounding::Nearest), number))};
  constexpr auto kHolders =
      std::to_array<std::string_view>({"", "base", "spread", "start", "end", "keys", "otherKeys", "v"});
  for (Value& child : value.children) {
    if (std::ranges::count(kHolders, child.key) > 0) scaleSizes(child, share);
  }
}

std::string nameIn(const LintedEffect& subject, std::size_t emitter, std::string_view key) {
  return subject.isLegacy() ? std::string(key) : fmt::format("emitters[{}].{}", emitter, key);
}

void addThinning(const LintedEffect& subject, std::size_t index, double share, std::vector<Edit>& edits) {
  const Emitter& emitter = subject.effect().emitters[index];
  const auto addCount = [&](std::string_view key, std::uint32_t count, Rounding rounding) {
    if (const std::uint32_t fewer = scaledCount(count, share, rounding); fewer != count)
      edits.push_back({.name = nameIn(subject, index, key), .value = std::to_string(fewer)});
  };
  // A pool that does not set the rate must still hold what is born.
  addCount("maxParticles", emitter.maxParticles, emitter.rate ? Rounding::Up : Rounding::Down);
  addCount("burst", emitter.burst, Rounding::Down);
  for (std::size_t i = 0; i < emitter.bursts.size(); ++i)
    addCount(fmt::format("bursts[{}].count", i), emitter.bursts[i].count, Rounding::Down);
  if (const double fewer = inTwoDigits(emitter.rateOverDistance * share, Rounding::Down); fewer > 0)
    edits.push_back(
        {.name = nameIn(subject, index, keyOf(ParameterId::RateOverDistance)), .value = formatNumber(fewer)});
  const Value* written = subject.valueAt({index, ParameterId::Rate, legacy::Key::EmissionRate});
  const double rate = written != nullptr ? parseDouble(trimmed(written->text)).value_or(0) : 0;
  if (rate <= 0 || emitter.maxParticles == 0) return;
  // Where the target ignores a plist's rate, it follows the pool, for the engines that read it.
  const double lower = emitter.rate
                           ? inTwoDigits(rate * share, Rounding::Down)
                           : inTwoDigits(rate * scaledCount(emitter.maxParticles, share, Rounding::Down) /
                                             emitter.maxParticles,
                                         Rounding::Nearest);
  if (lower > 0 && lower < rate)
    edits.push_back({.name = nameIn(subject, index, subject.isLegacy() ? written->key : "rate"),
                     .value = formatNumber(lower)});
}

void addShrinking(const LintedEffect& subject, std::size_t index, double share, std::vector<Edit>& edits) {
  // A legacy file has four keys for it.
  const std::size_t keys = subject.isLegacy() ? 4 : subject.effect().emitters[index].height ? 2 : 1;
  for (std::size_t i = 0; i < keys; ++i) {
    const ParameterId extent = i == 0 || subject.isLegacy() ? ParameterId::Size : ParameterId::Height;
    const Value* size = subject.valueAt({index, extent, legacy::Key::StartSize + i});
    if (size == nullptr) continue;
    Value smaller = *size;
    smaller.text = trimmed(size->text);
    if (legacy::Key::StartSize + i == legacy::Key::EndSize &&
        parseDouble(smaller.text) == legacy::kSameAsStart)
      continue;
    scaleSizes(smaller, share);
    if ((smaller.isNumber() || !smaller.children.empty()) && !json::meansTheSame(smaller, *size))
      edits.push_back({.name = nameIn(subject, index, size->key), .value = json::printCompact(smaller)});
  }
}

/// Each of so few particles is missed.
constexpr double kHandful = 8;

/// Fewer points would tear a trail, and a few particles of each parent cannot become a share of them.
bool canBeThinned(const Effect& effect, const Emitter& emitter) {
  constexpr std::uint32_t kFewestChildren = 4;
  const bool isBornInFews =
      emitter.hasParent() && emitter.descent.bornOn != BornOn::Path && emitter.burst < kFewestChildren;
  return emitter.look.facing != Facing::Trail && !isBornInFews &&
         (emitter.maxParticles > kHandful || !hasChildren(effect, emitter));
}

/// Searches for the largest share of an effect that keeps one budget.
class BudgetFit {
 public:
  /// With a `screen`, the budget is of area.
  BudgetFit(LintedEffect& subject, double cost, double budget, std::optional<measure::ScreenSize> screen)
      : subject_(subject), cost_(cost), budget_(budget), screen_(screen) {}

  std::vector<Edit> find() {
    constexpr int kMostTries = 6;
    constexpr double kNearEnough = 0.9;
    const std::vector<std::size_t> emitters = costlyEmitters();
    std::vector<Edit> best;
    double fits = 0;
    double exceeds = 1;
    double share = budget_ / cost_;
    for (int tries = 0; tries < kMostTries; ++tries) {
      std::vector<Edit> edits = editsFor(emitters, share);
      const std::optional<double> cost = costWith(edits);
      if (!cost) break;
      (*cost <= budget_ ? fits : exceeds) = share;
      if (*cost <= budget_) best = std::move(edits);
      if (*cost <= budget_ && *cost >= kNearEnough * budget_) break;
      // The cost is about in proportion to the share. Rounding makes steps of it, which may need a bolder
      // try.
      const double aim = *cost > budget_ ? 0.97 - 0.03 * tries : 0.97;
      share *= aim * budget_ / std::max(*cost, budget_ / 2);
      if (share <= fits || share >= exceeds) share = (fits + exceeds) / 2;
    }
    return best;
  }

 private:
  /// Without those that take only a sliver of the budget, such as a single flash.
  std::vector<std::size_t> costlyEmitters() const {
    const Effect& effect = subject_.effect();
    std::vector<double> weights;
    for (const Emitter& emitter : effect.emitters) {
      const double area = screen_ ? intervalOf(emitter.size).magnitude() *
                                        intervalOf(emitter.height.value_or(emitter.size)).magnitude()
                                  : 1;
      const double demand =
          demandOf(emitter, longestLifeOf(emitter), stepSecondsOf(effect, subject_.chosenReplay().fps));
      weights.push_back(std::min<double>(emitter.maxParticles, demand) * area);
    }
    const double mean =
        std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
    std::vector<std::size_t> costly;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      const Emitter& emitter = effect.emitters[i];
      const bool outgrowsItsSize = emitter.look.facing == Facing::Trail ||
                                   emitter.look.facing == Facing::Stretched || emitter.descent.inheritSize;
      if (weights[i] >= mean * budget_ / cost_ / 4 || (screen_ && outgrowsItsSize)) costly.push_back(i);
    }
    return costly;
  }

  /// Each line of descent is thinned in one place, since fewer parents bear fewer children. Those keep their
  /// pools, so that none comes to be too small.
  std::vector<Edit> editsFor(std::span<const std::size_t> costly, double share) const {
    const Effect& effect = subject_.effect();
    std::set<const Emitter*> thinned;
    std::set<const Emitter*> shrunk;
    for (const std::size_t index : costly) {
      const Emitter* each = &effect.emitters[index];
      if (screen_) shrunk.insert(each);
      while (each != nullptr && !canBeThinned(effect, *each)) each = parentOf(effect, *each);
      thinned.insert(each);
    }
    std::vector<Edit> edits;
    for (std::size_t index = 0; index < effect.emitters.size(); ++index) {
      const Emitter& emitter = effect.emitters[index];
      const Emitter* eldest = nullptr;
      bool inheritsSize = true;
      bool inheritsShrinking = false;
      for (const Emitter* each = &emitter; each != nullptr; each = parentOf(effect, *each)) {
        if (thinned.contains(each)) eldest = each;
        inheritsShrinking |= each != &emitter && inheritsSize && shrunk.contains(each);
        inheritsSize &= each->descent.inheritSize;
      }
      // A handful of particles only shrinks.
      const double least = eldest != nullptr ? kHandful / std::max(eldest->maxParticles, 1U) : 1;
      const double count = screen_ ? std::clamp(least, std::sqrt(share), 1.0) : share;
      if (eldest == &emitter && count < 1) addThinning(subject_, index, count, edits);
      if (shrunk.contains(&emitter) && !inheritsShrinking)
        addShrinking(subject_, index, std::sqrt(share / count), edits);
    }
    return edits;
  }

  /// An area below half of the budget is given as 0.
  std::optional<double> costWith(std::span<const Edit> edits) {
    auto parsed = std::make_shared<ParsedFile>(subject_.file().parsed());
    for (const Edit& edit : edits) {
      Result<ParsedFile, UnknownName> next = formats::assign(*parsed, {edit.name, edit.value});
      if (!next) return std::nullopt;
      *parsed = *std::move(next);
    }
    const EffectFile file = formats::readEffect(parsed, subject_.settings().replay.readOptions());
    if (!file.effect) return std::nullopt;
    const Effect& effect = *file.effect;
    // The meter's short cuts depend on what it ignores, so only one that is set as in the check can judge.
    measure::CostMeter judge(effect, subject_.textures(), screen_.value_or(measure::ScreenSize()));
    measure::CostMeter guide = judge;
    judge.ignoreAreaUpTo(screen_ ? budget_ : HUGE_VAL);
    guide.ignoreAreaUpTo(budget_ / 2);
    const creator::Placement placement = creator::placementOf(file);
    Placer placer(onScreen(placement, screen_.value_or(measure::ScreenSize())));
    const measure::ReplaySettings usual = measure::replaySettings(subject_.settings().replay, effect);
    const bool played =
        subject_.tryOut(turned(effect, placement), measure::peakReplayOf(effect, usual).settings,
                        [&](std::uint32_t, const sim::Player& player) {
                          const Frame frame = placer.place(player.frame());
                          judge.add(frame);
                          if (screen_) guide.add(frame);
                          return true;
                        });
    if (!played) return std::nullopt;
    return screen_ ? std::max(judge.cost().coveredArea, guide.cost().coveredArea) : judge.cost().peakCount;
  }

  LintedEffect& subject_;
  double cost_;
  double budget_;
  std::optional<measure::ScreenSize> screen_;
};

}  // namespace

std::vector<Edit> remedyForCount(LintedEffect& subject, double peak, double budget) {
  return budget > 0 ? BudgetFit(subject, peak, budget, std::nullopt).find() : std::vector<Edit>();
}

std::vector<Edit> remedyForArea(LintedEffect& subject, double area, double budget,
                                measure::ScreenSize screen) {
  return budget > 0 && std::isfinite(area) ? BudgetFit(subject, area, budget, screen).find()
                                           : std::vector<Edit>();
}

Edit poolEdit(const LintedEffect& subject, std::size_t emitter, std::uint32_t capacity) {
  return {.name = nameIn(subject, emitter, "maxParticles"), .value = std::to_string(capacity)};
}

}  // namespace fx::particles
