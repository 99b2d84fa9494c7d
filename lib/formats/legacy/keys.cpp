#include "formats/legacy/keys.h"

#include <array>
#include <unordered_map>

namespace fx::legacy {
namespace {

using Fills = ParameterId;

// clang-format off
constexpr std::array<KeyInfo, kKeyCount> kKeys{{
    {Key::ConfigName, "configName", KeyType::Text, KeyUse::Never, Fills::None, false},
    {Key::EmitterType, "emitterType", KeyType::Integer, KeyUse::Always, Fills::Motion},
    {Key::MaxParticles, "maxParticles", KeyType::Integer, KeyUse::Always, Fills::MaxParticles},
    {Key::Duration, "duration", KeyType::Float, KeyUse::Always, Fills::Duration, false},
    {Key::EmissionRate, "emissionRate", KeyType::Double, KeyUse::Creator, Fills::Rate, false},
    {Key::Life, "particleLifespan", KeyType::Float, KeyUse::Always, Fills::Life, true, "particleLifeSpan"},
    {Key::LifeVariance, "particleLifespanVariance", KeyType::Float, KeyUse::Always, Fills::Life},
    {Key::Angle, "angle", KeyType::Float, KeyUse::Always, Fills::Angle, false},
    {Key::AngleVariance, "angleVariance", KeyType::Float, KeyUse::Always, Fills::Angle},
    {Key::Flip, "yCoordFlipped", KeyType::Integer, KeyUse::Always, Fills::Flip},
    {Key::SourceX, "sourcePositionx", KeyType::Float, KeyUse::Never, Fills::None, true, "sourcePosition", "x"},
    {Key::SourceY, "sourcePositiony", KeyType::Float, KeyUse::Never, Fills::None, true, "sourcePosition", "y"},
    {Key::SourceVarianceX, "sourcePositionVariancex", KeyType::Float, KeyUse::GravityMode, Fills::ShapeParams, true, "sourcePositionVariance", "x"},
    {Key::SourceVarianceY, "sourcePositionVariancey", KeyType::Float, KeyUse::GravityMode, Fills::ShapeParams, true, "sourcePositionVariance", "y"},
    {Key::Speed, "speed", KeyType::Float, KeyUse::GravityMode, Fills::Speed, false},
    {Key::SpeedVariance, "speedVariance", KeyType::Float, KeyUse::GravityMode, Fills::Speed},
    {Key::GravityX, "gravityx", KeyType::Float, KeyUse::GravityMode, Fills::Gravity, false, "gravity", "x"},
    {Key::GravityY, "gravityy", KeyType::Float, KeyUse::GravityMode, Fills::Gravity, false, "gravity", "y"},
    {Key::Radial, "radialAcceleration", KeyType::Float, KeyUse::GravityMode, Fills::RadialAcceleration},
    {Key::RadialVariance, "radialAccelVariance", KeyType::Float, KeyUse::GravityMode, Fills::RadialAcceleration},
    {Key::Tangential, "tangentialAcceleration", KeyType::Float, KeyUse::GravityMode, Fills::TangentialAcceleration},
    {Key::TangentialVariance, "tangentialAccelVariance", KeyType::Float, KeyUse::GravityMode, Fills::TangentialAcceleration},
    {Key::RotationIsDir, "rotationIsDir", KeyType::Flag, KeyUse::GravityMode, Fills::AlignToLaunch},
    {Key::StartRadius, "maxRadius", KeyType::Float, KeyUse::RadiusMode, Fills::Radius, false},
    {Key::StartRadiusVariance, "maxRadiusVariance", KeyType::Float, KeyUse::RadiusMode, Fills::Radius},
    {Key::EndRadius, "minRadius", KeyType::Float, KeyUse::RadiusMode, Fills::Radius, false},
    {Key::EndRadiusVariance, "minRadiusVariance", KeyType::Float, KeyUse::RadiusMode, Fills::Radius},
    {Key::AngularSpeed, "rotatePerSecond", KeyType::Float, KeyUse::RadiusMode, Fills::AngularSpeed},
    {Key::AngularSpeedVariance, "rotatePerSecondVariance", KeyType::Float, KeyUse::RadiusMode, Fills::AngularSpeed},
    {Key::StartSize, "startParticleSize", KeyType::Float, KeyUse::Always, Fills::Size},
    {Key::StartSizeVariance, "startParticleSizeVariance", KeyType::Float, KeyUse::Always, Fills::Size},
    {Key::EndSize, "finishParticleSize", KeyType::Float, KeyUse::Always, Fills::Size},
    {Key::EndSizeVariance, "finishParticleSizeVariance", KeyType::Float, KeyUse::Always, Fills::Size},
    {Key::StartRotation, "rotationStart", KeyType::Float, KeyUse::Always, Fills::Rotation, false},
    {Key::StartRotationVariance, "rotationStartVariance", KeyType::Float, KeyUse::Always, Fills::Rotation},
    {Key::EndRotation, "rotationEnd", KeyType::Float, KeyUse::Always, Fills::Rotation, false},
    {Key::EndRotationVariance, "rotationEndVariance", KeyType::Float, KeyUse::Always, Fills::Rotation},
    {Key::StartRed, "startColorRed", KeyType::Float, KeyUse::Always, Fills::Color, true, "startColor", "red"},
    {Key::StartRedVariance, "startColorVarianceRed", KeyType::Float, KeyUse::Always, Fills::Color, true, "startColorVariance", "red"},
    {Key::StartGreen, "startColorGreen", KeyType::Float, KeyUse::Always, Fills::Color, true, "startColor", "green"},
    {Key::StartGreenVariance, "startColorVarianceGreen", KeyType::Float, KeyUse::Always, Fills::Color, true, "startColorVariance", "green"},
    {Key::StartBlue, "startColorBlue", KeyType::Float, KeyUse::Always, Fills::Color, true, "startColor", "blue"},
    {Key::StartBlueVariance, "startColorVarianceBlue", KeyType::Float, KeyUse::Always, Fills::Color, true, "startColorVariance", "blue"},
    {Key::StartAlpha, "startColorAlpha", KeyType::Float, KeyUse::Always, Fills::Color, true, "startColor", "alpha"},
    {Key::StartAlphaVariance, "startColorVarianceAlpha", KeyType::Float, KeyUse::Always, Fills::Color, true, "startColorVariance", "alpha"},
    {Key::EndRed, "finishColorRed", KeyType::Float, KeyUse::Always, Fills::Color, true, "finishColor", "red"},
    {Key::EndRedVariance, "finishColorVarianceRed", KeyType::Float, KeyUse::Always, Fills::Color, true, "finishColorVariance", "red"},
    {Key::EndGreen, "finishColorGreen", KeyType::Float, KeyUse::Always, Fills::Color, true, "finishColor", "green"},
    {Key::EndGreenVariance, "finishColorVarianceGreen", KeyType::Float, KeyUse::Always, Fills::Color, true, "finishColorVariance", "green"},
    {Key::EndBlue, "finishColorBlue", KeyType::Float, KeyUse::Always, Fills::Color, true, "finishColor", "blue"},
    {Key::EndBlueVariance, "finishColorVarianceBlue", KeyType::Float, KeyUse::Always, Fills::Color, true, "finishColorVariance", "blue"},
    {Key::EndAlpha, "finishColorAlpha", KeyType::Float, KeyUse::Always, Fills::Color, true, "finishColor", "alpha"},
    {Key::EndAlphaVariance, "finishColorVarianceAlpha", KeyType::Float, KeyUse::Always, Fills::Color, true, "finishColorVariance", "alpha"},
    {Key::BlendSource, "blendFuncSource", KeyType::Integer, KeyUse::Always, Fills::Blend},
    {Key::BlendDestination, "blendFuncDestination", KeyType::Integer, KeyUse::Always, Fills::Blend},
    {Key::TextureFileName, "textureFileName", KeyType::Text, KeyUse::Always, Fills::Texture, false, "texture", "name"},
    {Key::TextureImageData, "textureImageData", KeyType::Text, KeyUse::Always, Fills::None, false, "texture", "data"},
    {Key::SpriteFrameUuid, "spriteFrameUuid", KeyType::Text, KeyUse::Creator, Fills::None, false},
    {Key::PositionType, "positionType", KeyType::Integer, KeyUse::Never, Fills::None, false},
    {Key::BlendAdditive, "blendAdditive", KeyType::Integer, KeyUse::Never, Fills::None, false},
    {Key::AbsolutePosition, "absolutePosition", KeyType::Flag, KeyUse::Never, Fills::None, false},
}};
// clang-format on

constexpr bool rowsFollowTheEnumeration() {
  for (std::size_t i = 0; i < kKeyCount; ++i) {
    if (kKeys[i].key != Key{} + i) return false;
  }
  return true;
}
static_assert(rowsFollowTheEnumeration());

}  // namespace

std::span<const KeyInfo> allKeys() {
  return kKeys;
}

const KeyInfo& infoOf(Key key) {
  return kKeys[static_cast<std::size_t>(key)];
}

std::optional<Key> findKey(std::string_view name) {
  static const auto byName = [] {
    std::unordered_map<std::string_view, Key> map;
    for (const KeyInfo& info : kKeys) map.emplace(info.name, info.key);
    return map;
  }();
  const auto found = byName.find(name);
  return found == byName.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace fx::legacy
