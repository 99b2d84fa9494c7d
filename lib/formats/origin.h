#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "effect/effect_file.h"

namespace fx::formats {

/// Where a finding about an effect points.
struct Origin {
  Span span;
  std::string key;
};

/// The place of a version 2 emitter field such as "life" in a file of any format. If the file leaves the
/// field out, the span is that of the emitter.
Origin originOf(const EffectFile& file, std::size_t emitter, std::string_view field);

}  // namespace fx::formats
