#include "base/utf8.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace fx {

char32_t nextCodePoint(std::string_view text, std::size_t& offset) {
  const auto lead = static_cast<unsigned char>(text[offset++]);
  if (lead < 0x80) return lead;
  const std::size_t trailing = lead >= 0xF0 ? 3 : lead >= 0xE0 ? 2 : 1;
  if (lead < 0xC2 || lead > 0xF4 || trailing > text.size() - offset) return kReplacementCharacter;
  char32_t codePoint = lead & (0x3FU >> trailing);
  for (std::size_t i = 0; i < trailing; ++i) {
    const auto byte = static_cast<unsigned char>(text[offset + i]);
    if ((byte & 0xC0) != 0x80) return kReplacementCharacter;
    codePoint = codePoint << 6 | (byte & 0x3FU);
  }
  constexpr std::array<char32_t, 4> kSmallest{0, 0x80, 0x800, 0x10000};
  const bool surrogate = codePoint >= 0xD800 && codePoint < 0xE000;
  if (codePoint < kSmallest[trailing] || codePoint > 0x10FFFF || surrogate) return kReplacementCharacter;
  offset += trailing;
  return codePoint;
}

void appendUtf8(std::string& text, char32_t codePoint) {
  if (codePoint < 0x80) {
    text += static_cast<char>(codePoint);
    return;
  }
  const int trailing = codePoint >= 0x10000 ? 3 : codePoint >= 0x800 ? 2 : 1;
  text += static_cast<char>((0xFF80U >> trailing) | (codePoint >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((codePoint >> (6 * i)) & 0x3F));
}

bool isAscii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
}

std::size_t findInvalidUtf8(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t start = offset;
    if (nextCodePoint(text, offset) == kReplacementCharacter && offset == start + 1) return start;
  }
  return std::string_view::npos;
}

std::string validUtf8(std::string_view text) {
  std::string valid;
  for (std::size_t offset = 0; offset < text.size();) appendUtf8(valid, nextCodePoint(text, offset));
  return valid;
}

bool needsEscape(char32_t c, std::string_view before) {
  const bool control = c < 0x20 || (c >= 0x7F && c < 0xA0);
  const bool lineBreakOrBidi = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || c == 0x61C ||
                               c == 0x200E || c == 0x200F;
  // GitHub, Azure Pipelines and TeamCity look for these anywhere in a line.
  const bool marker =
      c == '[' && (before.ends_with("##") || before.ends_with("##vso") || before.ends_with("##teamcity"));
  return control || lineBreakOrBidi || marker;
}

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t start = offset;
    const char32_t c = nextCodePoint(text, offset);
    if (c == '\n') {
      safe += "\\n";
    } else if (c == kReplacementCharacter && offset == start + 1) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[start]));
    } else if (needsEscape(c, safe)) {
      safe += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
    } else {
      appendUtf8(safe, c);
    }
  }
  return safe;
}

bool startsLikeCommand(std::string_view text) {
  // The runner passes over white space, of which Unicode has many kinds.
  const auto first =
      std::find_if(text.begin(), text.end(), [](unsigned char c) { return c > ' ' && c < 0x80; });
  return text.substr(static_cast<std::size_t>(first - text.begin())).starts_with("::");
}

std::string printableLine(std::string_view text) {
  const std::string safe = printable(text);
  return startsLikeCommand(safe) ? "./" + safe : safe;
}

std::size_t terminalWidth(std::string_view text) {
  std::size_t cells = 0;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = nextCodePoint(text, offset);
    const bool wide = (c >= 0x2E80 && c < 0xA4D0) || (c >= 0xAC00 && c < 0xD7A4) ||
                      (c >= 0xFF01 && c < 0xFF61) || (c >= 0x1F300 && c < 0x40000);
    cells += wide ? 2 : 1;
  }
  return cells;
}

std::string inQuotes(std::string_view text, std::size_t most) {
  std::size_t end = 0;
  for (std::size_t count = 0; count < most && end < text.size(); ++count) nextCodePoint(text, end);
  return fmt::format("\"{}{}\"", validUtf8(text.substr(0, end)), end < text.size() ? "..." : "");
}

}  // namespace fx
