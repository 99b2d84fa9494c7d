#pragma once

#include <cstdint>
#include <string>

#include "base/names.h"

namespace fx {

/// NAME=VALUE as the user typed it. The name is a legacy file's own key, such as `maxParticles`, or a path
/// into JSON, such as `sparks.size.start` or `timeline[0].start`.
struct Assignment {
  std::string name;
  std::string value;
};

/// One change to a file in place, as `fxgate set` and the editor make them.
struct Edit {
  enum class Verb : std::uint8_t {
    /// As an `Assignment`.
    Set,
    /// Takes out a key, such as `sparks.drag`, or a list's entry, such as `emitters.sparks`. One that is
    /// absent is no fault.
    Remove,
    /// Puts the value into a list, at the place that the name gives: `emitters[2]`.
    Insert,
    /// Takes a list's entry to the place that the value gives.
    Move,
  };

  Verb verb = Verb::Set;
  std::string name;
  std::string value;

  bool operator==(const Edit&) const = default;
};
inline constexpr Names<Edit::Verb, 4> kEditVerbNames{{"set", "remove", "insert", "move"}};

/// The answer of a file that has no such name.
struct UnknownName {
  /// `did you mean "size"?`, or empty.
  std::string help;
};

}  // namespace fx
