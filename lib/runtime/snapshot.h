#pragma once

#include <string>
#include <string_view>

#include "runtime/call_result.h"
#include "runtime/loaded_effect.h"

/// A playing effect as bytes. docs/internals/byte-layouts.md gives the format.
namespace fx::runtime {

std::string saveSnapshot(const LoadedEffect& effect);

/// `options` gives the pools' owner and the simulators, and the snapshot the rest. Refuses one that is
/// damaged, from a later version, or made with other simulators.
CallResult<LoadedEffect> restoreSnapshot(std::string_view snapshot, sim::PlayerOptions options);

}  // namespace fx::runtime
