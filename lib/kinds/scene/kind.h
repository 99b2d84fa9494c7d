#pragma once

#include <functional>
#include <memory>
#include <string>

#include "gate/kind.h"
#include "kinds/scene/loading.h"

namespace fx::scene {

/// Takes the text of the state in which a run has ended.
using StateSink = std::function<void(const std::string& text)>;

/// Scenes for `replay-hash`, `diff-frames` and `stats`. Their hashes are "logic" and, unless that is turned
/// off, "presentation". `saveState`, if set, is called when they have been computed.
std::unique_ptr<gate::Kind> makeKind(PlayChoices choices, StateSink saveState = {});

}  // namespace fx::scene
