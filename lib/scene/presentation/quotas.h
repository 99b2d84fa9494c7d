#pragma once

#include <cstdint>
#include <span>

#include "scene/device_profile.h"
#include "scene/governor/governor.h"
#include "scene/presentation/instances.h"

/// Who gets the device's particles. In each frame `Instances::update` learns what each instance asks for,
/// `shareParticles` sets the quotas, `playInstances` plays those that have one, and `showParticles` shows
/// them.
///
/// A lower stage of detail takes from far instances and gives to nobody, so that it always saves time.
namespace fx::scene {

/// Sets each instance's distance and its quota at full detail: by priority, then by nearness. What is left
/// of the pool keeps instances alive that have left the picture. Returns the particles asked for on screen.
std::uint32_t shareParticles(std::span<Instance> instances, const CameraView& view,
                             const DeviceProfile& profile);

/// The particles, effects and sprites that those quotas come to at `stage`.
DeviceLoad plannedLoad(std::span<const Instance> instances, const CameraView& view, std::uint32_t frame,
                       DetailStage stage);

/// Plays `frame` for each instance with a quota, or adds its sprite to `shown`. Returns the
/// particles that the pool holds.
std::uint32_t playInstances(Instances& instances, PlayerPool& pool, std::uint32_t frame, DetailStage stage,
                            PresentedFrame& shown, DeviceLoad& granted);

/// Puts the particles on screen into `shown`, as they were when `share` of the latest frame had passed.
void showParticles(std::span<const Instance> instances, float particleSize, float share,
                   PresentedFrame& shown);

}  // namespace fx::scene
