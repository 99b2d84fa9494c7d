#pragma once

#include <memory>
#include <vector>

#include "command.h"
#include "gate/kind.h"
#include "kinds/scene/gate.h"
#include "kinds/scene/loading.h"

/// The scene side of the commands.
namespace fx::tools {

inline constexpr Option kFrameTimesOption{"--frame-times", "FILE",
                                          "Scenes: recorded frame times in ms, in place of the cost model"};
inline constexpr Option kLogicOnlyOption{"--logic-only", "", "Scenes: turn presentation off"};
inline constexpr Option kSaveStateOption{"--save-state", "FILE",
                                         "Scenes: save the logic after the last frame"};
inline constexpr Option kLoadStateOption{"--load-state", "FILE", "Scenes: go on from saved logic"};
inline constexpr Option kSeedSweepOption{"--seeds", "K",
                                         "Scenes: play K seeds and name the worst (default 1)"};

/// Each of these reads those of the options above that the command has.
scene::PlayChoices sceneChoices(const Arguments& arguments);
std::unique_ptr<gate::Kind> sceneKind(const Arguments& arguments);
/// Without a profile, which is chosen for each file.
scene::GateOptions sceneGateOptions(const Arguments& arguments);

}  // namespace fx::tools
