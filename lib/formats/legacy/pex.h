#pragma once

#include <string_view>

#include "base/value.h"

namespace fx::legacy {

class XmlTree;

/// A pex's root element, and the key of its document's root.
inline constexpr std::string_view kPexRoot = "particleEmitterConfig";

/// A pex as one object with a plist's keys, whose `keySpan` is the element's name. An unknown element keeps
/// its name, and an unknown attribute of a known one is called "element.attribute".
Value flattenPex(const XmlTree& tree);

}  // namespace fx::legacy
