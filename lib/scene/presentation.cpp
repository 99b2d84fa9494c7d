#include "scene/presentation.h"

#include <algorithm>

#include "scene/geometry.h"
#include "scene/keyed.h"
#include "scene/quotas.h"

namespace fx::scene {
namespace {

float costOf(const Load& load, const CostModel& model) {
  const auto times = [](std::uint32_t count, float ms) { return static_cast<float>(count) * ms; };
  return model.baseMs + times(load.particles, model.particleMs) + times(load.effects, model.effectMs) +
         times(load.sprites, model.spriteMs) + times(load.lights, model.lightMs) +
         times(load.voices, model.voiceMs) + (load.screenEffects ? model.screenEffectsMs : 0);
}

}  // namespace

Presentation::Presentation(const Scene& scene, std::span<const Effect> effects, const LogicState& state,
                           const DeviceProfile& profile, std::uint32_t fps, sim::PoolOwner* owner)
    : scene_(scene),
      state_(state),
      profile_(profile),
      pool_(effects, fps, owner),
      instances_(scene, effects, state, fps, pool_) {
  if (scene.fire) sound_.emplace(*scene.fire, state, profile.voices);
  startFrame();
}

FrameUsage Presentation::present(std::uint32_t frame, std::span<const Event> events, Stage stage) {
  constexpr std::uint64_t kWorkPerFire = 40;
  FrameUsage usage{.stage = stage};
  startFrame();
  instances_.update(frame, events);
  usage.asked.particles = shareParticles(instances_.all(), shown_.view, profile_);

  const Lighting lighting(scene_, state_, shown_.view, profile_.lights);
  lighting.show(stage, shown_);
  usage.asked.lights = lighting.asked();
  usage.granted.lights = lighting.grantedAt(stage);
  usage.richerMs = richerCost(lighting, frame, stage);

  usage.pooled = playInstances(instances_, pool_, frame, stage, shown_, usage.granted);
  for (const Sprite& sprite : shown_.sprites) usage.fireSprites += sprite.isFire ? 1 : 0;
  if (sound_) sound_->update(events, shown_, usage.asked, usage.granted);
  if (profile_.screenEffects) shown_.screen = screenEffects(events, lighting);
  usage.granted.screenEffects = shown_.screen.any();
  usage.frameMs = costOf(usage.granted, profile_.cost);
  pool_.addWork(kWorkPerFire * state_.fires.size());
  return usage;
}

void Presentation::startFrame() {
  const Camera& camera = scene_.camera;
  shown_.view = {positionOn(camera.path, state_.tick), camera.size, camera.farDistance};
  shown_.particles.clear();
  shown_.emitters.clear();
  shown_.sprites.clear();
  shown_.lights.clear();
  shown_.glows.clear();
  shown_.cues.clear();
}

/// An explosion on screen shakes the camera for half a second, by up to a hundredth of its width.
ScreenEffects Presentation::screenEffects(std::span<const Event> events, const Lighting& lighting) {
  constexpr Tick kShakeTicks = kTicksPerSecond / 2;
  for (const Event& event : events) {
    if (event.kind == EventKind::Exploded && scene_.fire &&
        shown_.view.sees(centreOf(*scene_.fire, event.cell), {})) {
      shakeEnd_ = event.tick + kShakeTicks;
    }
  }
  ScreenEffects screen{.vignette = lighting.heat()};
  if (shakeEnd_ <= state_.tick) return screen;
  const float reach = shown_.view.size.x / 100 * static_cast<float>(shakeEnd_ - state_.tick) / kShakeTicks;
  const Key key = keyFor(state_.seed, Purpose::Shake).with(state_.tick);
  screen.shake = {reach * key.with(0).signedUnit(), reach * key.with(1).signedUnit()};
  return screen;
}

float Presentation::richerCost(const Lighting& lighting, std::uint32_t frame, Stage stage) {
  if (stage == Stage::Full) return 0;
  const auto costAt = [&](Stage planned) {
    Load load = plannedLoad(instances_.all(), shown_.view, frame, planned);
    load.lights = lighting.grantedAt(planned);
    return costOf(load, profile_.cost);
  };
  return std::max(costAt(static_cast<Stage>(static_cast<int>(stage) - 1)) - costAt(stage), 0.0F);
}

}  // namespace fx::scene
