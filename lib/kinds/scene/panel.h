#pragma once

#include <span>
#include <vector>

#include "gate/live.h"
#include "kinds/scene/loading.h"

/// A scene's controls in the editor. Those of the fire are saved into its file. Particle counts belong to its
/// effects, and limits to the device's profile, so those are only tried.
namespace fx::scene {

gate::Panel panelOf(const gate::Asset& asset, std::span<const Assignment> trials);

/// Puts the trials into a scene that was loaded with presentation, and returns their controls. A number is
/// held to its control's range, and anything else is passed over.
std::vector<gate::Control> applyTrials(LoadedScene& loaded, std::span<const Assignment> trials);

}  // namespace fx::scene
