#pragma once

#include <cstdint>
#include <memory>

#include "sim/behaviour.h"
#include "sim/simulation.h"

namespace fx::sim {

/// The motion, size, rotation and colour that an effect file describes. To restore a snapshot, pass the
/// `layout` that it names: particles that were born before an edit may need more rows than the file does.
std::unique_ptr<Behaviour> builtInBehaviour(const Effect& effect, const Emitter& emitter,
                                            const SimulationOptions& options, std::uint64_t layout = 0);

}  // namespace fx::sim
