#include "base/number.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace fx {
namespace {

/// The parsers below take a minus sign but no plus sign.
const char* afterPlusSign(std::string_view text) {
  return text.data() + (text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
}

template <typename T>
std::size_t readPrefix(std::string_view text, T& value) {
  const auto result = fast_float::from_chars(afterPlusSign(text), text.data() + text.size(), value);
  return result.ec == std::errc::invalid_argument ? 0 : static_cast<std::size_t>(result.ptr - text.data());
}

template <typename T>
std::optional<T> readFinite(std::string_view text) {
  T value = 0;
  if (text.empty() || readPrefix(text, value) != text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace

NumberPrefix parseNumberPrefix(std::string_view text) {
  NumberPrefix prefix;
  prefix.length = readPrefix(text, prefix.value);
  return prefix;
}

std::optional<double> parseDouble(std::string_view text) {
  return readFinite<double>(text);
}

std::optional<float> parseFloat(std::string_view text) {
  return readFinite<float>(text);
}

std::optional<std::int64_t> parseInteger(std::string_view text) {
  std::int64_t value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(afterPlusSign(text), end, value);
  if (result.ec != std::errc() || result.ptr != end) return std::nullopt;
  return value;
}

std::size_t parseIndex(std::string_view text) {
  const std::int64_t number = parseInteger(text).value_or(-1);
  return number >= 0 && number <= INT32_MAX ? static_cast<std::size_t>(number) : SIZE_MAX;
}

std::string formatNumber(float value) {
  std::string text = fmt::format("{}", value);
  // Newer versions of fmt give a float an exponent from 1e7 on. All give a double one only from 1e16 on.
  if (text.find("e+") != std::string::npos) return formatNumber(parseNumberPrefix(text).value);
  return text;
}

std::string formatNumber(double value) {
  return fmt::format("{}", value);
}

// By way of text, which rounds correctly and needs no logarithm.
double withDigits(double value, int digits) {
  return parseNumberPrefix(fmt::format("{:.{}e}", value, digits - 1)).value;
}

std::string roughNumber(double value, int digits) {
  std::string text = formatNumber(value == 0 ? 0.0 : withDigits(value, digits));
  if (!std::isfinite(value) || text.find('e') != std::string::npos) return text;
  const std::size_t first = value < 0 ? 1 : 0;
  for (std::size_t end = std::min(text.find('.'), text.size()); end > first + 3;)
    text.insert(end -= 3, 1, ',');
  return text;
}

std::string aboutNumber(double value) {
  return (withDigits(value, 2) == value ? "" : "about ") + roughNumber(value);
}

std::string roughNumberAgainst(double value, double limit) {
  constexpr int kAllDigits = 17;
  const auto sideOf = [&](double number) { return (number > limit ? 1 : 0) - (number < limit ? 1 : 0); };
  int digits = 2;
  while (digits < kAllDigits && sideOf(withDigits(value, digits)) != sideOf(value)) ++digits;
  return roughNumber(value, digits);
}

std::string roughBytes(std::uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} byte{}", bytes, bytes == 1 ? "" : "s");
  double size = static_cast<double>(bytes) / 1024;
  std::string_view unit = "KiB";
  for (const std::string_view larger : {"MiB", "GiB"}) {
    if (size < 1024) break;
    size /= 1024;
    unit = larger;
  }
  return fmt::format("{} {}", roughNumber(size, size < 100 ? 2 : size < 1000 ? 3 : 4), unit);
}

}  // namespace fx
