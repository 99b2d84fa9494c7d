#include "base/csv.h"

#include <algorithm>

#include "base/text.h"

namespace fx {
namespace {

/// Reads a quoted cell from after its opening quote, and returns the offset after the closing one.
std::size_t unquote(std::string_view row, std::size_t offset, std::string& storage) {
  for (; offset < row.size(); ++offset) {
    if (row[offset] == '"' && (++offset == row.size() || row[offset] != '"')) break;
    storage += row[offset];
  }
  return offset;
}

}  // namespace

void splitCells(std::string_view row, char separator, std::string& storage,
                std::vector<std::string_view>& cells, CsvQuotes quotes) {
  cells.clear();
  storage.clear();
  // Cells point into it, so it must not move as it grows.
  storage.reserve(row.size());
  const bool anywhere = quotes == CsvQuotes::Anywhere;
  for (std::size_t start = 0, end = 0; start <= row.size(); start = end + 1) {
    while (start < row.size() && row[start] == ' ') ++start;
    const bool quoted = !anywhere && start < row.size() && row[start] == '"';
    const std::size_t stored = storage.size();
    end = quoted ? unquote(row, start + 1, storage) : start;
    for (bool open = false; anywhere && end < row.size() && (open || row[end] != separator); ++end) {
      if (row[end] == '"') open = !open;
    }
    end = std::min(row.find(separator, end), row.size());
    std::string_view cell =
        quoted ? std::string_view(storage).substr(stored) : trimmed(row.substr(start, end - start));
    if (anywhere && cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
      cell = cell.substr(1, cell.size() - 2);
    cells.push_back(cell);
  }
}

}  // namespace fx
