#pragma once

#include <string>
#include <string_view>

#include "base/finding.h"
#include "runtime/call_result.h"
#include "sim/player.h"

/// From the bytes that a host hands over to something that a player can play.
namespace fx::runtime {

/// Reads a JSON effect file. As in a replay, an error that leaves the simulation defined is no failure.
CallResult<sim::Definition> readDefinition(const std::string& name, std::string_view bytes);

/// The errors among `findings`, one a line, as the command line prints them.
std::string errorLines(const Findings& findings);

}  // namespace fx::runtime
