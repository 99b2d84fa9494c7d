#include "sim/offspring.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"

namespace fx::sim {
namespace {

/// `event` tells a parent's bursts or paths apart, and `number` the children of one.
std::uint32_t childKey(std::uint32_t parentKey, std::uint32_t event, std::uint32_t number) {
  return mix(mix(mix(parentKey + 0x9E3779B9U) + event) + number) & kWordInAFloat;
}

/// 0 for NaN too.
std::uint64_t wholeCount(double count) {
  constexpr double kMost = 1e15;
  return count > 0 ? static_cast<std::uint64_t>(std::min(count, kMost)) : 0;
}

}  // namespace

Offspring::Offspring(ParticleSystem& parent, ChannelPool& particles, std::size_t count)
    : parent_(parent), particles_(particles) {
  children.reserve(count);
  selected_.reserve(parent.capacity());
}

template <typename Takes>
void Offspring::select(const Takes& takes) {
  const Pool& pool = particles_.pool();
  selected_.clear();
  for (std::uint32_t slot = 0; slot < pool.count(); ++slot) {
    if (takes(slot)) selected_.push_back(std::uint64_t{pool.ids()[slot] & kWordInAFloat} << 32 | slot);
  }
  std::sort(selected_.begin(), selected_.end());
}

/// With the parent's own key.
Origin Offspring::originAt(std::uint32_t slot, const ParticleSystem& child, Channel velocity) const {
  Origin origin{.key = particles_.keyAt(slot),
                .parentId = particles_.pool().ids()[slot] & kWordInAFloat,
                .size = particles_.column(Channel::Size)[slot]};
  const Vec3 offset = parent_.offset();
  for (std::size_t axis = 0; axis < 3; ++axis) {
    origin.place[axis] =
        particles_.column(Channel::X + axis)[slot] + (offset[axis] - child.controls.origin[axis]);
    origin.velocity[axis] = particles_.column(velocity + axis)[slot];
  }
  for (std::size_t c = 0; c < origin.color.size(); ++c)
    origin.color[c] = particles_.column(Channel::Red + 2 * c)[slot];
  return origin;
}

/// Whether its id is `firstId` or a later one. Ids may wrap round.
bool Offspring::isFrom(std::uint32_t firstId, std::uint32_t slot) const {
  return particles_.pool().ids()[slot] - firstId <
         static_cast<std::uint32_t>(parent_.counters().born) - firstId;
}

/// In seconds.
double Offspring::ageAt(std::uint32_t slot) const {
  const double age =
      double{particles_.column(Channel::Lifetime)[slot]} - particles_.column(Channel::Remaining)[slot];
  return parent_.timing() == Timing::Fixed ? age / kTicksPerSecond : age;
}

/// Of a path, that is the first child of its rate.
void Offspring::bearBursts(ParticleSystem& child, double seconds, bool hasMoved) {
  const Emitter& emitter = child.emitter();
  const BornOn event = emitter.descent.bornOn;
  const bool collides = event == BornOn::Collision;
  const std::uint32_t count = event != BornOn::Path ? emitter.burst : (birthRateOf(emitter) > 0 ? 1 : 0);
  Nursery nursery(child, child.birthsIn(seconds));
  for (const std::uint64_t entry : selected_) {
    const auto slot = static_cast<std::uint32_t>(entry);
    // A bounce has turned the parent's velocity, while its heading still points into the plane.
    Origin origin = originAt(slot, child, collides ? Channel::VelocityX : Channel::HeadingX);
    for (std::size_t axis = 0; axis < 3 && event == BornOn::Birth && hasMoved; ++axis)
      origin.place[axis] -= origin.velocity[axis] * static_cast<float>(ageAt(slot));
    const std::uint32_t key = origin.key;
    const auto occasion = collides ? bitCast<std::uint32_t>(particles_.row(Channel::Remaining)[slot])
                                   : static_cast<std::uint32_t>(event == BornOn::Path);
    nursery.add(count, [&](std::uint32_t k) {
      origin.key = childKey(key, occasion, k);
      return origin;
    });
  }
  nursery.flush();
}

void Offspring::endChildren(ParticleSystem& child) const {
  ChannelPool* particles = child.behaviour().channels();
  if (particles == nullptr) return;
  for (std::uint32_t slot = 0; slot < child.count(); ++slot) {
    const std::uint64_t parentId = bitCast<std::uint32_t>(particles->row(Channel::ParentId)[slot]);
    const auto dead = std::lower_bound(selected_.begin(), selected_.end(), parentId << 32);
    if (dead != selected_.end() && *dead >> 32 == parentId) particles->row(Channel::Remaining)[slot] = 0;
  }
}

void Offspring::bearAtDeaths(double seconds, std::uint32_t firstUnmovedId) {
  const float* remaining = particles_.row(Channel::Remaining);
  select([&](std::uint32_t slot) { return remaining[slot] <= 0; });
  if (selected_.empty()) return;
  for (ParticleSystem* child : children) {
    const Descent& descent = child->emitter().descent;
    if (descent.endsWithParent) endChildren(*child);
    if (descent.bornOn == BornOn::Death && !child->clock().stopped) bearBursts(*child, seconds, true);
  }
  std::erase_if(selected_, [&](std::uint64_t entry) {
    return !isFrom(firstUnmovedId, static_cast<std::uint32_t>(entry));
  });
  for (ParticleSystem* child : children) {
    const Descent& descent = child->emitter().descent;
    const bool isOfBirth = descent.bornOn == BornOn::Birth || descent.bornOn == BornOn::Path;
    if (isOfBirth && !descent.endsWithParent && !child->clock().stopped) bearBursts(*child, seconds, false);
  }
}

/// One at the parent's birth, and one whenever its age passes a multiple of the interval.
Offspring::PathBirths Offspring::byTime(std::uint32_t slot, double rate, double seconds, bool isNew) const {
  // An age in floats may fall just short of a step's end.
  constexpr double kSlack = 1e-3;
  if (rate == 0) return {};
  const double age = ageAt(slot);
  const double before = (age - seconds) * rate;
  const double first = isNew ? 0 : std::floor(before + kSlack) + 1;
  const double spacing = 1 / (rate * seconds);
  return {first,
          {wholeCount(std::floor(age * rate + kSlack) + 1 - first), (first - before) * spacing, spacing}};
}

Offspring::PathBirths Offspring::byDistance(std::uint32_t slot, double rate) const {
  const double before = particles_.column(Channel::TravelledBefore)[slot] * rate;
  const double after = particles_.column(Channel::Travelled)[slot] * rate;
  if (!(after > before)) return {};
  const double first = std::floor(before) + 1;
  return {
      first,
      {wholeCount(std::floor(after) + 1 - first), (first - before) / (after - before), 1 / (after - before)}};
}

void Offspring::bearAlongPaths(ParticleSystem& child, double seconds, std::uint32_t firstNewId) {
  const Emitter& emitter = child.emitter();
  const double rate = std::min(birthRateOf(emitter), limits::kBirthsPerSecond);
  const auto runsOf = [&](std::uint32_t slot) {
    return std::array{byTime(slot, rate, seconds, isFrom(firstNewId, slot)),
                      byDistance(slot, emitter.rateOverDistance)};
  };
  select([&](std::uint32_t slot) {
    const auto [timed, spaced] = runsOf(slot);
    return timed.run.count > 0 || spaced.run.count > 0;
  });
  Nursery nursery(child, child.birthsIn(seconds));
  for (const std::uint64_t entry : selected_) {
    const auto slot = static_cast<std::uint32_t>(entry);
    const Origin end = originAt(slot, child, Channel::HeadingX);
    const std::array<PathBirths, 2> paths = runsOf(slot);
    nursery.addInOrder({paths[0].run, paths[1].run}, [&](std::size_t run, std::uint32_t k, double moment) {
      Origin origin = end;
      origin.key = childKey(end.key, static_cast<std::uint32_t>(run) + 1,
                            static_cast<std::uint32_t>(wholeCount(paths[run].first)) + k);
      origin.moment = static_cast<float>(moment);
      for (std::size_t axis = 0; axis < 3; ++axis)
        origin.place[axis] -= end.velocity[axis] * static_cast<float>(seconds) * (1 - origin.moment);
      return origin;
    });
  }
  nursery.flush();
}

void Offspring::bearAfterStep(double seconds, std::uint32_t firstNewId) {
  const Column hits = particles_.column(Channel::Hit);
  for (ParticleSystem* child : children) {
    const BornOn event = child->emitter().descent.bornOn;
    if (child->clock().stopped || event == BornOn::Death) continue;
    if (event == BornOn::Path) {
      bearAlongPaths(*child, seconds, firstNewId);
      continue;
    }
    select([&](std::uint32_t slot) {
      return event == BornOn::Birth ? isFrom(firstNewId, slot) : hits[slot] < 0;
    });
    bearBursts(*child, seconds, true);
  }
}

}  // namespace fx::sim
