#include "kinds/scene/frame_times.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/csv.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/rules/reading.h"
#include "base/rules/scene.h"
#include "base/text.h"
#include "base/utf8.h"
#include "scene/scene.h"

namespace fx::scene {
namespace {

/// Titles may stand above the header, for this many lines.
constexpr std::size_t kHeaderSearch = 20;

struct TimeColumn {
  /// With none, a line is one cell.
  char separator = '\n';
  std::size_t index = 0;
  std::size_t cells = 1;
  std::size_t firstLine = 0;
};

/// Without the blank ones and the comments.
std::vector<std::string_view> contentLines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find_first_of("\r\n", start), text.size());
    const std::string_view line = text.substr(start, end - start);
    const std::size_t first = line.find_first_not_of(" \t,;\"");
    if (first != std::string_view::npos && line[first] != '#') lines.push_back(line);
  }
  return lines;
}

bool headsTimes(std::string_view cell) {
  constexpr std::array<std::string_view, 5> kHeads{"framems", "ms", "frametime", "frametimems",
                                                   "msbetweenpresents"};
  std::string letters = lowerCase(cell);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  const bool isNumber = parseNumberPrefix(cell).length > 0;
  return !isNumber && std::find(kHeads.begin(), kHeads.end(), letters) != kHeads.end();
}

TimeColumn findColumn(const std::vector<std::string_view>& lines) {
  std::string storage;
  std::vector<std::string_view> cells;
  for (std::size_t line = 0; line < std::min(lines.size(), kHeaderSearch); ++line) {
    const std::size_t mark = lines[line].find_first_of(kCsvSeparators);
    const char separator = mark == std::string_view::npos ? '\n' : lines[line][mark];
    splitCells(lines[line], separator, storage, cells, CsvQuotes::Anywhere);
    const auto head = std::find_if(cells.begin(), cells.end(), headsTimes);
    if (head != cells.end())
      return {separator, static_cast<std::size_t>(head - cells.begin()), cells.size(), line + 1};
  }
  return {};
}

/// A comma is a decimal mark only where a header shows that it parts no columns.
std::optional<float> timeIn(std::string_view line, const TimeColumn& column) {
  std::string storage;
  std::vector<std::string_view> cells;
  splitCells(line, column.separator, storage, cells, CsvQuotes::Anywhere);
  while (cells.size() > column.cells && cells.back().empty()) cells.pop_back();
  if (cells.size() <= column.index || cells.size() > column.cells) return std::nullopt;
  std::string text(cells[column.index]);
  if (column.firstLine > 0) std::replace(text.begin(), text.end(), ',', '.');
  const std::optional<float> ms = parseFloat(text);
  return ms && *ms >= 0 && *ms <= most::kFrameMs ? ms : std::nullopt;
}

}  // namespace

std::vector<float> readFrameTimes(Reporter& reporter) {
  const std::string& text = reporter.source().text;
  const std::vector<std::string_view> lines = contentLines(text);
  const TimeColumn column = findColumn(lines);
  const char* help = "give a frame a line: one number such as 16.7, or a table with a column headed frame_ms";
  std::vector<float> times;
  for (std::size_t i = column.firstLine; i < lines.size() && times.size() < limits::kFrames; ++i) {
    const std::optional<float> ms = timeIn(lines[i], column);
    if (!ms) {
      const Span span{static_cast<std::uint32_t>(lines[i].data() - text.data()),
                      static_cast<std::uint32_t>(lines[i].size())};
      reporter.add(rules::kNumberInvalid, span, "frame_ms",
                   fmt::format("{} holds no frame time from 0 to {} ms", inQuotes(lines[i]), most::kFrameMs),
                   help);
      return {};
    }
    times.push_back(*ms);
  }
  if (times.empty()) reporter.add(rules::kSceneFileUnusable, {}, "", "the file holds no frame times", help);
  return times;
}

}  // namespace fx::scene
