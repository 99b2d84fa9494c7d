#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/outcome.h"
#include "runtime/player.h"

/// Baselines for a host's own tests: the hash's four words for each frame, as
/// schemas/runtime-baseline-1.schema.json describes them.
namespace fx::runtime {

fxgate::Result<std::string> recordBaseline(Player& player, std::uint32_t frames, std::uint32_t fps);

fxgate::CallStatus checkBaseline(Player& player, std::string_view baseline);

}  // namespace fx::runtime
