#pragma once

#include <string>
#include <string_view>

#include "runtime/outcome.h"
#include "runtime/player.h"

/// A playing effect as bytes. docs/runtime.md gives the format.
namespace fx::runtime {

std::string saveSnapshot(const Player& player);

/// Refuses a snapshot that is damaged, from a later version, or made with other simulators.
Outcome<Player> restoreSnapshot(std::string_view snapshot, const fxgate::Simulators& simulators,
                                sim::PoolOwner& owner);

}  // namespace fx::runtime
