#include "sim/particle_system.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/built_in.h"
#include "sim/creator_3d.h"
#include "sim/offspring.h"
#include "sim/origins.h"
#include "sim/trig.h"

namespace fx::sim {
namespace {

/// 0 for a way that is not finite, so that one bad place of the host's does not spoil the clock.
double lengthOfWay(const Vec3& way) {
  const double length =
      std::sqrt(double{way[0]} * way[0] + double{way[1]} * way[1] + double{way[2]} * way[2]);
  return std::isfinite(length) ? length : 0;
}

}  // namespace

ParticleSystem::ParticleSystem(const Effect& effect, std::uint32_t index,
                               std::unique_ptr<Behaviour> behaviour, bool worldSpace)
    : behaviour_(std::move(behaviour)),
      emitter_(behaviour_->emitter()),
      pool_(behaviour_->pool()),
      timing_(effect.timing),
      generator_(effect.generator),
      inWorld_(fx::isInWorld(effect, emitter_, worldSpace)),
      index_(index),
      limit_(capacity()) {
  if (traitsOf(timing_).hasCreator3dHabits && !emitter_.hasParent())
    creator3dClock_ = std::make_unique<Creator3dClock>(emitter_);
  if (!behaviour_->takesOrigins()) return;
  origins_ = std::make_unique<Origins>();
  const auto children = std::count_if(
      effect.emitters.begin(), effect.emitters.end(),
      [&](const Emitter& other) { return other.hasParent() && other.descent.parent == emitter_.id; });
  if (children > 0) offspring_ = std::make_unique<Offspring>(*this, *behaviour_->channels(), children);
}

ParticleSystem::~ParticleSystem() = default;

void ParticleSystem::restart(std::uint32_t seed) {
  pool_.setCount(0);
  resume(seed, {}, {});
  placedTriggers.clear();
  if (previousStep) previousStep->forget();
  if (!creator3dClock_) return;
  for (Creator3dClock::BurstProgress& burst : creator3dClock_->progress()) burst = {};
}

void ParticleSystem::resume(std::uint32_t seed, const EmissionClock& clock, const EmitterCounters& counters) {
  streams_ = streamsOf(generator_, seed, emitter_.id, index_);
  clock_ = clock;
  counters_ = counters;
  firstNewId_ = static_cast<std::uint32_t>(counters.born);
}

void ParticleSystem::prewarmFor(std::uint32_t steps, double seconds) {
  const bool wasPlaced = clock_.isPlaced;
  for (std::uint32_t i = 0; i < steps; ++i) step(seconds);
  clock_.isPlaced = wasPlaced;
}

void ParticleSystem::prewarm(float seconds) {
  const auto halfTicks = static_cast<std::int32_t>(seconds * (2 * kTicksPerSecond));
  prewarmFor(static_cast<std::uint32_t>(std::max(0, halfTicks + 1) / 2), 1.0 / kTicksPerSecond);
}

void ParticleSystem::prewarmAtStart() {
  if (emitter_.hasParent()) return;
  if (!creator3dClock_) return prewarm(emitter_.prewarm);
  prewarmFor(static_cast<std::uint32_t>(std::ceil(emitter_.prewarm)), 1);
}

bool ParticleSystem::adopt(ParticleSystem& child) {
  if (!offspring_ || child.timing_ != timing_) return false;
  offspring_->children.push_back(&child);
  return true;
}

void ParticleSystem::disownChildren() {
  if (offspring_) offspring_->children.clear();
}

std::uint32_t ParticleSystem::admit(std::uint64_t count, std::uint32_t waiting) {
  const auto fitting =
      static_cast<std::uint32_t>(std::min<std::uint64_t>(count, limit_ - pool_.count() - waiting));
  counters_.dropped += count - fitting;
  return fitting;
}

Births ParticleSystem::birthsIn(double seconds) const {
  const Vec3 own = emitter_.center();
  const Vec3 origin = inWorld_ ? controls.origin : Vec3{};
  return {.streams = streams_,
          .center = {origin[0] + own[0], origin[1] + own[1], origin[2] + own[2]},
          .seconds = seconds,
          .aim = emitter_.hasParent() ? 0 : controls.aim * kRadiansPerDegree};
}

void ParticleSystem::bear(Births births) {
  if (births.count == 0) return;
  // A particle's id is its number among the births, and with the streams it decides all its draws.
  births.firstId = static_cast<std::uint32_t>(counters_.born);
  behaviour_->initialise(births);
  counters_.born += births.count;
}

void ParticleSystem::step(double seconds, Approach approach) {
  if (previousStep && approach.stepsLeft == 1) keepPreviousStep();
  if (!placedTriggers.empty()) bearPlacedTriggers(seconds);
  if (emitter_.hasParent()) {
    clock_.pass(timing_, seconds);
  } else if (creator3dClock_) {
    emitAsCreator3d(seconds, travel(approach.stepsLeft));
  } else if (origins_ || emitter_.rateOverDistance > 0) {
    emitAlongTheWay(seconds, travel(approach.stepsLeft), approach.span > 0 ? approach.span : seconds);
  } else {
    emitPlainly(seconds);
  }
  if (offspring_) {
    for (ParticleSystem* child : offspring_->children) child->runArc(seconds, 0);
  }
  counters_.peakSlots = std::max(counters_.peakSlots, count());
  if (count() > 0) live(seconds);
  firstNewId_ = static_cast<std::uint32_t>(counters_.born);
  if (!offspring_) return;
  for (ParticleSystem* child : offspring_->children) child->step(seconds);
}

/// A sub-emitter has its newborns already, at the end of its pool.
void ParticleSystem::keepPreviousStep() {
  ParticleView before = view();
  before.count -= std::min(before.count, static_cast<std::uint32_t>(counters_.born) - firstNewId_);
  previousStep->keep(before);
}

void ParticleSystem::bearPlacedTriggers(double seconds) {
  Births alike = birthsIn(seconds);
  alike.loopShare = creator3dClock_ ? creator3dClock_->loopShare(clock_) : clock_.loopShare(emitter_);
  alike.extraLife = creator3dClock_ ? seconds : 0;
  const std::uint64_t count = controls.emissionScale.ofBurst(emitter_.burst);
  for (const Vec3& place : placedTriggers) {
    for (std::size_t axis = 0; axis < 3; ++axis) alike.center[axis] = place[axis] + emitter_.center()[axis];
    Nursery nursery(*this, alike);
    nursery.add(count, [](std::uint32_t) { return Origin(); });
    nursery.flush();
  }
  placedTriggers.clear();
}

/// Moves the clock's place on, and returns by how much. Where the host puts an emitter before its first step
/// is where it starts.
Vec3 ParticleSystem::travel(std::uint32_t stepsLeft) {
  if (!std::exchange(clock_.isPlaced, true)) clock_.place = controls.origin;
  Vec3 way{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    way[axis] = (controls.origin[axis] - clock_.place[axis]) / static_cast<float>(stepsLeft);
    clock_.place[axis] = stepsLeft == 1 ? controls.origin[axis] : clock_.place[axis] + way[axis];
  }
  return way;
}

void ParticleSystem::runArc(double seconds, double loopShare) {
  const ShapeDetail& detail = emitter_.shapeDetail;
  if (detail.arcMode == ArcMode::Random) return;
  arcRun_ =
      detail.arcSpeed * seconds * (detail.arcSpeedCurve ? valueAt(*detail.arcSpeedCurve, loopShare) : 1);
  clock_.arcPlace += arcRun_;
}

void ParticleSystem::emitPlainly(double seconds) {
  clock_.place = controls.origin;
  clock_.isPlaced = true;
  const BirthsDue due = clock_.advance(emitter_, timing_, seconds, limit_ - count(), controls.emissionScale);
  if (due.steady + due.bursts == 0) return;
  Births births = birthsIn(seconds);
  births.count = admit(due.steady + due.bursts);
  bear(births);
}

void ParticleSystem::emitAlongTheWay(double seconds, const Vec3& way, double span) {
  const BirthsDue due = clock_.advance(emitter_, timing_, seconds, limit_ - count(), controls.emissionScale);
  const bool hasBegun = due.isEmitting || due.bursts > 0 || counters_.born > 0;
  runArc(hasBegun ? seconds : 0, due.loopShare);
  // A birth without a moment of its own is at the step's start in time, but where the host wants the emitter.
  const auto originAt = [&](std::optional<double> moment) {
    Origin origin{.moment = static_cast<float>(moment.value_or(0))};
    for (std::size_t axis = 0; axis < 3 && inWorld_; ++axis) {
      if (moment)
        origin.place[axis] = clock_.place[axis] - controls.origin[axis] - way[axis] * (1 - origin.moment);
      origin.velocity[axis] = static_cast<float>(way[axis] / span);
    }
    return origin;
  };
  Births alike = birthsIn(seconds);
  alike.loopShare = due.burstShare;
  Nursery ofBursts(*this, alike);
  ofBursts.add(due.bursts, [&](std::uint32_t) { return originAt(std::nullopt); });
  ofBursts.flush();

  std::array runs{BirthRun{due.steady, emitter_.smoothBirths ? due.firstMoment : 1, due.spacing}, BirthRun()};
  constexpr double kMostAtOnce = 1e15;
  const double added =
      std::min(lengthOfWay(way) * emitter_.rateOverDistance * controls.emissionScale.factor, kMostAtOnce);
  if (due.isEmitting && added > 0) {
    const double owed = clock_.owedByDistance;
    const double whole = std::floor(owed + added);
    clock_.owedByDistance = owed + added - whole;
    runs[1] = {static_cast<std::uint64_t>(whole), (1 - owed) / added, 1 / added};
  }
  alike.loopShare = due.loopShare;
  Nursery nursery(*this, alike);
  nursery.addInOrder(runs, [&](std::size_t run, std::uint32_t, double moment) {
    return originAt(run == 1 || emitter_.smoothBirths ? std::optional(moment) : std::nullopt);
  });
  nursery.flush();
}

void ParticleSystem::emitAsCreator3d(double seconds, const Vec3& way) {
  for (const Creator3dClock::Batch& batch :
       creator3dClock_->advance(clock_, seconds, lengthOfWay(way), controls.emissionScale)) {
    if (batch.count == 0) continue;
    if (count() < limit_ && emitter_.shapeDetail.arcMode != ArcMode::Random) creator3dClock_->runArc(clock_);
    Births alike = birthsIn(seconds);
    alike.loopShare = creator3dClock_->loopShare(clock_);
    alike.extraLife = batch.extraLife;
    Nursery nursery(*this, alike);
    nursery.add(batch.count, [](std::uint32_t) { return Origin(); });
    nursery.flush();
  }
}

void ParticleSystem::live(double seconds) {
  // Under fixed timing a life counts in ticks, so that subtracting a step is exact.
  const float aged = timing_ == Timing::Fixed ? 1 : static_cast<float>(seconds);
  removeDead(traitsOf(timing_).keepsDoubles && behaviour_->ages(seconds) ? 0 : aged, seconds, false);
  behaviour_->simulate({streams_, seconds, clock_.now});
  if (offspring_) offspring_->bearAfterStep(seconds, firstNewId_);
  const std::vector<Plane>& planes = emitter_.forces.planes;
  if (std::any_of(planes.begin(), planes.end(), [](const Plane& plane) { return plane.kills; }))
    removeDead(0, seconds, true);
  if (emitter_.look.facing == Facing::Trail) behaviour_->linkTrails();
}

void ParticleSystem::removeDead(float aged, double seconds, bool hasMoved) {
  if (offspring_) {
    float* remaining = pool_.row(0);
    for (std::uint32_t slot = 0; slot < count(); ++slot) remaining[slot] -= aged;
    aged = 0;
    offspring_->bearAtDeaths(seconds, hasMoved ? static_cast<std::uint32_t>(counters_.born) : firstNewId_);
  }
  ageAndRemove(pool_, aged, traitsOf(timing_).hasCocos2dxDefects ? Sweep::Cocos2dx : Sweep::Exact);
}

void ParticleSystem::shift(const Vec3& way) {
  if (previousStep) previousStep->forget();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    clock_.place[axis] += way[axis];
    for (Vec3& place : placedTriggers) place[axis] += way[axis];
    for (const Channel x : {Channel::X, Channel::CenterX}) {
      float* row = inWorld_ ? behaviour_->channels()->row(x + axis) : nullptr;
      for (std::uint32_t slot = 0; row != nullptr && slot < count(); ++slot) row[slot] += way[axis];
    }
  }
}

void ParticleSystem::limit(std::uint32_t most) {
  limit_ = std::min(most, capacity());
  pool_.setCount(std::min(count(), limit_));
}

}  // namespace fx::sim
