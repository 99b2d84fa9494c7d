#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "effect/emitter.h"

/// The one table of particle keys, for the readers, the writer and the findings.
namespace fx::legacy {

/// In the order of the table. A variance follows its base, and a colour runs red, green, blue, alpha.
// clang-format off
enum class Key : std::uint8_t {
  ConfigName, EmitterType, MaxParticles, Duration, EmissionRate, Life, LifeVariance, Angle, AngleVariance, Flip,
  SourceX, SourceY, SourceVarianceX, SourceVarianceY,
  Speed, SpeedVariance, GravityX, GravityY, Radial, RadialVariance, Tangential, TangentialVariance, RotationIsDir,
  StartRadius, StartRadiusVariance, EndRadius, EndRadiusVariance, AngularSpeed, AngularSpeedVariance,
  StartSize, StartSizeVariance, EndSize, EndSizeVariance,
  StartRotation, StartRotationVariance, EndRotation, EndRotationVariance,
  StartRed, StartRedVariance, StartGreen, StartGreenVariance,
  StartBlue, StartBlueVariance, StartAlpha, StartAlphaVariance,
  EndRed, EndRedVariance, EndGreen, EndGreenVariance, EndBlue, EndBlueVariance, EndAlpha, EndAlphaVariance,
  BlendSource, BlendDestination, TextureFileName, TextureImageData, SpriteFrameUuid,
  PositionType, BlendAdditive, AbsolutePosition,
};
// clang-format on
inline constexpr std::size_t kKeyCount = static_cast<std::size_t>(Key::AbsolutePosition) + 1;

constexpr Key operator+(Key key, std::size_t steps) {
  return static_cast<Key>(static_cast<std::size_t>(key) + steps);
}

constexpr bool isColor(Key key) {
  return key >= Key::StartRed && key <= Key::EndAlphaVariance;
}

enum class KeyType : std::uint8_t { Float, Double, Integer, Flag, Text };

/// When a key has a say in how the effect plays.
enum class KeyUse : std::uint8_t { Always, GravityMode, RadiusMode, Creator, Never };

struct KeyInfo {
  Key key;
  std::string_view name;
  KeyType type;
  KeyUse use;
  /// The emitter's parameter that it fills, alone or with its neighbours.
  ParameterId parameter;
  /// Whether the name alone marks a particle file; "angle" and "speed" occur in all kinds of files.
  bool telling = true;
  /// Where a pex holds it. An empty element stands for the key's own name.
  std::string_view pexElement = {};
  std::string_view pexAttribute = "value";

  constexpr std::string_view element() const { return pexElement.empty() ? name : pexElement; }
};

/// A pex's root element, and the key of its document's root.
inline constexpr std::string_view kPexRoot = "particleEmitterConfig";

std::span<const KeyInfo> allKeys();

const KeyInfo& infoOf(Key key);

/// The key with exactly this name.
std::optional<Key> findKey(std::string_view name);

}  // namespace fx::legacy
