#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/call_result.h"
#include "sim/player.h"

/// Baselines for a host's own tests: the hash's four words for each frame, as
/// schemas/runtime-baseline-1.schema.json describes them.
namespace fx::runtime {

fxgate::Result<std::string> recordBaseline(sim::Player& player, std::uint32_t frames, std::uint32_t fps);

CallStatus checkBaseline(sim::Player& player, std::string_view baseline);

}  // namespace fx::runtime
