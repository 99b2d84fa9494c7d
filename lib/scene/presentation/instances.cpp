#include "scene/presentation/instances.h"

#include <algorithm>

#include "scene/geometry.h"
#include "scene/hash_key.h"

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

constexpr std::uint32_t kFarEmissionDivisor = 2;

/// Owner and role break ties, so the order does not depend on how a library builds its heap.
bool ranksBefore(const Instance* a, const Instance* b) {
  return std::tuple(!a->visible, -a->priority, a->distance, a->owner, a->role) <
         std::tuple(!b->visible, -b->priority, b->distance, b->owner, b->role);
}

bool isReduced(const Instance& instance, const CameraView& view, DetailStage stage, DetailStage from) {
  return stage >= from && instance.distance > view.farDistance;
}

std::uint32_t quotaAt(const Instance& instance, const CameraView& view, DetailStage stage) {
  return isReduced(instance, view, stage, DetailStage::FarSprites) ? 0 : instance.quota;
}

/// What merely fades or flashes gets no sprite.
bool needsSprite(const Instance& instance, std::uint32_t frame) {
  const bool lasts = instance.role == Role::Entry || instance.role == Role::Burning;
  return lasts && instance.visible && instance.asked > 0 &&
         frame - instance.firstFrame < instance.demand->script().stopAge;
}

/// An instance that gets particles late is first played up to now, so that it shows its true age.
void playUpTo(Instance& instance, const Instances& instances, PlayerPool& pool, std::uint32_t frame,
              float emission) {
  const InstanceScript& script = instance.demand->script();
  std::uint32_t next = frame;
  if (!instance.player) {
    next = instance.firstFrame;
    instance.player = pool.borrow(script, instances.positionAt(instance, next));
    if (!instance.player) return;
  }
  sim::Player& player = *instance.player;
  player.scaleEmission(emission);
  // A limit is shared among the emitters by capacity, so it would thin even an instance that got all it asked
  // for. Such a one plays without, and is cut afterwards only if it has more.
  player.limitParticles(instance.quota < instance.asked ? instance.quota : UINT32_MAX);
  for (; next <= frame && !pool.exhausted(); ++next) {
    const WorldPoint position = instances.positionAt(instance, next);
    player.moveTo({position.x, position.y, 0});
    pool.play(player, script, next - instance.firstFrame);
  }
  if (liveCount(player.frame()) > instance.quota) player.limitParticles(instance.quota);
}

Sprite spriteFor(const Instance& instance, std::uint32_t frame) {
  const HashKey flicker =
      keyFor(instance.demand->script().seed, Purpose::Flicker).with(instance.owner, frame / 4);
  return {instance.position, 0.7F + 0.3F * flicker.unit(), instance.role == Role::Burning};
}

/// Whether it bears more particles when it moves, or throws them further.
bool feelsMotion(const Effect& effect) {
  return std::any_of(effect.emitters.begin(), effect.emitters.end(), [](const Emitter& emitter) {
    return emitter.rateOverDistance > 0 || emitter.inheritVelocity != 0;
  });
}

ParticleView inWorldSpace(ParticleView view, const Vec3& offset, PresentedFrame& shown) {
  for (std::size_t axis = 0; axis < 2; ++axis) {
    if (offset[axis] == 0) continue;
    std::vector<float>& moved = shown.movedColumns.emplace_back(view.count + kLanes);
    for (std::uint32_t slot = 0; slot < view.count; ++slot)
      moved[slot] = view.columns[axis][slot] + offset[axis];
    view.columns[axis] = Column::varying(moved.data());
  }
  return view;
}

void showParticles(const Instance& instance, PresentedFrame& shown) {
  const sim::Player& player = *instance.player;
  const Frame views = player.frame();
  for (std::uint32_t emitter = 0; emitter < views.size(); ++emitter) {
    if (views[emitter].count == 0) continue;
    shown.particles.push_back(
        inWorldSpace(views[emitter], player.offsetOf(player.emitters()[emitter]), shown));
    shown.emitters.push_back({instance.demand->script().effect, emitter, instance.owner, instance.role});
  }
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
        // The same script, but stopped now: the flames that are in the air play out.
        const InstanceScript& script = instance.demand->script();
        instance.demand = sharedDemand(script.effect, script.seed, age);
      }
    }
    const FrameDemand ask = instance.demand->at(age);
    instance.asked = ask.particles;
    instance.reach = ask.reach;
  }
  std::erase_if(instances_,
                [&](const Instance& instance) { return instance.demand->over(frame - instance.firstFrame); });
}

