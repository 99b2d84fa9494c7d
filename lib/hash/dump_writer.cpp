#include "hash/dump_writer.h"

#include <fmt/compile.h>

#include <array>

#include "base/text.h"

namespace fx::hash {
namespace {

/// It looks past apostrophes, so that text which starts with one gets another and reads back as it was.
bool needsFormulaGuard(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
}

}  // namespace

std::string csvCell(std::string_view text) {
  const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos || trimmed(text) != text;
  std::string cell = quoted ? "\"" : "";
  if (needsFormulaGuard(text)) cell += '\'';
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  if (quoted) cell += '"';
  return cell;
}

std::string_view withoutFormulaGuard(std::string_view cell) {
  return cell.starts_with('\'') && needsFormulaGuard(cell) ? cell.substr(1) : cell;
}

void appendDumpRows(std::string& out, std::uint32_t frameNumber, Frame frame) {
  constexpr std::size_t kLongestNumber = 24;
  std::array<char, (kAttributeCount + 1) * kLongestNumber> numbers{};
  for (const ParticleView& particles : frame) {
    const std::string rowStart = std::to_string(frameNumber) + ',' + csvCell(particles.emitter) + ',';
    for (std::uint32_t slot = 0; slot < particles.count; ++slot) {
      char* end = fmt::format_to(numbers.data(), FMT_COMPILE("{}"), particles.ids[slot]);
      for (const Column& column : particles.columns)
        end = fmt::format_to(end, FMT_COMPILE(",{}"), column[slot]);
      *end++ = '\n';
      out += rowStart;
      out.append(numbers.data(), end);
    }
  }
}

}  // namespace fx::hash
