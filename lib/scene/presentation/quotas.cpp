#include "scene/presentation/quotas.h"

#include <algorithm>

#include "scene/geometry.h"
#include "scene/hash_key.h"

namespace fx::scene {
namespace {

constexpr std::uint32_t kFarEmissionDivisor = 2;
/// Once spawns have been played up by so many frames in one, the next wait. A turn of the camera would
/// otherwise cost a game several frames.
constexpr std::uint64_t kCatchUpFrames = 1500;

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
  const bool lasts = instance.role == Role::Entry || instance.role == Role::Burning || instance.isEndless;
  return lasts && instance.visible && instance.asked > 0 &&
         frame - instance.firstFrame < instance.demand->script().stopAge;
}

/// An instance that gets particles late is first played up to now, so that it shows its true age.
void playUpTo(Instance& instance, const Instances& instances, PlayerPool& pool, std::uint32_t frame,
              float emission) {
  const InstanceScript& script = instance.demand->script();
  // A scaled instance plays in its own units.
  const auto placeAt = [&](std::uint32_t at) {
    const WorldPoint position = instances.positionAt(instance, at);
    return WorldPoint{position.x / instance.styling.scale, position.y / instance.styling.scale};
  };
  std::uint32_t next = frame;
  if (!instance.player) {
    next = instances.firstFrameToPlay(instance, frame);
    instance.player = pool.borrow(script, placeAt(next), instance.styling.aim);
    if (!instance.player) return;
    instance.player->keepOne(instance.role == Role::Spawned);
    // A shared demand must stay in step with the player, or a burst would come when nothing is asked for.
    if (instance.role == Role::Spawned && !instance.trackedPlace) instance.firstFrame = next;
  }
  sim::Player& player = *instance.player;
  player.aim(instance.styling.aim);
  player.scaleEmission(emission);
  // A limit is shared among the emitters by capacity, so it would thin even an instance that got all it asked
  // for. Such a one plays without, and is cut afterwards only if it has more.
  player.limitParticles(instance.quota < instance.asked ? instance.quota : UINT32_MAX);
  for (; next <= frame && !pool.exhausted(); ++next) {
    const WorldPoint position = placeAt(next);
    player.moveTo({position.x, position.y, 0});
    pool.play(player, script, next - instance.firstFrame);
  }
  if (liveCount(player.frame()) > instance.quota) player.limitParticles(instance.quota);
}

Sprite spriteFor(const Instance& instance, std::uint32_t frame) {
  const HashKey flicker =
      keyFor(instance.demand->script().seed, Purpose::Flicker).with(instance.owner, frame / 4);
  return {instance.position,
          0.7F + 0.3F * flicker.unit(),
          instance.role == Role::Burning,
          instance.demand->script().effect,
          instance.owner,
          instance.styling};
}

/// `column` times `factor`, after `offset` is added.
void rewrite(Column& column, std::uint32_t count, float offset, float factor, PresentedFrame& shown) {
  if (offset == 0 && factor == 1) return;
  if (shown.usedColumns == shown.ownColumns.size()) shown.ownColumns.emplace_back();
  std::vector<float>& values = shown.ownColumns[shown.usedColumns++];
  if (values.size() < count + kLanes) values.resize(count + kLanes);
  for (std::uint32_t slot = 0; slot < count; ++slot) values[slot] = (column[slot] + offset) * factor;
  column = Column::varying(values.data());
}

/// In the world, and in the instance's size and colour.
ParticleView dressed(ParticleView view, const Look& look, const Vec3& offset, const Styling& styling,
                     float particleSize, PresentedFrame& shown) {
  const auto scale = [&](Column& column, float factor) { rewrite(column, view.count, 0, factor, shown); };
  for (std::size_t axis = 0; axis < 3; ++axis) {
    rewrite(view.columns[axis], view.count, offset[axis], styling.scale, shown);
    if (look.followsVelocity()) scale(view.heading[axis], styling.scale);
  }
  scale(view.columns[static_cast<std::size_t>(Attribute::Size)], styling.scale * particleSize);
  if (view.height) scale(*view.height, styling.scale * particleSize);
  const std::array<float, 4> factors = look.factorsFor(styling.tint);
  for (std::size_t c = 0; c < factors.size(); ++c)
    scale(view.columns[static_cast<std::size_t>(Attribute::Red) + c], factors[c]);
  return view;
}

}  // namespace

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
  std::uint64_t caughtUp = 0;
  for (Instance& instance : instances.all()) {
    instance.quota = quotaAt(instance, shown.view, stage);
    if (instance.quota > 0 && !instance.player && (instance.role == Role::Spawned || instance.isEndless)) {
      const std::uint32_t missed = frame - instances.firstFrameToPlay(instance, frame);
      if (missed > 0 && caughtUp >= kCatchUpFrames) instance.quota = 0;
      caughtUp += missed;
    }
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
    granted.particles += live;
    ++granted.effects;
  }
  granted.sprites = static_cast<std::uint32_t>(shown.sprites.size());
  return pooled;
}

void showParticles(std::span<const Instance> instances, float particleSize, float share,
                   PresentedFrame& shown) {
  shown.particles.clear();
  shown.emitters.clear();
  shown.usedColumns = 0;
  for (const Instance& instance : instances) {
    if (!instance.visible || !instance.player) continue;
    const sim::Player& player = *instance.player;
    for (std::uint32_t emitter = 0; emitter < player.frame().size(); ++emitter) {
      if (player.frame()[emitter].count == 0) continue;
      const sim::PlayingEmitter& playing = player.emitters()[emitter];
      Vec3 offset = player.offsetOf(playing);
      if (share < 1 && !playing.system->isInWorld()) {
        offset[0] -= (instance.position.x - instance.before.x) * (1 - share) / instance.styling.scale;
        offset[1] -= (instance.position.y - instance.before.y) * (1 - share) / instance.styling.scale;
      }
      shown.particles.push_back(dressed(player.between(emitter, share), playing.emitter().look, offset,
                                        instance.styling, particleSize, shown));
      shown.emitters.push_back({instance.demand->script().effect, emitter, instance.owner, instance.role});
    }
  }
}

}  // namespace fx::scene
