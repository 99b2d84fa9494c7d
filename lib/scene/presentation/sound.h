#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "scene/logic/state.h"
#include "scene/presentation/presented_frame.h"

namespace fx::scene {

/// Turns fires and their events into sound cues, and hands out the device's voices.
class Sound {
 public:
  static constexpr Tick kCrackleGap = kTicksPerSecond / 10;
  static constexpr float kPitchSpread = 0.15F;
  static constexpr float kVolumeSpread = 0.1F;

  /// The grid and the state must outlive it.
  Sound(const FireGrid& grid, const LogicState& state, std::uint32_t voices)
      : grid_(grid), state_(state), voices_(voices) {}

  /// Takes a frame's events, and adds its cues to `shown`. A cue that finds no voice is dropped, or takes
  /// that of a lesser kind.
  void update(std::span<const Event> events, PresentedFrame& shown, DeviceLoad& asked, DeviceLoad& granted);

 private:
  struct Voice {
    SoundCue cue;
    Tick end;
    bool isNew = true;
  };
  /// The spread events of one area since the last crackle.
  struct Area {
    WorldPoint sum;
    std::uint32_t count = 0;
  };

  void playLoop(const CameraView& view);
  void playCrackle(const CameraView& view);
  void play(SoundCue cue, Id about, const CameraView& view);

  const FireGrid& grid_;
  const LogicState& state_;
  std::uint32_t voices_;
  std::vector<Voice> playing_;
  /// When the sounds that got no voice would have ended, as a heap.
  std::vector<Tick> silencedEnds_;
  std::map<Id, Area> areas_;
  Tick nextCrackle_ = 0;
};

}  // namespace fx::scene
