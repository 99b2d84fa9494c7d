#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace fx::render {

/// r, g, b and a in 0..1. With GCC and Clang each operation is one vector instruction, and rounds as four
/// plain ones do. Highway does not serve here: not all its targets have a vector of exactly four floats.
class Shade {
 public:
  Shade() = default;
  Shade(float r, float g, float b, float a) : lanes_{r, g, b, a} {}

  static Shade all(float value) { return {value, value, value, value}; }
  static Shade ofBytes(const std::uint8_t* rgba) {
    const auto at = [&](int channel) { return static_cast<float>(rgba[channel]); };
    return Shade(at(0), at(1), at(2), at(3)) * all(1.0F / 255);
  }

  float r() const { return lanes_[0]; }
  float g() const { return lanes_[1]; }
  float b() const { return lanes_[2]; }
  float a() const { return lanes_[3]; }
  float brightest() const { return std::max({r(), g(), b()}); }
  float dimmest() const { return std::min({r(), g(), b()}); }

  Shade operator+(Shade other) const {
    return with(other, [](auto x, auto y) { return x + y; });
  }
  Shade operator-(Shade other) const {
    return with(other, [](auto x, auto y) { return x - y; });
  }
  Shade operator*(Shade other) const {
    return with(other, [](auto x, auto y) { return x * y; });
  }
  Shade atMostOne() const {
    return with(all(1), [](auto x, auto one) { return x < one ? x : one; });
  }

 private:
  template <typename Operation>
  Shade with(Shade other, Operation operation) const {
#ifdef __GNUC__
    other.lanes_ = operation(lanes_, other.lanes_);
#else
    for (int i = 0; i < 4; ++i) other.lanes_[i] = operation(lanes_[i], other.lanes_[i]);
#endif
    return other;
  }

#ifdef __GNUC__
  using Lanes = float __attribute__((vector_size(16)));
#else
  using Lanes = std::array<float, 4>;
#endif
  Lanes lanes_{};
};

inline Shade mixed(Shade from, Shade to, float share) {
  return from + (to - from) * Shade::all(share);
}

}  // namespace fx::render
