#pragma once

#include <cstdint>
#include <span>

#include "scene/device_profile.h"
#include "scene/governor.h"
#include "scene/instances.h"
#include "scene/shown.h"

/// Who gets the device's particles. A lower stage of detail takes from far instances and gives to nobody, so
/// that it always saves time.
namespace fx::scene {

/// Sets each instance's distance and its quota at full detail: by priority, then by nearness. What is left
/// of the pool keeps instances alive that have left the picture. Returns the particles asked for on screen.
std::uint32_t shareParticles(std::span<Instance> instances, const Viewpoint& view,
                             const DeviceProfile& profile);

/// The particles, effects and sprites that those quotas come to at `stage`.
Load plannedLoad(std::span<const Instance> instances, const Viewpoint& view, std::uint32_t frame,
                 Stage stage);

/// Plays `frame` for each instance with a quota, and adds its particles or its sprite to `shown`. Returns the
/// particles that the pool holds.
std::uint32_t playInstances(Instances& instances, SimulationPool& pool, std::uint32_t frame, Stage stage,
                            Shown& shown, Load& granted);

}  // namespace fx::scene
