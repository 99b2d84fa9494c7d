#include "scene/presentation/presentation.h"

#include <algorithm>
#include <vector>

#include "scene/geometry.h"
#include "scene/hash_key.h"

namespace fx::scene {

/// The fires whose light reaches the picture in one frame. The nearest and strongest get dynamic lights.
class Lighting {
 public:
  Lighting(const Scene& scene, const LogicState& state, const CameraView& view, std::uint32_t mostLights);

  std::uint32_t asked() const { return static_cast<std::uint32_t>(candidates_.size()); }
  std::uint32_t grantedAt(DetailStage stage) const;

  /// Adds a light or a baked glow for each fire.
  void show(DetailStage stage, PresentedFrame& shown) const;

  /// How much fire the camera stands in, 0..1.
  float heat() const;

 private:
  struct FireLight {
    Light light;
    /// The burn value, lessened by distance.
    float strength;
    Id id;
    bool isFar;
    bool chosen = false;

    bool litAt(DetailStage stage) const { return chosen && !(isFar && stage >= DetailStage::NoFarLights); }
  };

  /// By rising id.
  std::vector<FireLight> candidates_;
};

Lighting::Lighting(const Scene& scene, const LogicState& state, const CameraView& view,
                   std::uint32_t mostLights) {
  if (!scene.fire) return;
  const FireGrid& grid = *scene.fire;
  for (const Fire& fire : state.fires) {
    const WorldPoint position = centreOf(grid, cellOf(grid, state, fire.id));
    const float distance = distanceBetween(position, view.centre);
    const Light light{.position = position,
                      .brightness = 0.25F + 0.75F * fire.burn,
                      .radius = grid.cellSize * (1.5F + 2.5F * fire.burn),
                      .whiteness = 0.5F * fire.burn * fire.burn};
    if (!view.sees(position, LocalBox::around(light.radius))) continue;
    const float strength = light.brightness / (1 + distance / view.farDistance);
    candidates_.push_back({light, strength, fire.id, distance > view.farDistance});
  }
  std::vector<FireLight*> ranked;
  ranked.reserve(candidates_.size());
  for (FireLight& candidate : candidates_) ranked.push_back(&candidate);
  const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(mostLights, asked()));
  std::partial_sort(ranked.begin(), end, ranked.end(), [](const FireLight* a, const FireLight* b) {
    return a->strength != b->strength ? a->strength > b->strength : a->id < b->id;
  });
  std::for_each(ranked.begin(), end, [](FireLight* candidate) { candidate->chosen = true; });
}

std::uint32_t Lighting::grantedAt(DetailStage stage) const {
  return static_cast<std::uint32_t>(std::count_if(candidates_.begin(), candidates_.end(),
                                                  [&](const FireLight& one) { return one.litAt(stage); }));
}

void Lighting::show(DetailStage stage, PresentedFrame& shown) const {
  for (const FireLight& one : candidates_)
    (one.litAt(stage) ? shown.lights : shown.glows).push_back(one.light);
}

float Lighting::heat() const {
  // Rises toward 1 without reaching it, however many fires there are.
  constexpr float kStrengthForHalf = 12;
  float strength = 0;
  for (const FireLight& one : candidates_) strength += one.strength;
  return strength / (strength + kStrengthForHalf);
}

Presentation::Presentation(const Scene& scene, std::span<const Effect> effects, const LogicState& state,
                           const DeviceProfile& profile, std::uint32_t fps, sim::PoolOwner* owner,
                           bool interpolates)
    : scene_(scene),
      state_(state),
      profile_(profile),
      pool_(effects, fps, owner, interpolates),
      instances_(scene, effects, state, fps, pool_) {
  if (scene.fire) sound_.emplace(*scene.fire, state, profile.voices);
  startFrame();
}

FrameUsage Presentation::present(std::uint32_t frame, std::span<const Event> events,
                                 std::span<const Call> calls, DetailStage stage) {
  constexpr std::uint64_t kWorkPerShownFire = 40;
  FrameUsage usage{.stage = stage};
  for (const Call& call : calls) {
    if (call.verb == Verb::Camera)
      camera_ = {call.point(), {call.numbers[2], call.numbers[3]}, call.numbers[4]};
  }
  startFrame();
  instances_.update(frame, events, calls);
  usage.asked.particles = shareParticles(instances_.all(), shown_.view, profile_);

  const Lighting lighting(scene_, state_, shown_.view, profile_.lights);
  lighting.show(stage, shown_);
  usage.asked.lights = lighting.asked();
  usage.granted.lights = lighting.grantedAt(stage);
  // Before `playInstances`, which cuts the quotas down to this stage.
  usage.richerMs = richerCost(lighting, frame, stage);

  usage.pooled = playInstances(instances_, pool_, frame, stage, shown_, usage.granted);
  showBetween(1);
  for (const Sprite& sprite : shown_.sprites) usage.fireSprites += sprite.isFire ? 1 : 0;
  if (sound_) sound_->update(events, shown_, usage.asked, usage.granted);
  if (profile_.screenEffects) shown_.screen = screenEffects(events, lighting);
  usage.granted.screenEffects = shown_.screen.any();
  usage.frameMs = costOf(usage.granted, profile_.cost);
  pool_.addWork(kWorkPerShownFire * state_.fires.size());
  return usage;
}

void Presentation::startFrame() {
  const SceneCamera& camera = scene_.camera;
  shown_.view =
      camera_.value_or(CameraView{positionOn(camera.path, state_.tick), camera.size, camera.farDistance});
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
  const HashKey key = keyFor(state_.seed, Purpose::Shake).with(state_.tick);
  screen.shake = {reach * key.with(0).signedUnit(), reach * key.with(1).signedUnit()};
  return screen;
}

/// What one stage more detail would add to this frame. Both sides are planned, not played, so that they
/// differ only by the stage.
float Presentation::richerCost(const Lighting& lighting, std::uint32_t frame, DetailStage stage) {
  if (stage == DetailStage::Full) return 0;
  const auto costAt = [&](DetailStage planned) {
    DeviceLoad load = plannedLoad(instances_.all(), shown_.view, frame, planned);
    load.lights = lighting.grantedAt(planned);
    return costOf(load, profile_.cost);
  };
  return std::max(costAt(static_cast<DetailStage>(static_cast<int>(stage) - 1)) - costAt(stage), 0.0F);
}

}  // namespace fx::scene
