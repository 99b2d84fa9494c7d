#include "sim/hash/dump_writer.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/number.h"
#include "base/text.h"

namespace fx::hash {
namespace {

/// Whether a spreadsheet could start a formula at `offset`: one that expects another delimiter overlooks our
/// quotes. It looks past apostrophes, so that text which starts with one gets another and reads back as it
/// was.
bool needsFormulaGuard(std::string_view text, std::size_t offset) {
  constexpr std::array<std::string_view, 11> kFormulaStarts{"=",  "+",      "-",      "@",      "\t",    "\r",
                                                            "\n", "\uFF1D", "\uFF0B", "\uFF0D", "\uFF20"};
  if (offset > 0 && std::string_view(";\t\r\n").find(text[offset - 1]) == std::string_view::npos)
    return false;
  text.remove_prefix(std::min(text.size(), text.find_first_not_of("'\" ", offset)));
  return std::any_of(kFormulaStarts.begin(), kFormulaStarts.end(),
                     [&](std::string_view start) { return text.starts_with(start); });
}

}  // namespace

std::string csvCell(std::string_view text) {
  const bool quoted = text.find_first_of(",;\"\t\r\n") != std::string_view::npos || trimmed(text) != text;
  std::string cell = quoted ? "\"" : "";
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (needsFormulaGuard(text, i)) cell += '\'';
    cell.append(text[i] == '"' ? 2 : 1, text[i]);
  }
  if (quoted) cell += '"';
  return cell;
}

std::string withoutFormulaGuard(std::string_view cell) {
  std::string text;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (cell[i] != '\'' || !needsFormulaGuard(cell, i)) text += cell[i];
  }
  return text;
}

bool usesHeights(const Effect& effect) {
  return std::any_of(effect.emitters.begin(), effect.emitters.end(),
                     [&](const Emitter& each) { return each.height && !isOnlyDrawn(effect, each); });
}

bool usesCells(const Effect& effect) {
  return std::any_of(effect.emitters.begin(), effect.emitters.end(), [&](const Emitter& each) {
    return each.look.tiles() > 1 && !isOnlyDrawn(effect, each);
  });
}

void appendDumpRows(std::string& out, std::uint32_t frameNumber, Frame frame, bool full) {
  constexpr std::size_t kLongestNumber = 24;
  std::array<char, (kFullColumnCount + 1) * kLongestNumber> numbers{};
  const std::size_t columns = full ? kFullColumnCount : kAttributeCount;
  for (const ParticleView& particles : frame) {
    if (particles.onlyDrawn) continue;
    const std::string rowStart = std::to_string(frameNumber) + ',' + csvCell(particles.emitter) + ',';
    for (std::uint32_t slot = 0; slot < particles.count; ++slot) {
      char* end = fmt::format_to(numbers.data(), FMT_COMPILE("{}"), particles.ids[slot]);
      for (std::size_t column = 0; column < columns; ++column) {
        // The quick way is the same as formatNumber for all but large values.
        const float value = valueIn(particles, column, slot);
        end = std::abs(value) < 1e7F ? fmt::format_to(end, FMT_COMPILE(",{}"), value)
                                     : fmt::format_to(end, ",{}", formatNumber(value));
      }
      *end++ = '\n';
      out += rowStart;
      out.append(numbers.data(), end);
    }
  }
}

}  // namespace fx::hash
