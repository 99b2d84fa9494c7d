#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "effect/effect_file.h"

/// The way back from the model to the file, so that a check on an `Effect` can point at a line in any format.
namespace fx::formats {

/// Where a finding about an effect points.
struct Origin {
  Span span;
  /// A JSON pointer, or a legacy file's key.
  std::string key;
};

/// The place of an emitter's parameter; of several legacy keys, the first. If the file leaves it out, the
/// span is that of the emitter, or empty in a legacy file.
Origin originOf(const EffectFile& file, std::size_t emitter, ParameterId parameter);

/// The same for a name from a diff, such as "drag", "bursts[1]" or "size.end".
Origin originOfChange(const EffectFile& file, std::size_t emitter, std::string_view name);

}  // namespace fx::formats
