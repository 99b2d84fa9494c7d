#pragma once

#include <cstdint>

namespace fx {

/// A number that each particle draws once, uniformly. The two forms round differently, so a file's form is
/// kept.
struct Random {
  enum class Form : std::uint8_t { Spread, Range };

  Form form = Form::Spread;
  /// The base, or the minimum.
  float first = 0;
  /// The spread (at least 0), or the maximum.
  float second = 0;

  static constexpr Random constant(float value) { return {Form::Spread, value, 0}; }
  static constexpr Random spread(float base, float spread) { return {Form::Spread, base, spread}; }
  static constexpr Random range(float min, float max) {
    return min == max ? constant(min) : Random{Form::Range, min, max};
  }

  constexpr bool isConstant() const { return form == Form::Spread ? second == 0 : first == second; }
  constexpr bool isZero() const { return isConstant() && first == 0; }
  constexpr float min() const { return form == Form::Spread ? first - second : first; }
  constexpr float max() const { return form == Form::Spread ? first + second : second; }
  constexpr float mean() const { return form == Form::Spread ? first : first / 2 + second / 2; }

  bool operator==(const Random&) const = default;
};

}  // namespace fx
