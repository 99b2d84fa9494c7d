#pragma once

#include <span>
#include <vector>

#include "gate/live.h"
#include "kinds/shader/play/subject.h"

/// A shader's controls in the editor: its properties, their decays, its switches and its mesh. A game or a
/// material sets those, so they are only tried. A trial that fits no control is passed over, since the file
/// may have changed under it. `flags` are those for this shader.
namespace fx::shader {

gate::Panel panelOf(const Subject& subject, std::span<const SetupFlag> flags,
                    std::span<const Assignment> trials);

/// The plan with the values that `panelOf` shows.
OrFindings<DrawPlan> triedPlan(const Subject& subject, std::vector<SetupFlag> flags,
                               std::span<const Assignment> trials);

}  // namespace fx::shader
