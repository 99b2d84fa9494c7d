#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/names.h"
#include "effect/frame.h"
#include "scene/logic/state.h"
#include "scene/scene.h"

/// What presentation makes of one frame, as plain data for the hash and the pictures.
namespace fx::scene {

/// A box around a thing's position, relative to it.
struct LocalBox {
  WorldPoint min;
  WorldPoint max;

  static LocalBox around(float radius) { return {{-radius, -radius}, {radius, radius}}; }
};

/// What the camera sees in a frame.
struct CameraView {
  WorldPoint centre;
  WorldPoint size;
  float farDistance = 1;

  /// Whether something at `point` reaches into the picture.
  bool sees(WorldPoint point, const LocalBox& reach) const {
    const WorldPoint offset{point.x - centre.x, point.y - centre.y};
    return offset.x + reach.min.x <= size.x / 2 && offset.x + reach.max.x >= -size.x / 2 &&
           offset.y + reach.min.y <= size.y / 2 && offset.y + reach.max.y >= -size.y / 2;
  }
};

/// What a game has set for a spawn.
struct Styling {
  float scale = 1;
  /// See `sim::Controls`.
  float aim = 0;
  /// Factors on r, g and b, and the opacity.
  std::array<float, 4> tint{1, 1, 1, 1};
};

/// Stands in for an instance that got no particles.
struct Sprite {
  WorldPoint position;
  /// The flicker, 0.7..1.
  float brightness = 1;
  bool isFire = false;
  EffectIndex effect = 0;
  Id owner = kNobody;
  Styling styling;
};

/// A dynamic light, or a baked glow.
struct Light {
  WorldPoint position;
  float brightness = 0;
  float radius = 0;
  /// From orange at 0 to white at 1.
  float whiteness = 0;
};

/// In the order in which they get voices.
enum class SoundKind : std::uint8_t { Loop, Blast, Burst, Crackle };

struct SoundCue {
  SoundKind kind = SoundKind::Loop;
  WorldPoint position;
  float volume = 1;
  float pitch = 1;
  /// How many fires or spread events it stands for.
  std::uint32_t merged = 1;
};

struct ScreenEffects {
  /// 0..1.
  float vignette = 0;
  /// The camera's offset.
  WorldPoint shake;

  bool any() const { return vignette > 0 || shake != WorldPoint{}; }
};

/// Why an instance plays. The first two follow their owner, and a game places the last; the others stay where
/// they began.
enum class Role : std::uint8_t { Entry, Burning, Exploded, Special, BurntOut, Spawned };
inline constexpr Names<Role, 6> kRoleNames{
    {"timeline", "burning", "exploded", "special", "burnt-out", "spawned"}};

/// Where one view of a frame comes from.
struct ViewOrigin {
  EffectIndex effect = 0;
  std::uint32_t emitter = 0;
  /// Together they tell the instance.
  Id owner = kNobody;
  Role role = Role::Entry;

  bool hasInstanceOf(const ViewOrigin& other) const { return owner == other.owner && role == other.role; }
};

/// It lasts until the next frame, since its views point into the players' pools.
struct PresentedFrame {
  CameraView view;
  /// In world space, in the order of drawing.
  std::vector<ParticleView> particles;
  /// One for each of `particles`.
  std::vector<ViewOrigin> emitters;
  /// The columns that differ from their pools' by place, scale or tint. Those past `usedColumns` are spare.
  std::vector<std::vector<float>> ownColumns;
  std::size_t usedColumns = 0;
  std::vector<Sprite> sprites;
  std::vector<Light> lights;
  std::vector<Light> glows;
  /// The loop, and the sounds that start in this frame.
  std::vector<SoundCue> cues;
  ScreenEffects screen;
};

}  // namespace fx::scene
