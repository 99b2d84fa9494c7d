#include "scene/instances.h"

#include <algorithm>

#include "scene/geometry.h"
#include "scene/keyed.h"

namespace fx::scene {
namespace {

/// Fires play one of a few seeds, so that any number of them need only a few demands.
constexpr std::uint32_t kSeedsPerEffect = 8;
/// How long an effect that an event starts may emit.
constexpr std::uint32_t kOneShotSeconds = 2;
constexpr std::uint64_t kWorkPerInstance = 40;

std::optional<EffectIndex> effectFor(const FireLook& look, Role role) {
  if (role == Role::Burning) return look.burning;
  if (role == Role::Exploded) return look.exploded;
  return role == Role::Special ? look.special : look.burntOut;
}

}  // namespace

Instances::Instances(const Scene& scene, std::span<const Effect> effects, const LogicState& state,
                     std::uint32_t fps, SimulationPool& pool)
    : scene_(scene), effects_(effects), state_(state), fps_(fps), pool_(pool) {
  for (std::uint32_t place = 0; place < scene.timeline.size(); ++place) {
    const Tick origin = originOf(scene.timeline[place], state);
    if (origin != kNever && origin + scene.timeline[place].start < state.tick) startEntry(place);
  }
  for (const Fire& fire : state.fires) startOnGrid(fire.id, Role::Burning, fire.litAt);
}

void Instances::update(std::uint32_t frame, std::span<const Event> events) {
  burntOut_.clear();
  for (const Event& event : events) react(event);
  std::sort(burntOut_.begin(), burntOut_.end());
  pool_.addWork(kWorkPerInstance * instances_.size());
  for (Instance& instance : instances_) {
    const std::uint32_t age = frame - instance.firstFrame;
    if (instance.role == Role::Entry) {
      instance.position = positionAt(instance, frame);
    } else if (instance.role == Role::Burning && scene_.fire) {
      instance.position = centreOf(*scene_.fire, cellOf(*scene_.fire, state_, instance.owner));
      if (std::binary_search(burntOut_.begin(), burntOut_.end(), instance.owner)) {
        const Script& script = instance.demand->script();
        instance.demand = sharedDemand(script.effect, script.seed, age);
      }
    }
    const Ask ask = instance.demand->at(age);
    instance.asked = ask.particles;
    instance.reach = ask.reach;
  }
  std::erase_if(instances_,
                [&](const Instance& instance) { return instance.demand->over(frame - instance.firstFrame); });
}

Point Instances::positionAt(const Instance& instance, std::uint32_t frame) const {
  if (instance.role != Role::Entry) return instance.position;
  const TimelineEntry& entry = scene_.timeline[instance.owner - kFirstEntry];
  return positionOn(entry.path, ticksAfter(frame, fps_) - originOf(entry, state_));
}

void Instances::react(const Event& event) {
  if (event.kind == EventKind::Started) startEntry(event.subject - kFirstEntry);
  if (event.kind == EventKind::Ignited) startOnGrid(event.subject, Role::Burning, event.tick);
  if (event.kind == EventKind::Exploded) startOnGrid(event.subject, Role::Exploded, event.tick);
  if (event.kind == EventKind::Special) startOnGrid(event.subject, Role::Special, event.tick);
  if (event.kind != EventKind::BurntOut) return;
  burntOut_.push_back(event.subject);
  startOnGrid(event.subject, Role::BurntOut, event.tick);
}

/// Its triggers and its stop are fixed once it has started, so they go into the script at once.
void Instances::startEntry(std::uint32_t place) {
  const TimelineEntry& entry = scene_.timeline[place];
  const Tick origin = originOf(entry, state_);
  const std::uint32_t firstFrame = frameOf(origin + entry.start);
  const Key seed = keyFor(state_.seed, Purpose::Instance).with(effects_[entry.effect].seed, entry.id);
  Script script{entry.effect, seed.word()};
  if (entry.stop != kNever) script.stopAge = frameOf(origin + entry.stop) - firstFrame;
  for (const Tick trigger : entry.triggers)
    script.triggerAges.push_back(frameOf(origin + trigger) - firstFrame);
  instances_.push_back({.owner = kFirstEntry + place,
                        .priority = entry.priority,
                        .firstFrame = firstFrame,
                        .demand = std::make_shared<Demand>(pool_, std::move(script))});
}

void Instances::startOnGrid(Id owner, Role role, Tick tick) {
  if (!scene_.fire) return;
  const FireGrid& grid = *scene_.fire;
  const FireLook& look = lookOf(grid, state_, owner);
  const std::optional<EffectIndex> effect = effectFor(look, role);
  if (!effect) return;
  const Key key = keyFor(state_.seed, Purpose::Instance);
  const std::uint32_t seed = key.with(effects_[*effect].seed, key.with(owner).below(kSeedsPerEffect)).word();
  instances_.push_back(
      {.owner = owner,
       .role = role,
       .priority = look.priority,
       .firstFrame = frameOf(tick),
       .demand = sharedDemand(*effect, seed, role == Role::Burning ? kNoAge : kOneShotSeconds * fps_),
       .position = centreOf(grid, cellOf(grid, state_, owner))});
}

std::shared_ptr<Demand> Instances::sharedDemand(EffectIndex effect, std::uint32_t seed,
                                                std::uint32_t stopAge) {
  std::shared_ptr<Demand>& demand = demands_[{effect, seed, stopAge}];
  if (!demand) demand = std::make_shared<Demand>(pool_, Script{effect, seed, stopAge});
  return demand;
}

std::uint32_t Instances::frameOf(Tick tick) const {
  return framesFor(tick + 1, fps_);
}

}  // namespace fx::scene
