#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/finding.h"
#include "base/value.h"

/// What the parser makes of text that is not JSON.
namespace fx::json {

enum class Fault : std::uint8_t {
  NoValue,
  NoKey,
  NoColon,
  NoCommaInObject,
  NoCommaInList,
  InText,
  HalfSurrogate,
  Encoding,
  HugeNumber,
  TextAfterEnd,
};

/// Adds a `syntax` finding that names the likely slip. The last good token ends at `understood`, and the
/// parser gave up at `stopped`.
void reportFault(Reporter& reporter, Fault fault, std::size_t understood, std::size_t stopped);

/// Adds to `root`, as nulls, the top-level keys that follow its last member in damaged text. Without them, a
/// comment on the first line would make an effect look like some other file, and the gate would skip it.
void salvageTopLevelKeys(std::string_view text, Value& root);

}  // namespace fx::json
