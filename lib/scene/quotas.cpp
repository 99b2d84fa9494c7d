#include "scene/quotas.h"

#include <algorithm>

#include "scene/geometry.h"
#include "scene/keyed.h"

namespace fx::scene {
namespace {

constexpr std::uint32_t kFarEmissionDivisor = 2;

bool ranksBefore(const Instance* a, const Instance* b) {
  return std::tuple(!a->visible, -a->priority, a->distance, a->owner, a->role) <
         std::tuple(!b->visible, -b->priority, b->distance, b->owner, b->role);
}

bool isReduced(const Instance& instance, const Viewpoint& view, Stage stage, Stage from) {
  return stage >= from && instance.distance > view.farDistance;
}

std::uint32_t quotaAt(const Instance& instance, const Viewpoint& view, Stage stage) {
  return isReduced(instance, view, stage, Stage::FarSprites) ? 0 : instance.quota;
}

/// What merely fades or flashes gets no sprite.
bool needsSprite(const Instance& instance, std::uint32_t frame) {
  const bool lasts = instance.role == Role::Entry || instance.role == Role::Burning;
  return lasts && instance.visible && instance.asked > 0 &&
         frame - instance.firstFrame < instance.demand->script().stopAge;
}

/// An instance that gets particles late is first played up to now, so that it shows its true age.
void playUpTo(Instance& instance, const Instances& instances, SimulationPool& pool, std::uint32_t frame,
              float emission) {
  const Script& script = instance.demand->script();
  std::uint32_t next = frame;
  if (!instance.simulation) {
    next = instance.firstFrame;
    instance.simulation = pool.borrow(script, instances.positionAt(instance, next));
    if (!instance.simulation) return;
  }
  sim::Player& simulation = *instance.simulation;
  simulation.scaleEmission(emission);
  simulation.limitParticles(instance.quota < instance.asked ? instance.quota : UINT32_MAX);
  for (; next <= frame && !pool.exhausted(); ++next) {
    const Point position = instances.positionAt(instance, next);
    simulation.moveTo({position.x, position.y, 0});
    pool.play(simulation, script, next - instance.firstFrame);
  }
  if (liveCount(simulation.frame()) > instance.quota) simulation.limitParticles(instance.quota);
}

Sprite spriteFor(const Instance& instance, std::uint32_t frame) {
  const Key flicker =
      keyFor(instance.demand->script().seed, Purpose::Flicker).with(instance.owner, frame / 4);
  return {instance.position, 0.7F + 0.3F * flicker.unit(), instance.role == Role::Burning};
}

void showParticles(const Instance& instance, Shown& shown) {
  const Frame views = instance.simulation->frame();
  for (std::uint32_t emitter = 0; emitter < views.size(); ++emitter) {
    if (views[emitter].count == 0) continue;
    shown.particles.push_back(views[emitter]);
    shown.emitters.push_back({instance.demand->script().effect, emitter, instance.owner, instance.role});
  }
}

}  // namespace

std::uint32_t shareParticles(std::span<Instance> instances, const Viewpoint& view,
                             const DeviceProfile& profile) {
  std::vector<Instance*> ranked;
  std::uint64_t asked = 0;
  for (Instance& instance : instances) {
    instance.visible = view.sees(instance.position, instance.reach);
    instance.distance = distanceBetween(instance.position, view.centre);
    instance.quota = 0;
    if (instance.visible) asked += instance.asked;
    if (instance.asked > 0 && (instance.visible || instance.simulation)) ranked.push_back(&instance);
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
    const std::uint32_t least =
        instance.simulation ? 1 : std::min(instance.asked / 2, profile.particles / 20);
    if (onScreen < least || onScreen == 0) break;
    instance.quota = std::min(instance.asked, onScreen);
    onScreen -= instance.quota;
  }
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(asked, UINT32_MAX));
}

Load plannedLoad(std::span<const Instance> instances, const Viewpoint& view, std::uint32_t frame,
                 Stage stage) {
  Load load;
  for (const Instance& instance : instances) {
    const std::uint32_t quota = quotaAt(instance, view, stage);
    if (quota == 0 && needsSprite(instance, frame)) ++load.sprites;
    if (quota == 0 || !instance.visible) continue;
    const bool thinned = isReduced(instance, view, stage, Stage::LessFarEmission);
    load.particles += std::min(quota, instance.asked / (thinned ? kFarEmissionDivisor : 1));
    ++load.effects;
  }
  return load;
}

std::uint32_t playInstances(Instances& instances, SimulationPool& pool, std::uint32_t frame, Stage stage,
                            Shown& shown, Load& granted) {
  std::uint32_t pooled = 0;
  for (Instance& instance : instances.all()) {
    instance.quota = quotaAt(instance, shown.view, stage);
    const bool betweenBursts = instance.asked == 0 && instance.visible && instance.simulation;
    if (instance.quota == 0 && !betweenBursts) {
      instance.simulation.reset();
      if (needsSprite(instance, frame)) shown.sprites.push_back(spriteFor(instance, frame));
      continue;
    }
    const bool thinned = isReduced(instance, shown.view, stage, Stage::LessFarEmission);
    playUpTo(instance, instances, pool, frame, thinned ? 1.0F / kFarEmissionDivisor : 1);
    const std::uint32_t live = instance.simulation ? liveCount(instance.simulation->frame()) : 0;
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
