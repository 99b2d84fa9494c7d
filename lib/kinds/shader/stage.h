#pragma once

#include <memory>
#include <span>
#include <vector>

#include "gate/live.h"
#include "kinds/shader/play/subject.h"

namespace fx::shader {

/// Plays a shader in the editor, with the sprite's centre at the stage's origin. A poke starts its decays
/// again. The page draws it, so it needs no driver here: lib/editor/web/preview/shader_painter.ts has the
/// layout of `StageFacts::program` and `Shot::uniforms`.
OrFindings<std::unique_ptr<gate::Stage>> stageOf(const Subject& subject, std::vector<SetupFlag> flags,
                                                 std::span<const Assignment> trials);

}  // namespace fx::shader
