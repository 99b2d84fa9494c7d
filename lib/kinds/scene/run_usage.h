#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "kinds/scene/loading.h"

/// What a whole run takes from a device, and the words in which findings and pictures tell it.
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

/// The peaks of a run's `FrameUsage`, and how long it fell short of full detail.
struct RunUsage {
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
  Peak<DetailStage> stage;
  /// The frames that asked for too many particles, showed a sprite, and took too long.
  std::uint32_t crowdedFrames = 0;
  std::uint32_t spriteFrames = 0;
  std::uint32_t slowFrames = 0;
  /// Of the granted particles: how many times they fill the screen, and in how many draw calls.
  Peak<double> screens;
  Peak<std::uint32_t> drawCalls;
  /// Whether anything caught fire.
  bool burned = false;

  float seconds(std::uint32_t frames) const { return static_cast<float>(frames) / static_cast<float>(fps); }
};

/// Plays `runner`, which `loaded` has started, to its end or its fault.
RunUsage measureRunUsage(Runner& runner, const LoadedScene& loaded, const Textures& textures,
                         const DeviceProfile& profile, const std::function<void()>& afterFrame = {});

/// "asks for 1,340 particles at frame 212; mobile allows 400; 9 fires fall back to sprites for 3.1 s".
std::string particlesInWords(const RunUsage& run, const DeviceProfile& profile);

/// The same for frame time and the governor.
std::string timeInWords(const RunUsage& run, const DeviceProfile& profile);

/// The same for lights and voices; empty if there are enough of both.
std::string lightsAndVoicesInWords(const RunUsage& run, const DeviceProfile& profile);

}  // namespace fx::scene
