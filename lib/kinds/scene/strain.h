#pragma once

#include <cstdint>
#include <string>

#include "scene/device_profile.h"
#include "scene/runner.h"

namespace fx::scene {

/// The largest value of a run, and the first frame that has it.
template <typename T>
struct Peak {
  T value{};
  std::uint32_t frame = 0;

  void add(T now, std::uint32_t atFrame) {
    if (now > value) *this = {now, atFrame};
  }
};

/// How hard one run presses on a device.
struct Strain {
  std::uint32_t seed = 0;
  std::uint32_t fps = 60;
  /// As asked for.
  Peak<std::uint32_t> particles;
  Peak<std::uint32_t> lights;
  Peak<std::uint32_t> voices;
  Peak<std::uint32_t> sprites;
  /// Whether every sprite stood for a fire.
  bool onlyFireSprites = true;
  Peak<float> frameMs;
  Peak<Stage> stage;
  /// The frames that asked for too many particles, showed a sprite, and took too long.
  std::uint32_t crowdedFrames = 0;
  std::uint32_t spriteFrames = 0;
  std::uint32_t slowFrames = 0;
  bool burned = false;

  float seconds(std::uint32_t frames) const { return static_cast<float>(frames) / static_cast<float>(fps); }
};

/// Plays `runner` to its end or its fault.
Strain measureStrain(Runner& runner, const DeviceProfile& profile);

/// "asks for 1,340 particles at frame 212; mobile allows 400; 9 fires fall back to sprites for 3.1 s".
std::string particlesInWords(const Strain& strain, const DeviceProfile& profile);

/// The same for frame time and the governor.
std::string timeInWords(const Strain& strain, const DeviceProfile& profile);

/// The same for lights and voices; empty if there are enough of both.
std::string lightsAndVoicesInWords(const Strain& strain, const DeviceProfile& profile);

}  // namespace fx::scene
