#pragma once

#include "formats/legacy/members.h"
#include "formats/legacy/parameters.h"

/// An emitter's `extras` hold, under "plist", the keys that its fields would not write back as they were. A
/// plist's data and dates, which JSON lacks, are objects with the one member "$data" or "$date".
namespace fx::legacy {

inline constexpr std::string_view kExtrasName = "plist";
inline constexpr std::string_view kDataName = "$data";
inline constexpr std::string_view kDateName = "$date";

/// The extras of `emitter`, which was made from `parameters`. Null if there are none.
Value extrasOf(const Emitter& emitter, const Parameters& parameters, const Reading& reading);

}  // namespace fx::legacy
