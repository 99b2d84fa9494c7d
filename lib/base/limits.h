#pragma once

#include <cstddef>
#include <cstdint>

/// The limits that several layers share. Past one of these, the answer is a `limit-exceeded` finding, before
/// the memory is taken. A limit with one user stands beside that user.
namespace fx::limits {

inline constexpr std::size_t kFileBytes = std::size_t{32} << 20;
inline constexpr std::size_t kNesting = 64;
inline constexpr std::size_t kDocumentValues = std::size_t{1} << 22;
/// An effect keeps the values that it does not know, and is copied for its replays.
inline constexpr std::size_t kEffectValues = std::size_t{1} << 19;
inline constexpr std::size_t kEmitters = 256;
inline constexpr std::size_t kCurveKeys = 1024;
inline constexpr std::size_t kBursts = 1024;
inline constexpr std::size_t kAttractors = 16;
inline constexpr std::size_t kPlanes = 16;
inline constexpr std::uint32_t kTilesASide = 256;
inline constexpr std::uint32_t kNoiseOctaves = 8;
inline constexpr float kTimeScale = 1000;
/// The sum of an effect's pool capacities.
inline constexpr std::uint32_t kParticles = 4'194'304;
inline constexpr double kBirthsPerSecond = 1e9;
/// The most by which a host can multiply an effect's emission.
inline constexpr float kRateScale = 16;
/// Of one emitter, between two steps.
inline constexpr std::size_t kPlacedTriggers = 4096;
inline constexpr float kPrewarmSeconds = 60;
/// As many steps, where each takes a second.
inline constexpr float kCreator3dPrewarmSeconds = 3600;
inline constexpr std::uint32_t kTextureSide = 8192;
inline constexpr std::size_t kInflatedBytes = std::size_t{256} << 20;
inline constexpr std::uint32_t kFrames = 1'000'000;
inline constexpr std::uint32_t kFps = 1000;

}  // namespace fx::limits
