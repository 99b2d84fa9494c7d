#include "formats/legacy/keys.h"

#include <array>
#include <unordered_map>

namespace fx::legacy {
namespace {

// clang-format off
constexpr std::array<KeyInfo, kKeyCount> kKeys{{
    {Key::ConfigName, "configName", KeyType::Text, KeyUse::Never, "", false},
    {Key::EmitterType, "emitterType", KeyType::Integer, KeyUse::Always, "motion"},
    {Key::MaxParticles, "maxParticles", KeyType::Integer, KeyUse::Always, "maxParticles"},
    {Key::Duration, "duration", KeyType::Float, KeyUse::Always, "duration", false},
    {Key::EmissionRate, "emissionRate", KeyType::Double, KeyUse::Creator, "rate", false},
    {Key::Life, "particleLifespan", KeyType::Float, KeyUse::Always, "life", true, "particleLifeSpan"},
    {Key::LifeVariance, "particleLifespanVariance", KeyType::Float, KeyUse::Always, "life/spread"},
    {Key::Angle, "angle", KeyType::Float, KeyUse::Always, "angle", false},
    {Key::AngleVariance, "angleVariance", KeyType::Float, KeyUse::Always, "angle/spread"},
    {Key::Flip, "yCoordFlipped", KeyType::Integer, KeyUse::Cocos2dx, "flip"},
    {Key::SourceX, "sourcePositionx", KeyType::Float, KeyUse::Never, "", true, "sourcePosition", "x"},
    {Key::SourceY, "sourcePositiony", KeyType::Float, KeyUse::Never, "", true, "sourcePosition", "y"},
    {Key::SourceVarianceX, "sourcePositionVariancex", KeyType::Float, KeyUse::GravityMode, "shapeParams/0", true, "sourcePositionVariance", "x"},
    {Key::SourceVarianceY, "sourcePositionVariancey", KeyType::Float, KeyUse::GravityMode, "shapeParams/1", true, "sourcePositionVariance", "y"},
    {Key::Speed, "speed", KeyType::Float, KeyUse::GravityMode, "speed", false},
    {Key::SpeedVariance, "speedVariance", KeyType::Float, KeyUse::GravityMode, "speed/spread"},
    {Key::GravityX, "gravityx", KeyType::Float, KeyUse::GravityMode, "gravity/0", false, "gravity", "x"},
    {Key::GravityY, "gravityy", KeyType::Float, KeyUse::GravityMode, "gravity/1", false, "gravity", "y"},
    {Key::Radial, "radialAcceleration", KeyType::Float, KeyUse::GravityMode, "radialAcceleration"},
    {Key::RadialVariance, "radialAccelVariance", KeyType::Float, KeyUse::GravityMode, "radialAcceleration/spread"},
    {Key::Tangential, "tangentialAcceleration", KeyType::Float, KeyUse::GravityMode, "tangentialAcceleration"},
    {Key::TangentialVariance, "tangentialAccelVariance", KeyType::Float, KeyUse::GravityMode, "tangentialAcceleration/spread"},
    {Key::RotationIsDir, "rotationIsDir", KeyType::Flag, KeyUse::GravityMode, "alignToLaunch"},
    {Key::StartRadius, "maxRadius", KeyType::Float, KeyUse::RadiusMode, "radius/start", false},
    {Key::StartRadiusVariance, "maxRadiusVariance", KeyType::Float, KeyUse::RadiusMode, "radius/start/spread"},
    {Key::EndRadius, "minRadius", KeyType::Float, KeyUse::RadiusMode, "radius/end", false},
    {Key::EndRadiusVariance, "minRadiusVariance", KeyType::Float, KeyUse::RadiusMode, "radius/end/spread"},
    {Key::AngularSpeed, "rotatePerSecond", KeyType::Float, KeyUse::RadiusMode, "angularSpeed"},
    {Key::AngularSpeedVariance, "rotatePerSecondVariance", KeyType::Float, KeyUse::RadiusMode, "angularSpeed/spread"},
    {Key::StartSize, "startParticleSize", KeyType::Float, KeyUse::Always, "size/start"},
    {Key::StartSizeVariance, "startParticleSizeVariance", KeyType::Float, KeyUse::Always, "size/start/spread"},
    {Key::EndSize, "finishParticleSize", KeyType::Float, KeyUse::Always, "size/end"},
    {Key::EndSizeVariance, "finishParticleSizeVariance", KeyType::Float, KeyUse::Always, "size/end/spread"},
    {Key::StartRotation, "rotationStart", KeyType::Float, KeyUse::Always, "rotation/start", false},
    {Key::StartRotationVariance, "rotationStartVariance", KeyType::Float, KeyUse::Always, "rotation/start/spread"},
    {Key::EndRotation, "rotationEnd", KeyType::Float, KeyUse::Always, "rotation/end", false},
    {Key::EndRotationVariance, "rotationEndVariance", KeyType::Float, KeyUse::Always, "rotation/end/spread"},
    {Key::StartRed, "startColorRed", KeyType::Float, KeyUse::Always, "color/start/0", true, "startColor", "red"},
    {Key::StartRedVariance, "startColorVarianceRed", KeyType::Float, KeyUse::Always, "color/start/0/spread", true, "startColorVariance", "red"},
    {Key::StartGreen, "startColorGreen", KeyType::Float, KeyUse::Always, "color/start/1", true, "startColor", "green"},
    {Key::StartGreenVariance, "startColorVarianceGreen", KeyType::Float, KeyUse::Always, "color/start/1/spread", true, "startColorVariance", "green"},
    {Key::StartBlue, "startColorBlue", KeyType::Float, KeyUse::Always, "color/start/2", true, "startColor", "blue"},
    {Key::StartBlueVariance, "startColorVarianceBlue", KeyType::Float, KeyUse::Always, "color/start/2/spread", true, "startColorVariance", "blue"},
    {Key::StartAlpha, "startColorAlpha", KeyType::Float, KeyUse::Always, "color/start/3", true, "startColor", "alpha"},
    {Key::StartAlphaVariance, "startColorVarianceAlpha", KeyType::Float, KeyUse::Always, "color/start/3/spread", true, "startColorVariance", "alpha"},
    {Key::EndRed, "finishColorRed", KeyType::Float, KeyUse::Always, "color/end/0", true, "finishColor", "red"},
    {Key::EndRedVariance, "finishColorVarianceRed", KeyType::Float, KeyUse::Always, "color/end/0/spread", true, "finishColorVariance", "red"},
    {Key::EndGreen, "finishColorGreen", KeyType::Float, KeyUse::Always, "color/end/1", true, "finishColor", "green"},
    {Key::EndGreenVariance, "finishColorVarianceGreen", KeyType::Float, KeyUse::Always, "color/end/1/spread", true, "finishColorVariance", "green"},
    {Key::EndBlue, "finishColorBlue", KeyType::Float, KeyUse::Always, "color/end/2", true, "finishColor", "blue"},
    {Key::EndBlueVariance, "finishColorVarianceBlue", KeyType::Float, KeyUse::Always, "color/end/2/spread", true, "finishColorVariance", "blue"},
    {Key::EndAlpha, "finishColorAlpha", KeyType::Float, KeyUse::Always, "color/end/3", true, "finishColor", "alpha"},
    {Key::EndAlphaVariance, "finishColorVarianceAlpha", KeyType::Float, KeyUse::Always, "color/end/3/spread", true, "finishColorVariance", "alpha"},
    {Key::BlendSource, "blendFuncSource", KeyType::Integer, KeyUse::Always, "blend/0"},
    {Key::BlendDestination, "blendFuncDestination", KeyType::Integer, KeyUse::Always, "blend/1"},
    {Key::TextureFileName, "textureFileName", KeyType::Text, KeyUse::Always, "texture", false, "texture", "name"},
    {Key::TextureImageData, "textureImageData", KeyType::Text, KeyUse::Always, "", false, "texture", "data"},
    {Key::SpriteFrameUuid, "spriteFrameUuid", KeyType::Text, KeyUse::Creator, "", false},
    {Key::PositionType, "positionType", KeyType::Integer, KeyUse::Never, "", false},
    {Key::BlendAdditive, "blendAdditive", KeyType::Integer, KeyUse::Never, "", false},
    {Key::AbsolutePosition, "absolutePosition", KeyType::Flag, KeyUse::Never, "", false},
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
