#include "report/pages/series.h"

#include <algorithm>
#include <cmath>

namespace fx::pages {
namespace {

constexpr std::size_t kMostPoints = 1800;

/// A power of ten that keeps three digits of the largest value, and all digits of a count.
double unitOf(std::span<const double> values) {
  double largest = 0;
  bool whole = true;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    largest = std::max(largest, std::abs(value));
    whole = whole && value == std::floor(value);
  }
  if (whole && largest < 1e8) return 1;
  double unit = 1e-6;
  while (largest > 2000 * unit) unit *= 10;
  return unit;
}

void appendPoints(Numbers& numbers, std::span<const double> values, std::size_t step, double unit) {
  numbers.add(static_cast<std::int32_t>((values.size() + step - 1) / step));
  std::int32_t level = 0;
  for (std::size_t i = 0; i < values.size(); i += step) {
    if (!std::isfinite(values[i])) {
      numbers.add(1);
      continue;
    }
    const std::int32_t rise = wholeNumber(values[i] / unit) - level;
    numbers.add(rise > 0 ? rise + 1 : rise);
    level += rise;
  }
}

}  // namespace

std::vector<gate::Series> particleSeries(std::span<const measure::FrameSummary> frames) {
  std::vector<gate::Series> series{{"Particles"}, {"Mean x"}, {"Mean y"}, {"Mean z"},
                                   {"Red"},       {"Green"},  {"Blue"},   {"Alpha"}};
  bool hasDepth = false;
  for (const measure::FrameSummary& frame : frames) {
    auto next = series.begin();
    (next++)->values.push_back(frame.sums.count);
    const auto add = [&](double mean) { (next++)->values.push_back(frame.sums.count > 0 ? mean : NAN); };
    std::ranges::for_each(frame.position, add);
    std::ranges::for_each(frame.color, add);
    hasDepth = hasDepth || frame.position[2] != 0;
  }
  if (!hasDepth) series.erase(series.begin() + 3);
  return series;
}

Value seriesInfo(std::span<const gate::Series> series, double fps, Blobs& blobs) {
  std::size_t step = 1;
  for (const gate::Series& one : series)
    step = std::max(step, (one.values.size() + kMostPoints - 1) / kMostPoints);
  Numbers numbers;
  Value info = Value::object();
  Value& lines = info.add("lines", Value::array());
  for (const gate::Series& one : series) {
    const double unit = unitOf(one.values);
    appendPoints(numbers, one.values, step, unit);
    Value& line = lines.add(Value::object());
    line.add("name", Value::string(one.name));
    line.add("unit", Value::real(static_cast<float>(std::min(unit, 1e30))));
  }
  info.add("blob", Value::string(blobs.add(numbers.packed())));
  info.add("fps", Value::real(fps));
  info.add("step", Value::integer(static_cast<std::int64_t>(step)));
  return info;
}

}  // namespace fx::pages
