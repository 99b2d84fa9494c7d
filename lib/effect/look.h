#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "base/names.h"

namespace fx {

/// OpenGL's blend factors, by their constants.
namespace gl {
inline constexpr std::int32_t kZero = 0;
inline constexpr std::int32_t kOne = 1;
inline constexpr std::int32_t kSrcColor = 768;
inline constexpr std::int32_t kOneMinusSrcColor = 769;
inline constexpr std::int32_t kSrcAlpha = 770;
inline constexpr std::int32_t kOneMinusSrcAlpha = 771;
inline constexpr std::int32_t kDstAlpha = 772;
inline constexpr std::int32_t kOneMinusDstAlpha = 773;
inline constexpr std::int32_t kDstColor = 774;
inline constexpr std::int32_t kOneMinusDstColor = 775;
inline constexpr std::int32_t kSrcAlphaSaturate = 776;

constexpr bool isBlendFactor(std::int32_t factor) {
  return factor == kZero || factor == kOne || (factor >= kSrcColor && factor <= kSrcAlphaSaturate);
}
}  // namespace gl

/// A pair of GL factors. A legacy file's invalid number is kept, so that it survives a round trip.
struct Blend {
  std::int32_t source = gl::kSrcAlpha;
  std::int32_t destination = gl::kOneMinusSrcAlpha;

  bool operator==(const Blend&) const = default;
};

inline constexpr Blend kAlphaBlend{gl::kSrcAlpha, gl::kOneMinusSrcAlpha};
inline constexpr Blend kAdditiveBlend{gl::kSrcAlpha, gl::kOne};
inline constexpr Blend kPremultipliedBlend{gl::kOne, gl::kOneMinusSrcAlpha};

struct TextureName {
  enum class Kind : std::uint8_t { None, AtlasKey, File };

  Kind kind = Kind::None;
  /// A file is relative to the effect's folder; a legacy file's name stands as it was written.
  std::string name;

  bool operator==(const TextureName&) const = default;
};

enum class DrawOrder : std::uint8_t { Pool, Birth };
inline constexpr Names<DrawOrder, 2> kDrawOrderNames{{"pool", "birth"}};

/// How a particle's quad stands in space.
enum class Facing : std::uint8_t {
  Camera,
  /// As `Camera`, and turned so that the texture's right side leads.
  Velocity,
  /// From the particle, where the texture's left side is, back along its way. `rotation` has no say.
  Stretched,
  /// Along y, and turned about it to the camera.
  Upright,
  /// In x and z, with the texture's top toward -z.
  Flat,
  /// Each particle is a point of a ribbon. See `TrailLinks`.
  Trail,
};
inline constexpr Names<Facing, 6> kFacingNames{
    {"camera", "velocity", "stretched", "upright", "flat", "trail"}};

/// How an emitter's particles are drawn. Only the tiles can change the replay hash, through `Emitter::cell`.
struct Look {
  Blend blend;
  /// Whether the texture's colour is multiplied by its alpha on loading, as Cocos2d-x does with every
  /// texture.
  bool premultiplyTexture = false;
  TextureName texture;
  /// u, v, width and height within the texture, from its top left corner.
  std::array<float, 4> subTexture{0, 0, 1, 1};
  /// Whether the quad has the texture's proportions, with `size` as its longer side. Otherwise it is square.
  bool keepAspect = false;
  bool softParticle = false;
  DrawOrder drawOrder = DrawOrder::Pool;
  /// `subTexture` is cut into these tiles, which count along the rows from the top left. Both are at least 1.
  std::uint32_t tileColumns = 1;
  std::uint32_t tileRows = 1;
  Facing facing = Facing::Camera;
  /// A stretched quad is `lengthScale` times its height long, plus the way of `stretch` seconds.
  float stretch = 0;
  float lengthScale = 1;
  /// A factor on each vertex's colour.
  std::array<float, 4> tint{1, 1, 1, 1};

  std::uint32_t tiles() const { return tileColumns * tileRows; }
  bool followsVelocity() const { return facing == Facing::Velocity || facing == Facing::Stretched; }

  /// Whether a vertex's colour is multiplied by its alpha.
  bool premultipliesVertices() const { return premultiplyTexture && blend == kPremultipliedBlend; }

  /// The factors on a particle's r, g, b and alpha that give it a tint and an opacity. Under most blends the
  /// colour must fade too, since alpha does not dim it.
  std::array<float, 4> factorsFor(const std::array<float, 4>& tintAndOpacity) const {
    const auto [r, g, b, opacity] = tintAndOpacity;
    const float fade = blend.source == gl::kSrcAlpha || premultipliesVertices() ? 1 : opacity;
    return {r * fade, g * fade, b * fade, opacity};
  }

  bool operator==(const Look&) const = default;
};

}  // namespace fx
