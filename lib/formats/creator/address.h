#pragma once

#include <vector>

#include "formats/creator/hierarchy.h"

namespace fx::creator {

/// Sets `nodePath` and `address` of all the components of one file, and sorts them by the latter. Baselines
/// are stored under addresses, so what this gives must never change.
void giveAddresses(std::vector<Component>& components);

}  // namespace fx::creator
