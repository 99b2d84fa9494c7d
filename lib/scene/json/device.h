#pragma once

#include "effect/json/field.h"
#include "scene/device_profile.h"

/// What presentation reads of a profile, in the keys that fxgate.toml and a recorded scene share.
namespace fx::scene {

/// All but `particles`, which a budget has too. What the table leaves out stays as it is.
void readDeviceLimits(json::ObjectReader& table, DeviceProfile& profile);

/// With its name and `particles`, over the desktop's.
DeviceProfile readDevice(const json::Field& field);
Value writeDevice(const DeviceProfile& profile);

}  // namespace fx::scene
