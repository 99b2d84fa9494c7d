#pragma once

#include <cstring>

namespace fx {

/// `std::bit_cast` for the runtime's layers: the libc++ of older Emscripten and Android toolchains lacks it.
template <typename To, typename From>
To bitCast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

}  // namespace fx
