#include "sim/player.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/float_mode.h"
#include "base/limits.h"
#include "effect/parameters.h"
#include "sim/built_in.h"
#include "sim/creator_3d.h"

namespace fx::sim {
namespace {

/// Otherwise the live particles mean nothing to the edited emitter, and must drain.
bool canChangeInPlace(const PlayingEmitter& old, const Effect& next, const Emitter& edited, bool worldSpace) {
  return old.system && !restartsPool(old.emitter(), edited) && !restartsPool(*old.definition, next) &&
         old.system->isInWorld() == isInWorld(next, edited, worldSpace);
}

/// Creator's bursts go on where they stood, unless the edit has changed them.
void keepBursts(ParticleSystem& from, ParticleSystem& to) {
  if (from.creator3dClock() != nullptr && to.creator3dClock() != nullptr &&
      from.emitter().bursts == to.emitter().bursts && from.emitter().burst == to.emitter().burst) {
    const auto progress = from.creator3dClock()->progress();
    std::copy(progress.begin(), progress.end(), to.creator3dClock()->progress().begin());
  }
}

void beginDraining(PlayingEmitter& old) {
  if (!old.system) return;
  old.system->clock().stopped = true;
  old.system->clock().triggers = 0;
  old.system->placedTriggers.clear();
}

std::unique_ptr<ParticleSystem> systemAround(std::unique_ptr<Behaviour> behaviour,
                                             const PlayerOptions& options, const Effect& effect,
                                             std::uint32_t index) {
  auto system = std::make_unique<ParticleSystem>(effect, index, std::move(behaviour), options.worldSpace);
  if (options.keeps == KeptSteps::All ||
      (options.keeps == KeptSteps::Fixed && effect.timing == Timing::Fixed))
    system->previousStep = std::make_unique<PreviousStep>(system->capacity());
  return system;
}

}  // namespace

Definition definitionOf(Effect effect) {
  return std::make_shared<const Effect>(withoutExtras(std::move(effect)));
}

SharedPlans::SharedPlans(Definition planned, bool worldSpace) : definition(std::move(planned)) {
  const StandardFloatMode floatMode;
  for (const Emitter& emitter : definition->emitters)
    emitters.push_back(planFor(*definition, emitter, worldSpace));
}

std::unique_ptr<ParticleSystem> makeSystem(const PlayerOptions& options, const Effect& effect,
                                           std::uint32_t index, std::uint64_t layout) {
  const Emitter& emitter = effect.emitters[index];
  std::unique_ptr<Behaviour> behaviour =
      options.customBehaviour ? options.customBehaviour(effect, emitter) : nullptr;
  if (!behaviour) {
    const bool isPlanned = options.plans && options.plans->definition.get() == &effect && layout == 0;
    behaviour = builtInBehaviour(
        isPlanned ? options.plans->emitters[index] : planFor(effect, emitter, options.worldSpace, layout),
        options.owner, options.worldSpace);
  }
  return systemAround(std::move(behaviour), options, effect, index);
}

// A start is a reload of nothing, in which every emitter is new.
Player::Player(Definition definition, PlayerOptions options) : options_(std::move(options)) {
  reload(std::move(definition));
}

Player::Player(Definition definition, PlayerOptions options, std::vector<PlayingEmitter> emitters)
    : options_(std::move(options)), definition_(std::move(definition)), emitters_(std::move(emitters)) {
  const StandardFloatMode floatMode;
  rebuildViews();
}

/// An emitter that the host has stopped stays stopped in its new pool, and so is not prewarmed.
void Player::start(PlayingEmitter& each) const {
  auto system = makeSystem(options_, *each.definition, each.index);
  system->controls = controlsOf(each);
  system->resume(options_.seed.value_or(each.definition->seed), {.stopped = each.stopped}, {});
  each.awaitsPrewarm = !each.stopped && system->isParent();
  if (!each.stopped && !system->isParent()) system->prewarmAtStart();
  each.system = std::move(system);
}

void Player::restart(std::optional<std::uint32_t> seed) {
  const StandardFloatMode floatMode;
  if (seed) options_.seed = seed;
  viewCount_ = 0;
  for (PlayingEmitter& each : emitters_) {
    each.pacer = {};
    each.stopped = false;
    each.births = 0;
    if (drains(each)) each.system.reset();
    if (each.system) each.system->restart(options_.seed.value_or(definition_->seed));
  }
  if (!steady_) linkFamilies();
  passControls();
  for (PlayingEmitter& each : emitters_) {
    if (each.system) each.system->prewarmAtStart();
  }
  endFrame();
}

/// What an emitter of the next definition plays as. It has no system if `old` must drain first.
PlayingEmitter Player::successor(const PlayingEmitter* old, const Definition& next,
                                 std::uint32_t index) const {
  PlayingEmitter each{.definition = next, .index = index, .origin = options_.origin};
  if (old == nullptr) {
    start(each);
  } else if (canChangeInPlace(*old, *next, each.emitter(), options_.worldSpace)) {
    each = {next, index, nullptr, old->pacer, old->origin, old->stopped};
    each.system =
        systemAround(old->system->behaviour().edited(*next, each.emitter()), options_, *next, index);
    if (!each.emitter().hasParent()) each.system->placedTriggers = old->system->placedTriggers;
    if (each.system->previousStep) each.system->previousStep->copyFrom(*old->system->previousStep);
    keepBursts(*old->system, *each.system);
    EmissionClock clock = old->system->clock();
    // `old` may be draining from an edit that this one undoes, and then it emits again.
    clock.stopped = old->stopped;
    clock.retime(each.emitter(), next->timing);
    each.system->resume(options_.seed.value_or(next->seed), clock, old->system->counters());
  }
  return each;
}

void Player::reload(Definition next) {
  const StandardFloatMode floatMode;
  // First all that can fail, beside the emitters that play.
  std::vector<PlayingEmitter> emitters;
  std::vector<const PlayingEmitter*> predecessors;
  emitters.reserve(next->emitters.size() + emitters_.size());
  views_.reserve(emitters.capacity());
  for (std::uint32_t index = 0; index < next->emitters.size(); ++index) {
    const auto old = std::find_if(emitters_.begin(), emitters_.end(), [&](const PlayingEmitter& each) {
      return each.emitter().id == next->emitters[index].id;
    });
    predecessors.push_back(old == emitters_.end() ? nullptr : &*old);
    emitters.push_back(successor(predecessors.back(), next, index));
  }
  // A behaviour that cannot show its particles must throw before anything has changed.
  for (const std::vector<PlayingEmitter>* group : {&emitters, &emitters_}) {
    for (const PlayingEmitter& each : *group) {
      if (each.system) each.system->view();
    }
  }

  // Then only moves. An emitter that must drain keeps its successor's place, and a removed one goes last.
  for (PlayingEmitter& old : emitters_) {
    const auto index = static_cast<std::size_t>(std::find(predecessors.begin(), predecessors.end(), &old) -
                                                predecessors.begin());
    const bool removed = index == predecessors.size();
    if (!removed && emitters[index].system) continue;
    beginDraining(old);
    (removed ? emitters.emplace_back() : emitters[index]) = std::move(old);
  }
  emitters_ = std::move(emitters);
  definition_ = std::move(next);
  rebuildViews();
}

void Player::advance(double seconds) {
  const StandardFloatMode floatMode;
  viewCount_ = 0;
  // Pacers mostly stand alike, and then one cut serves all. That counts where emitters are many and small.
  std::optional<std::int64_t> flicksBeforeCut;
  Pacer afterCut;
  FrameSteps steps;
  for (PlayingEmitter& each : emitters_) {
    if (!each.system) continue;
    each.system->controls = controlsOf(each);
    each.births = each.system->counters().born;
  }
  for (PlayingEmitter& each : emitters_) {
    if (!each.system) continue;
    if (flicksBeforeCut != each.pacer.pendingFlicks) {
      // An emitter that drains may have another timing.
      if (steady_) flicksBeforeCut = each.pacer.pendingFlicks;
      afterCut = each.pacer;
      steps = afterCut.cut(*each.definition, seconds);
    }
    each.pacer = afterCut;
    for (std::uint32_t left = each.isAdopted ? 0 : steps.count; left > 0; --left)
      each.system->step(steps.seconds, {left, steps.span});
  }
  for (PlayingEmitter& each : emitters_) {
    if (each.system) each.births = each.system->counters().born - each.births;
  }
  endFrame();
}

void Player::prewarm(float seconds) {
  const StandardFloatMode floatMode;
  viewCount_ = 0;
  passControls();
  for (PlayingEmitter& each : emitters_) {
    if (each.system && !each.isAdopted) each.system->prewarm(seconds);
  }
  endFrame();
}

void Player::passControls() {
  for (PlayingEmitter& each : emitters_) {
    if (each.system) each.system->controls = controlsOf(each);
  }
}

/// A child that drains has no more births, and steps alone. So only the current definition links emitters,
/// and that has no cycle.
void Player::linkFamilies() {
  for (PlayingEmitter& each : emitters_) {
    each.isAdopted = false;
    if (each.system) each.system->disownChildren();
  }
  for (PlayingEmitter& child : emitters_) {
    if (!child.system || drains(child) || !child.emitter().hasParent()) continue;
    const auto parent = std::find_if(emitters_.begin(), emitters_.end(), [&](const PlayingEmitter& each) {
      return each.emitter().id == child.emitter().descent.parent;
    });
    child.isAdopted = parent != emitters_.end() && parent->system && parent->system->adopt(*child.system);
  }
  for (PlayingEmitter& each : emitters_) {
    if (!std::exchange(each.awaitsPrewarm, false) || !each.system) continue;
    passControls();
    each.system->prewarmAtStart();
  }
}

void Player::endFrame() {
  if (!steady_) return replaceDrained();
  ParticleView* view = views_.data();
  for (const PlayingEmitter& each : emitters_) view++->count = each.system->count();
  viewCount_ = emitters_.size();
}

/// Frees each drained pool before its successor's is taken, so that the two never need memory together.
void Player::replaceDrained() {
  for (PlayingEmitter& each : emitters_) {
    if (drains(each) && each.system && each.system->count() == 0) each.system.reset();
  }
  const auto removed = emitters_.begin() + static_cast<std::ptrdiff_t>(definition_->emitters.size());
  emitters_.erase(
      std::remove_if(removed, emitters_.end(), [](const PlayingEmitter& each) { return !each.system; }),
      emitters_.end());
  // The other emitters show even if there is no memory for a new pool.
  rebuildViews();
  for (std::uint32_t index = 0; index < definition_->emitters.size(); ++index) {
    PlayingEmitter& each = emitters_[index];
    if (each.system) continue;
    each = {definition_, index, nullptr, {}, each.origin, each.stopped};
    start(each);
    rebuildViews();
  }
}

/// For when the systems may be other ones. If a behaviour throws, the views from its emitter on stay empty.
void Player::rebuildViews() {
  steady_ = false;
  views_.assign(emitters_.size(), {});
  viewCount_ = views_.size();
  linkFamilies();
  if (mostParticles_ != UINT32_MAX) limitParticles(mostParticles_);
  for (std::size_t i = 0; i < emitters_.size(); ++i) {
    if (emitters_[i].system) views_[i] = emitters_[i].system->view();
  }
  steady_ = !options_.customBehaviour &&
            std::all_of(emitters_.begin(), emitters_.end(),
                        [&](const PlayingEmitter& each) { return each.system && !drains(each); });
}

template <typename Action>
bool Player::forEmitter(const char* id, const Action& action) {
  bool found = id == nullptr;
  for (PlayingEmitter& each : emitters_) {
    if (id != nullptr && each.emitter().id != id) continue;
    action(each);
    found = true;
  }
  return found;
}

bool Player::trigger(const char* id) {
  return forEmitter(id, [&](PlayingEmitter& each) {
    if (each.system && !drains(each) && !each.emitter().hasParent()) ++each.system->clock().triggers;
  });
}

bool Player::stop(const char* id) {
  return forEmitter(id, [&](PlayingEmitter& each) {
    if (id == nullptr && each.emitter().hasParent()) return;
    each.stopped = true;
    if (each.system) each.system->clock().stopped = true;
  });
}

bool Player::moveTo(const Vec3& origin, const char* id) {
  if (id == nullptr) options_.origin = origin;
  return forEmitter(id, [&](PlayingEmitter& each) { each.origin = origin; });
}

void Player::moveAllWith(const Vec3& origin) {
  const Vec3& from = options_.origin;
  for (PlayingEmitter& each : emitters_) {
    if (each.system && each.system->behaviour().channels() != nullptr)
      each.system->shift({origin[0] - from[0], origin[1] - from[1], origin[2] - from[2]});
    for (std::size_t axis = 0; axis < 3; ++axis)
      each.origin[axis] = origin[axis] + (each.origin[axis] - options_.origin[axis]);
  }
  options_.origin = origin;
}

bool Player::triggerAt(const Vec3& place, const char* id) {
  bool isMeant = false;
  bool isFull = false;
  forEmitter(id, [&](PlayingEmitter& each) {
    if (!bearsAnywhere(each)) return;
    std::vector<Vec3>& waiting = each.system->placedTriggers;
    isMeant = true;
    isFull = isFull || waiting.size() == limits::kPlacedTriggers;
    if (waiting.size() == waiting.capacity()) waiting.reserve(2 * waiting.size() + 1);
  });
  if (!isMeant || isFull) return false;
  return forEmitter(id, [&](PlayingEmitter& each) {
    if (bearsAnywhere(each) && each.emitter().burst > 0) each.system->placedTriggers.push_back(place);
  });
}

void Player::aim(float degrees) {
  // Exact, so a host may count whole turns for ever.
  aim_ = std::fmod(degrees, 360.0F);
}

ParticleView Player::between(std::size_t emitter, std::optional<float> share) const {
  const PlayingEmitter& each = emitters_[emitter];
  if (!each.system || !each.system->previousStep) return views_[emitter];
  return each.system->previousStep->toward(views_[emitter], share.value_or(each.pacer.pendingShare()));
}

void Player::limitParticles(std::uint32_t most) {
  mostParticles_ = most;
  std::uint64_t total = 0;
  std::uint32_t pools = 0;
  for (const PlayingEmitter& each : emitters_) {
    total += each.system ? each.system->capacity() : 0;
    pools += each.system && each.system->capacity() > 0 ? 1 : 0;
  }
  // What each gets first, and the rest is shared.
  const std::uint32_t first = emissionScale_.keepsOne && most >= pools ? 1 : 0;
  const std::uint64_t rest = most - first * pools;
  total = std::max<std::uint64_t>(total - first * pools, 1);
  // Rounding the running sum hands out every particle, and none twice.
  std::uint64_t before = 0;
  for (std::size_t i = 0; i < emitters_.size(); ++i) {
    ParticleSystem* system = emitters_[i].system.get();
    if (system == nullptr || system->capacity() == 0) continue;
    const std::uint64_t after = before + system->capacity() - first;
    system->limit(static_cast<std::uint32_t>(first + after * rest / total - before * rest / total));
    views_[i].count = std::min(views_[i].count, system->count());
    before = after;
  }
}

bool Player::finished() const {
  return std::all_of(emitters_.begin(), emitters_.end(), [&](const PlayingEmitter& each) {
    return !drains(each) && each.system && each.system->finished();
  });
}

}  // namespace fx::sim
