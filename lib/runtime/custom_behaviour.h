#pragma once

#include <fxgate/effect.h>

#include <memory>

#include "runtime/outcome.h"
#include "sim/behaviour.h"

namespace fx::runtime {

/// Fails for a null simulator, and for one whose size is not allowed.
fxgate::CallStatus checkSimulators(const fxgate::Simulators& simulators);

/// A host's simulator, which has passed `checkSimulators`, as the behaviour of an emitter.
std::unique_ptr<sim::Behaviour> customBehaviour(std::shared_ptr<fxgate::Simulator> simulator,
                                                const Effect& effect, const Emitter& emitter,
                                                sim::PoolOwner* owner);

}  // namespace fx::runtime
