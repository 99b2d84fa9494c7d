#include "scene/presentation/sound.h"

#include <algorithm>
#include <array>
#include <functional>

#include "scene/geometry.h"
#include "scene/hash_key.h"

namespace fx::scene {
namespace {

/// How long each kind holds its voice. The loop is cued anew in every frame.
constexpr std::array<Tick, 4> kVoiceTicks{0, 60, 24, 12};
constexpr std::int32_t kAreaSide = 4;

/// From 1 at the camera's centre to 0 at four times the far distance.
float gainAt(WorldPoint position, const CameraView& view) {
  return std::max(1 - distanceBetween(position, view.centre) / (4 * view.farDistance), 0.0F);
}

}  // namespace

void Sound::update(std::span<const Event> events, PresentedFrame& shown, DeviceLoad& asked,
                   DeviceLoad& granted) {
  std::erase_if(playing_, [&](const Voice& voice) { return voice.end <= state_.tick; });
  for (; !silencedEnds_.empty() && silencedEnds_.front() <= state_.tick; silencedEnds_.pop_back()) {
    std::pop_heap(silencedEnds_.begin(), silencedEnds_.end(), std::greater());
  }
  for (const Event& event : events) {
    const WorldPoint position = centreOf(grid_, event.cell);
    if (event.kind == EventKind::Ignited) play({SoundKind::Burst, position}, event.subject, shown.view);
    if (event.kind == EventKind::Exploded) play({SoundKind::Blast, position}, event.subject, shown.view);
    if (event.kind != EventKind::Spread) continue;
    Area& area = areas_[grid_.indexOf({event.cell.x / kAreaSide, event.cell.y / kAreaSide})];
    area = {{area.sum.x + position.x, area.sum.y + position.y}, area.count + 1};
  }
  playCrackle(shown.view);
  playLoop(shown.view);

  // Voices go by kind. Within a kind, what already sounds is not cut off for something new.
  std::stable_sort(playing_.begin(), playing_.end(), [](const Voice& a, const Voice& b) {
    return std::tuple(a.cue.kind, a.isNew, -a.cue.volume) < std::tuple(b.cue.kind, b.isNew, -b.cue.volume);
  });
  // A silenced sound counts as asked for until it would have ended.
  for (; playing_.size() > voices_; playing_.pop_back()) {
    silencedEnds_.push_back(playing_.back().end);
    std::push_heap(silencedEnds_.begin(), silencedEnds_.end(), std::greater());
  }
  for (Voice& voice : playing_) {
    if (voice.isNew) shown.cues.push_back(voice.cue);
    voice.isNew = false;
  }
  granted.voices = static_cast<std::uint32_t>(playing_.size());
  asked.voices = static_cast<std::uint32_t>(playing_.size() + silencedEnds_.size());
}

/// One voice for all fires: louder with their count and nearness, and placed at the nearest.
void Sound::playLoop(const CameraView& view) {
  constexpr float kGainForHalf = 3;
  SoundCue loop{.merged = 0};
  float total = 0;
  float loudest = 0;
  for (const Fire& fire : state_.fires) {
    const WorldPoint position = centreOf(grid_, cellOf(grid_, state_, fire.id));
    const float gain = gainAt(position, view);
    total += gain;
    if (gain > 0) ++loop.merged;
    if (gain > loudest) loop.position = position;
    loudest = std::max(loudest, gain);
  }
  loop.volume = total / (total + kGainForHalf);
  if (loop.merged > 0) playing_.push_back({loop, state_.tick});
}

/// Of the areas in which fire has spread, the loudest crackles.
void Sound::playCrackle(const CameraView& view) {
  if (state_.tick < nextCrackle_ || areas_.empty()) return;
  SoundCue best{SoundKind::Crackle};
  float loudest = -1;
  for (const auto& [index, area] : areas_) {
    const auto count = static_cast<float>(area.count);
    const WorldPoint centre{area.sum.x / count, area.sum.y / count};
    if (count * gainAt(centre, view) <= loudest) continue;
    loudest = count * gainAt(centre, view);
    best = {.kind = SoundKind::Crackle, .position = centre, .merged = area.count};
  }
  play(best, kNobody, view);
  areas_.clear();
  nextCrackle_ = state_.tick + kCrackleGap;
}

void Sound::play(SoundCue cue, Id about, const CameraView& view) {
  const HashKey key = keyFor(state_.seed, Purpose::Sound).with(state_.tick, cue.kind, about);
  cue.pitch = 1 + kPitchSpread * key.with(0).signedUnit();
  cue.volume = gainAt(cue.position, view) * (1 + kVolumeSpread * key.with(1).signedUnit());
  if (cue.volume > 0)
    playing_.push_back({cue, state_.tick + kVoiceTicks[static_cast<std::size_t>(cue.kind)]});
}

}  // namespace fx::scene
