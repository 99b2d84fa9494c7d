#pragma once

#include <cstdlib>
#include <string_view>

/// Whether FXGATE_PLANTED names `fault`. test.cmake puts the calls into a copy of the simulator.
inline bool isPlanted(std::string_view fault) {
  const char* faults = std::getenv("FXGATE_PLANTED");
  return faults != nullptr && std::string_view(faults).find(fault) != std::string_view::npos;
}
