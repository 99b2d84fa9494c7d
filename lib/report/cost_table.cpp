#include "report/cost_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/number.h"

namespace fx::report {
namespace {

constexpr std::array<std::string_view, 15> kCostColumns{
    "path",         "peak_count", "capacity", "suggested_capacity", "min_x",   "max_x",    "min_y",
    "max_y",        "min_z",      "max_z",    "covered_area",       "screens", "overdraw", "draw_calls",
    "texture_bytes"};

/// Three digits, or the whole number if it has more.
Value roughly(double value) {
  if (!std::isfinite(value)) return {};
  const bool whole = std::abs(value) >= 100 && std::abs(value) < 1e15;
  return {.kind = Value::Kind::Real,
          .text = whole ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value)};
}

std::vector<Value> costRow(const CostEntry& entry, const scene::Screen& screen) {
  const measure::Cost& cost = entry.cost;
  std::vector<Value> row{Value::string(entry.name), Value::integer(cost.peakCount),
                         cost.capacity ? Value::integer(*cost.capacity) : Value(),
                         cost.capacity ? Value::integer(cost.suggestedCapacity) : Value()};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    row.push_back(cost.bounds ? roughly(cost.bounds->min[axis]) : Value());
    row.push_back(cost.bounds ? roughly(cost.bounds->max[axis]) : Value());
  }
  row.insert(row.end(), {roughly(cost.coveredArea), roughly(cost.coveredArea / screen.width / screen.height),
                         roughly(cost.overdraw), Value::integer(cost.drawCalls),
                         Value::integer(static_cast<std::int64_t>(cost.textureBytes))});
  return row;
}

}  // namespace

std::span<const std::string_view> costColumns() {
  return kCostColumns;
}

measure::Table costTable(std::span<const CostEntry> entries, const scene::Screen& screen) {
  measure::Table table{.columns = {kCostColumns.begin(), kCostColumns.end()}};
  for (const CostEntry& entry : entries) table.rows.push_back(costRow(entry, screen));
  return table;
}

void sortCosts(std::vector<CostEntry>& entries, std::string_view column) {
  const auto byPath = [](const CostEntry& a, const CostEntry& b) { return a.name < b.name; };
  std::sort(entries.begin(), entries.end(), byPath);
  const std::size_t index =
      std::find(kCostColumns.begin(), kCostColumns.end(), column) - kCostColumns.begin();
  if (index == 0) return;
  // The key is the cell's text, so every column sorts by one piece of code. Ties stay in the order of the
  // paths.
  std::vector<std::pair<double, CostEntry>> keyed;
  for (CostEntry& entry : entries) {
    const double key =
        parseDouble(costRow(entry, {1, 1}).at(index).text).value_or(std::numeric_limits<double>::lowest());
    keyed.emplace_back(key, std::move(entry));
  }
  std::stable_sort(keyed.begin(), keyed.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = std::move(keyed[i].second);
}

}  // namespace fx::report
