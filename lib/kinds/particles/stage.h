#pragma once

#include "gate/live.h"

/// An effect, or the baseline of one, on the editor's stage. It steps the same Player as the gate.
namespace fx::particles {

OrFindings<std::unique_ptr<gate::Stage>> stageOf(const gate::Asset& asset, const gate::StageOptions& options);

}  // namespace fx::particles
