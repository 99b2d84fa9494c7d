#include "scene/presentation/player_pool.h"

#include <algorithm>
#include <cmath>

#include "sim/extent.h"

namespace fx::scene {
namespace {

/// What an emitter takes besides its pool, as particles.
constexpr std::uint64_t kSlotsPerEmitter = 64;

/// `reach` is relative to `place`.
LocalBox widened(LocalBox reach, const sim::Player& player, WorldPoint place) {
  for (std::size_t i = 0; i < player.frame().size(); ++i) {
    const ParticleView& view = player.frame()[i];
    const Vec3 offset = player.offsetOf(player.emitters()[i]);
    const auto include = [&](float x, float y, float half) {
      const WorldPoint at{x + (offset[0] - place.x), y + (offset[1] - place.y)};
      reach = {{std::min(reach.min.x, at.x - half), std::min(reach.min.y, at.y - half)},
               {std::max(reach.max.x, at.x + half), std::max(reach.max.y, at.y + half)}};
    };
    const auto shape = sim::QuadShape::of(player.emitters()[i].emitter().look);
    if (!shape.isPlain(view)) {
      sim::forEachExtent(view, shape, [&](const sim::Quad& quad, const sim::Extent& /*extent*/) {
        for (const sim::Vertex& corner : quad) include(corner.x, corner.y, 0);
      });
      continue;
    }
    for (std::uint32_t slot = 0; slot < view.count; ++slot)
      include(view[Attribute::X][slot], view[Attribute::Y][slot], std::abs(view[Attribute::Size][slot]) / 2);
  }
  return reach;
}

}  // namespace

PlayerPool::PlayerPool(std::span<const Effect> effects, std::uint32_t fps, sim::PoolOwner* owner,
                       bool interpolates)
    : fps_(fps),
      options_{.owner = owner,
               .worldSpace = true,
               .keeps = interpolates ? sim::KeptSteps::All : sim::KeptSteps::None},
      idle_(effects.size()),
      made_(effects.size()) {
  for (const Effect& effect : effects) {
    plans_.push_back(std::make_shared<sim::SharedPlans>(sim::definitionOf(effect), options_.worldSpace));
    meters_.emplace_back(effect, fps);
  }
}

void PlayerPool::reserve(EffectIndex effect, std::uint64_t count) {
  const sim::Definition& definition = plans_[effect]->definition;
  // Counted first, so that a limit is met before the memory is taken.
  slots_ += count * (capacityOf(*definition) + kSlotsPerEmitter * definition->emitters.size());
  if (exhausted()) return;
  options_.plans = plans_[effect];
  // Room for all, since a loan comes back in a destructor.
  made_[effect] += static_cast<std::size_t>(count);
  if (made_[effect] > idle_[effect].capacity()) idle_[effect].reserve(2 * made_[effect]);
  for (std::uint64_t i = 0; i < count; ++i)
    idle_[effect].push_back(std::make_unique<sim::Player>(definition, options_));
}

PlayerPool::Loan PlayerPool::borrow(const InstanceScript& script, WorldPoint position, float aim) {
  auto& idle = idle_[script.effect];
  // Counted first, so that a limit is met before the prewarming is played.
  work_ += static_cast<std::uint64_t>(meters_[script.effect].foreseen(0));
  if (idle.empty()) reserve(script.effect, 1);
  if (exhausted()) return {};
  Loan loan(idle.back().release(), {this, script.effect});
  idle.pop_back();
  // A restart keeps what the last borrower set, and prewarms with it.
  loan->moveTo({position.x, position.y, 0});
  loan->aim(aim);
  loan->scaleEmission(1);
  loan->limitParticles(UINT32_MAX);
  loan->restart(script.seed);
  return loan;
}

void PlayerPool::play(sim::Player& player, const InstanceScript& script, std::uint32_t age) {
  work_ += playUncounted(player, script, age);
}

std::uint64_t PlayerPool::playUncounted(sim::Player& player, const InstanceScript& script,
                                        std::uint32_t age) {
  const auto [first, last] = std::equal_range(script.triggerAges.begin(), script.triggerAges.end(), age);
  std::for_each(first, last, [&](std::uint32_t) { player.trigger(); });
  if (age >= script.stopAge) player.stop();
  player.advance(1.0 / fps_);
  return meters_[script.effect].ofFrame(player);
}

/// Thousands of players do not fit in a cache, and fetching a light one costs more than its step. So it takes
/// several steps in a row. The seed staggers those, so that no frame of a game gets them all.
void Demand::playAhead() {
  constexpr std::uint64_t kMostWorkAhead = 4096;
  std::uint32_t age = ages_;
  LocalBox reach = age == 0 ? LocalBox{} : asks_.back().reach;
  std::uint64_t work = 0;
  nextAhead_ = endAhead_ = 0;
  while (true) {
    const WorldPoint place = placeAt(age);
    player_->moveTo({place.x, place.y, 0});
    const std::uint64_t effort = pool_.playUncounted(*player_, script_, age);
    const std::uint32_t particles = liveCount(player_->frame());
    reach = widened(reach, *player_, place);
    const bool triggerToCome = !script_.triggerAges.empty() && script_.triggerAges.back() > age;
    const bool isLast = player_->finished() && !triggerToCome;
    ahead_[endAhead_++] = {{particles, reach}, effort + particles, isLast};
    work += effort;
    // A path may follow a game's calls, which are still to come.
    if (isLast || path_ || work > kMostWorkAhead || (++age + script_.seed) % ahead_.size() == 0) return;
  }
}

FrameDemand Demand::at(std::uint32_t age) {
  while (player_ && ages_ <= age && !pool_.exhausted()) {
    if (nextAhead_ == endAhead_) playAhead();
    const PlayedFrame& played = ahead_[nextAhead_++];
    ++ages_;
    asks_.push_back(played.ask);
    if (!keepsAll_) asks_.erase(asks_.begin(), asks_.end() - 1);
    pool_.addWork(played.work);
    mostParticles_ = std::max(mostParticles_, played.ask.particles);
    if (played.isLast) player_.reset();
  }
  if (age >= ages_) return {};
  return keepsAll_ ? asks_[age] : asks_.back();
}

FrameDemand Demand::peakBy(std::uint32_t age) {
  at(age);
  return {mostParticles_, asks_.empty() ? LocalBox{} : asks_.back().reach};
}

}  // namespace fx::scene
