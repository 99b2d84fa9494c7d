#pragma once

#include <string>

namespace fx {

/// NAME=VALUE as the user typed it. The name is a legacy file's own key, such as `maxParticles`, or a path
/// into JSON, such as `sparks.size.start` or `timeline[0].start`.
struct Assignment {
  std::string name;
  std::string value;
};

/// The answer of a file that has no such name.
struct UnknownName {
  /// `did you mean "size"?`, or empty.
  std::string help;
};

}  // namespace fx
