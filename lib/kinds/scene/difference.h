#pragma once

#include <functional>
#include <string>

#include "gate/comparison.h"
#include "kinds/scene/record.h"

namespace fx::scene {

/// What another texture or blend does to the picture of the effect that both scenes name by this path.
using WeighLook = std::function<gate::DrawingChange(const std::string& path)>;

/// Says whether logic, presentation or both differ, where first, and why. Presentation counts only if both
/// sides have it. The verdict is `identical` or `changed`: another seed is another fire.
///
/// A run is one seed on one device for a while, so equal hashes prove little. An edit is `changed` unless
/// both sides also come to the same scene with the same effects.
gate::Comparison compareRecords(Record before, Record after, const WeighLook& weigh = {});

/// Whether anything that only presentation reads differs, between two records that have it.
bool isRestaged(const Record& before, const Record& after);

}  // namespace fx::scene
