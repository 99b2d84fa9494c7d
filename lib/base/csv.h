#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// The cells of one row of a table in text, as spreadsheets and profilers save it. Finding the rows and
/// choosing the separator are left to the caller, who knows which header to look for.
namespace fx {

/// Where the comma is the decimal mark, spreadsheets part cells with another of these.
inline constexpr std::string_view kCsvSeparators = ",;\t|";

constexpr bool isCsvSeparator(char c) {
  return kCsvSeparators.find(c) != std::string_view::npos;
}

/// Where double quotes hide a separator. On a well-formed row, the two find the same cell boundaries.
enum class CsvQuotes : std::uint8_t {
  /// Only from the start of a cell. `""` inside is one quote, and what follows the closing quote is dropped.
  OpenCells,
  /// Anywhere, as in `draw("a,b")`. Only a pair around a whole cell is taken off.
  Anywhere,
};

/// Fills `cells`, without their quotes and the space outside them. They point into `row` or `storage`. The
/// caller keeps both containers, so that a long table allocates nothing from row to row.
void splitCells(std::string_view row, char separator, std::string& storage,
                std::vector<std::string_view>& cells, CsvQuotes quotes = CsvQuotes::OpenCells);

}  // namespace fx
