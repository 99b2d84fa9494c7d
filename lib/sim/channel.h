#pragma once

#include <cstddef>
#include <cstdint>

namespace fx::sim {

/// A float that the built-in motion keeps of a particle.
enum class Channel : std::uint8_t {
  /// The life that is left, and the whole of it: in ticks under fixed timing, else in seconds.
  Remaining,
  Lifetime,
  X,
  Y,
  Z,
  VelocityX,
  VelocityY,
  VelocityZ,
  /// Where the emitter stood at the particle's birth.
  CenterX,
  CenterY,
  CenterZ,
  Radial,
  Tangential,
  /// The factor on the distance of a step: the flip, times the speed curve.
  Pace,
  /// In radians.
  Angle,
  AngularSpeed,
  /// The direction of launch as a rotation, where a rotation curve adds to it.
  LaunchRotation,
  /// Each of these is followed by its change in a second or, under a curve, by the particle's factor on it.
  Radius,
  RadiusSlope,
  Size,
  SizeSlope,
  Rotation,
  RotationSlope,
  Red,
  RedSlope,
  Green,
  GreenSlope,
  Blue,
  BlueSlope,
  Alpha,
  AlphaSlope,
};
inline constexpr std::size_t kChannelCount = static_cast<std::size_t>(Channel::AlphaSlope) + 1;

constexpr std::size_t indexOf(Channel channel) {
  return static_cast<std::size_t>(channel);
}

constexpr Channel operator+(Channel channel, std::size_t offset) {
  return static_cast<Channel>(indexOf(channel) + offset);
}

constexpr Channel slopeOf(Channel channel) {
  return channel + 1;
}

}  // namespace fx::sim