WorldPoint Instances::positionAt(const Instance& instance, std::uint32_t frame) const {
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
}

void Instances::startOnGrid(Id owner, Role role, Tick tick) {
  if (!scene_.fire) return;
  const FireGrid& grid = *scene_.fire;
  const FireLook& look = lookOf(grid, state_, owner);
  const std::optional<EffectIndex> effect = effectFor(look, role);
  if (!effect) return;
  const HashKey key = keyFor(state_.seed, Purpose::Instance);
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
  if (!demand) demand = std::make_shared<Demand>(pool_, InstanceScript{effect, seed, stopAge});
  return demand;
}

/// The frame in which a tick is played.
std::uint32_t Instances::frameOf(Tick tick) const {
  return framesFor(tick + 1, fps_);
}

std::uint32_t shareParticles(std::span<Instance> instances, const CameraView& view,
                             const DeviceProfile& profile) {
  std::vector<Instance*> ranked;
  std::uint64_t asked = 0;
  for (Instance& instance : instances) {
    instance.visible = view.sees(instance.position, instance.reach);
    instance.distance = distanceBetween(instance.position, view.centre);
    instance.quota = 0;
    if (instance.visible) asked += instance.asked;
    if (instance.asked > 0 && (instance.visible || instance.player)) ranked.push_back(&instance);
  }
  // A heap, because of very many fires only the first few get anything.
  const auto ranksAfter = [](const Instance* a, const Instance* b) { return ranksBefore(b, a); };
  std::make_heap(ranked.begin(), ranked.end(), ranksAfter);
  std::uint32_t onScreen = std::min(profile.particles, profile.particlePool);
  std::uint32_t spare = profile.particlePool - onScreen;
  for (; !ranked.empty(); ranked.pop_back()) {
    std::pop_heap(ranked.begin(), ranked.end(), ranksAfter);
    Instance& instance = *ranked.back();
    if (!instance.visible) {
      instance.quota = instance.asked <= spare ? instance.asked : 0;
      spare -= instance.quota;
      continue;
    }
    // A sprite waits for a fair share, so that the last in line does not blink between the two looks.
    const std::uint32_t least = instance.player ? 1 : std::min(instance.asked / 2, profile.particles / 20);
    if (onScreen < least || onScreen == 0) break;
    instance.quota = std::min(instance.asked, onScreen);
    onScreen -= instance.quota;
  }
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(asked, UINT32_MAX));
}

DeviceLoad plannedLoad(std::span<const Instance> instances, const CameraView& view, std::uint32_t frame,
                       DetailStage stage) {
  DeviceLoad load;
  for (const Instance& instance : instances) {
    const std::uint32_t quota = quotaAt(instance, view, stage);
    if (quota == 0 && needsSprite(instance, frame)) ++load.sprites;
    if (quota == 0 || !instance.visible) continue;
    const bool thinned = isReduced(instance, view, stage, DetailStage::LessFarEmission);
    load.particles += std::min(quota, instance.asked / (thinned ? kFarEmissionDivisor : 1));
    ++load.effects;
  }
  return load;
}

std::uint32_t playInstances(Instances& instances, PlayerPool& pool, std::uint32_t frame, DetailStage stage,
                            PresentedFrame& shown, DeviceLoad& granted) {
  std::uint32_t pooled = 0;
  for (Instance& instance : instances.all()) {
    instance.quota = quotaAt(instance, shown.view, stage);
    // It keeps its player, which would otherwise be played up from its start at the next burst.
    const bool betweenBursts = instance.asked == 0 && instance.visible && instance.player;
    if (instance.quota == 0 && !betweenBursts) {
      instance.player.reset();
      if (needsSprite(instance, frame)) shown.sprites.push_back(spriteFor(instance, frame));
      continue;
    }
    const bool thinned = isReduced(instance, shown.view, stage, DetailStage::LessFarEmission);
    playUpTo(instance, instances, pool, frame, thinned ? 1.0F / kFarEmissionDivisor : 1);
    const std::uint32_t live = instance.player ? liveCount(instance.player->frame()) : 0;
    pooled += live;
    if (!instance.visible || live == 0) continue;
    showParticles(instance, shown);
    granted.particles += live;
    ++granted.effects;
  }
  granted.sprites = static_cast<std::uint32_t>(shown.sprites.size());
  return pooled;
}

}  // namespace fx::scene
