#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gate/kind.h"
#include "kinds/shader/play/draw_plan.h"

namespace fx::shader {

/// `flags` with their pictures' absolute paths made relative to the subject's folder.
std::vector<SetupFlag> flagsFor(const gate::Subject& subject, std::vector<SetupFlag> flags);

OrFindings<DrawPlan> drawPlanOf(const gate::Subject& subject, std::span<const SetupFlag> flags);

/// A finding if that is more frames than a shader may be played for.
std::optional<Finding> excessOfFrames(const DrawPlan& plan, std::uint32_t frames);

}  // namespace fx::shader
