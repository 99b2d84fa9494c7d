#pragma once

#include <string>

namespace fx::image {

struct DecodeError {
  /// The cause alone, such as "the PNG data is cut short"; the caller names the image.
  std::string message;
  /// Past a limit of base/limits.h, rather than damaged.
  bool tooLarge = false;
};

}  // namespace fx::image
