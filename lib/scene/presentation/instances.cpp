#include "scene/presentation/instances.h"

#include <algorithm>
#include <cmath>

#include "scene/calls.h"
#include "scene/geometry.h"
#include "scene/hash_key.h"

namespace fx::scene {
namespace {

/// How long an effect that an event starts may emit.
constexpr std::uint32_t kOneShotSeconds = 2;
/// How long an endless spawn's demand is measured. From then on it asks for its peak.
constexpr std::uint32_t kMeasuredSeconds = 60;
constexpr std::uint64_t kWorkPerInstance = 40;

std::optional<EffectIndex> effectFor(const FireLook& look, Role role) {
  if (role == Role::Burning) return look.burning;
  if (role == Role::Exploded) return look.exploded;
  return role == Role::Special ? look.special : look.burntOut;
}

/// Whether it bears more particles when it moves, or throws them further.
bool feelsMotion(const Effect& effect) {
  return std::any_of(effect.emitters.begin(), effect.emitters.end(), [](const Emitter& emitter) {
    return emitter.rateOverDistance > 0 || emitter.inheritVelocity != 0;
  });
}

bool emitsForEver(const Effect& effect) {
  return std::any_of(effect.emitters.begin(), effect.emitters.end(), [](const Emitter& emitter) {
    const bool hasRate = birthRateOf(emitter) > 0 || emitter.rateOverDistance > 0;
    return !emitter.hasParent() && (emitter.loops() || (emitter.duration == kEndless && hasRate));
  });
}

bool hasChildren(const Effect& effect) {
  return std::any_of(effect.emitters.begin(), effect.emitters.end(),
                     [](const Emitter& emitter) { return emitter.hasParent(); });
}

/// A demand knows no aim, so an aimed instance may reach as far in any direction.
LocalBox styled(const LocalBox& reach, const Styling& styling) {
  const auto scaled = [&](WorldPoint point) {
    return WorldPoint{point.x * styling.scale, point.y * styling.scale};
  };
  if (styling.aim == 0) return {scaled(reach.min), scaled(reach.max)};
  const WorldPoint farthest{std::max(-reach.min.x, reach.max.x), std::max(-reach.min.y, reach.max.y)};
  return LocalBox::around(distanceBetween({}, scaled(farthest)));
}

}  // namespace

Instances::Instances(const Scene& scene, std::span<const Effect> effects, const LogicState& state,
                     std::uint32_t fps, PlayerPool& pool)
    : scene_(scene), effects_(effects), state_(state), fps_(fps), pool_(pool) {
  for (std::uint32_t index = 0; index < scene.timeline.size(); ++index) {
    const Tick origin = originOf(scene.timeline[index], state);
    if (origin != kNever && origin + scene.timeline[index].start < state.tick) startEntry(index);
  }
  for (const Fire& fire : state.fires) startOnGrid(fire.id, Role::Burning, fire.litAt);
}

void Instances::update(std::uint32_t frame, std::span<const Event> events, std::span<const Call> calls) {
  frame_ = frame;
  for (Instance& instance : instances_) instance.before = instance.position;
  for (const Call& call : calls) obey(call);
  burntOut_.clear();
  for (const Event& event : events) react(event);
  std::sort(burntOut_.begin(), burntOut_.end());
  pool_.addWork(kWorkPerInstance * instances_.size());
  for (Instance& instance : instances_) {
    const std::uint32_t age = frame - instance.firstFrame;
    if (instance.role == Role::Entry) {
      instance.position = positionAt(instance, frame);
      const InstanceScript& script = instance.demand->script();
      instance.isEndless = isPastFiles_ && script.stopAge == kNoAge && emitsForEver(effects_[script.effect]);
    } else if (instance.role == Role::Burning && scene_.fire) {
      instance.position = centreOf(*scene_.fire, cellOf(*scene_.fire, state_, instance.owner));
      if (std::binary_search(burntOut_.begin(), burntOut_.end(), instance.owner)) {
        // The same script, but stopped now: the flames that are in the air play out.
        const InstanceScript& script = instance.demand->script();
        instance.demand = sharedDemand(script.effect, script.seed, age);
      }
    }
    if (age == 0) instance.before = instance.position;
    measure(instance, age);
  }
  std::erase_if(instances_, [&](const Instance& instance) { return isOver(instance, frame); });
  spawns_.clear();
  for (std::size_t i = 0; i < instances_.size(); ++i) {
    if (instances_[i].role == Role::Spawned) spawns_.emplace_back(instances_[i].owner - kFirstSpawn, i);
  }
}

/// No demand can foresee a stop, so a stopped spawn is left to its own player. Without one it is over, as any
/// fading tail is left out that gets no particles.
bool Instances::isOver(const Instance& instance, std::uint32_t frame) const {
  if (instance.isStopped) return !instance.player || instance.player->finished();
  return instance.demand->over(frame - instance.firstFrame);
}

void Instances::measure(Instance& instance, std::uint32_t age) const {
  const float scale = instance.styling.scale;
  if (instance.trackedPlace)
    *instance.trackedPlace = {instance.position.x / scale, instance.position.y / scale};
  const std::uint32_t measured = kMeasuredSeconds * fps_;
  const bool isSteady =
      age > measured && !instance.trackedPlace && (instance.isEndless || instance.isStopped);
  const FrameDemand ask = isSteady ? instance.demand->peakBy(measured) : instance.demand->at(age);
  instance.asked = ask.particles;
  instance.reach = styled(ask.reach, instance.styling);
  if (instance.isStopped && instance.player && !hasChildren(*instance.player->definition()))
    instance.asked = liveCount(instance.player->frame());
}

std::uint32_t Instances::firstFrameToPlay(const Instance& instance, std::uint32_t frame) const {
  if (!instance.isEndless) return instance.firstFrame;
  const std::uint32_t span = defaultFrameCount(effects_[instance.demand->script().effect], fps_);
  return frame - std::min(span, frame - instance.firstFrame);
}

std::optional<std::size_t> Instances::indexOfSpawn(std::uint32_t spawn) const {
  const auto found = std::lower_bound(spawns_.begin(), spawns_.end(), std::pair(spawn, std::size_t{0}));
  return found != spawns_.end() && found->first == spawn ? std::optional(found->second) : std::nullopt;
}

/// On another device a spawn may be over before the recording's last call for it.
void Instances::obey(const Call& call) {
  if (call.verb == Verb::Spawn) return startSpawn(call);
  const std::optional<std::size_t> index = indexOfSpawn(call.instance);
  if (!index) return;
  Instance& instance = instances_[*index];
  if (call.verb == Verb::Move) instance.position = call.point();
  if (call.verb == Verb::Aim) instance.styling.aim = call.numbers[0];
  if (call.verb == Verb::Tint) std::copy_n(call.numbers.begin(), 4, instance.styling.tint.begin());
  if (call.verb != Verb::Stop && call.verb != Verb::Remove) return;
  instance.isStopped = true;
  instance.isEndless = false;
  if (call.verb == Verb::Remove) instance.player.reset();
  if (instance.player) instance.player->stop();
}

void Instances::startSpawn(const Call& call) {
  const Id owner = kFirstSpawn + call.instance;
  const Effect& effect = effects_[call.effect];
  const std::uint32_t seed = sharedSeed(call.effect, owner);
  Instance instance{.owner = owner,
                    .role = Role::Spawned,
                    .priority = static_cast<std::int32_t>(call.numbers[3]),
                    .firstFrame = frameOf(call.tick),
                    .position = call.point(),
                    .before = call.point(),
                    .isEndless = emitsForEver(effect),
                    .styling = {.scale = call.numbers[2]}};
  if (feelsMotion(effect)) {
    const float scale = instance.styling.scale;
    instance.trackedPlace =
        std::make_shared<WorldPoint>(WorldPoint{call.point().x / scale, call.point().y / scale});
    instance.demand =
        std::make_shared<Demand>(pool_, InstanceScript{call.effect, seed},
                                 [place = instance.trackedPlace](std::uint32_t) { return *place; });
    instance.demand->keepOnlyLatest();
  } else {
    instance.demand = sharedDemand(call.effect, seed, kNoAge);
  }
  spawns_.emplace_back(call.instance, instances_.size());
  instances_.push_back(std::move(instance));
}

std::uint32_t Instances::sharedSeed(EffectIndex effect, Id owner) const {
  const HashKey key = keyFor(state_.seed, Purpose::Instance);
  return key.with(effects_[effect].seed, key.with(owner).below(kSeedsPerEffect)).word();
}

WorldPoint Instances::positionAt(const Instance& instance, std::uint32_t frame) const {
  if (instance.role == Role::Spawned && frame < frame_) return instance.before;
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
void Instances::startEntry(std::uint32_t index) {
  const TimelineEntry& entry = scene_.timeline[index];
  const Tick origin = originOf(entry, state_);
  const std::uint32_t firstFrame = frameOf(origin + entry.start);
  const HashKey seed = keyFor(state_.seed, Purpose::Instance).with(effects_[entry.effect].seed, entry.id);
  InstanceScript script{entry.effect, seed.word()};
  if (entry.stop != kNever) script.stopAge = frameOf(origin + entry.stop) - firstFrame;
  for (const Tick trigger : entry.triggers)
    script.triggerAges.push_back(frameOf(origin + trigger) - firstFrame);
  Demand::Path path;
  if (feelsMotion(effects_[entry.effect])) {
    path = [&entry, origin, firstFrame, fps = fps_](std::uint32_t age) {
      return positionOn(entry.path, ticksAfter(firstFrame + age, fps) - origin);
    };
  }
  instances_.push_back({.owner = kFirstEntry + index,
                        .priority = entry.priority,
                        .firstFrame = firstFrame,
                        .demand = std::make_shared<Demand>(pool_, std::move(script), std::move(path))});
  instances_.back().demand->keepOnlyLatest();
}

void Instances::startOnGrid(Id owner, Role role, Tick tick) {
  if (!scene_.fire) return;
  const FireGrid& grid = *scene_.fire;
  const FireLook& look = lookOf(grid, state_, owner);
  const std::optional<EffectIndex> effect = effectFor(look, role);
  if (!effect) return;
  const std::uint32_t seed = sharedSeed(*effect, owner);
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
  if (!demand) demand = std::make_shared<Demand>(pool_, InstanceScript{effect, seed, stopAge});
  return demand;
}

/// The frame in which a tick is played.
std::uint32_t Instances::frameOf(Tick tick) const {
  return framesFor(tick + 1, fps_);
}

}  // namespace fx::scene
