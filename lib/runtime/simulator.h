#pragma once

#include <fxgate/effect.h>

#include "runtime/call_result.h"
#include "sim/player.h"

/// A host's own simulators (include/fxgate/simulator.h) as behaviours of a player's emitters.
namespace fx::runtime {

/// Options that take pools from `owner`, and give each emitter that `simulators` names its simulator. Fails
/// for a null simulator, and for one whose size is not allowed.
CallResult<sim::PlayerOptions> optionsWith(const fxgate::Simulators& simulators, sim::PoolOwner& owner);

}  // namespace fx::runtime
