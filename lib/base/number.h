#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Numbers to and from text: correctly rounded, and the same in every locale.
namespace fx {

struct NumberPrefix {
  double value = 0;
  /// Bytes read; 0 when the text does not start with a number.
  std::size_t length = 0;
};

/// The longest decimal number at the start of `text`, with an optional sign. "inf" and "nan" count, overflow
/// gives infinity and underflow zero.
NumberPrefix parseNumberPrefix(std::string_view text);

/// The whole of `text` as a finite number.
std::optional<double> parseDouble(std::string_view text);

/// As `parseDouble`, but rounded once, straight to float.
std::optional<float> parseFloat(std::string_view text);

/// The whole of `text` as decimal digits with an optional sign.
std::optional<std::int64_t> parseInteger(std::string_view text);

/// The same for a position in a list. Any other text gives `SIZE_MAX`, as does a number that would wrap in a
/// 32-bit build.
std::size_t parseIndex(std::string_view text);

/// The shortest text that reads back as `value`. May have an exponent.
std::string formatNumber(float value);
std::string formatNumber(double value);

/// Rounded to so many significant digits.
double withDigits(double value, int digits);

/// For a message, as a person would round it: "0.32", "47", "2,100". Not for a value that is quoted from a
/// file or is to be typed into one.
std::string roughNumber(double value, int digits = 2);

/// "about 2,100", or "47" where rounding changes nothing.
std::string aboutNumber(double value);

/// With as many more digits as it takes to stay on its side of `limit`: "2.04" against 2.
std::string roughNumberAgainst(double value, double limit);

/// "512 bytes", "64 KiB", "1.5 MiB".
std::string roughBytes(std::uint64_t bytes);

}  // namespace fx
