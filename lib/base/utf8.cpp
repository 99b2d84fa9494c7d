#include "base/utf8.h"

#include <fmt/core.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <cstdint>
#include <iterator>

namespace fx {
namespace {

// Only the unchecked half of utfcpp is used, on input that is first made valid. The other half throws at a
// fault, and a damaged file must still be read to the end, so that a finding can point into it.

bool isLeadSurrogate(char16_t unit) {
  return unit >= 0xD800 && unit < 0xDC00;
}

bool isTrailSurrogate(char16_t unit) {
  return unit >= 0xDC00 && unit < 0xE000;
}

std::u16string unitsOf(std::string_view bytes, bool bigEndian) {
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto first = static_cast<std::uint8_t>(bytes[2 * i]),
               second = static_cast<std::uint8_t>(bytes[2 * i + 1]);
    units[i] = static_cast<char16_t>(bigEndian ? first << 8 | second : second << 8 | first);
  }
  return units;
}

/// Half a surrogate pair becomes U+FFFD, unless it is a first half and those are to be dropped.
std::string utf8Of(std::u16string units, bool dropLoneLeads) {
  auto end = units.begin();
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (!isLeadSurrogate(units[i])) {
      *end++ = isTrailSurrogate(units[i]) ? u'\uFFFD' : units[i];
    } else if (isTrailSurrogate(units[i + 1])) {
      *end++ = units[i++];
      *end++ = units[i];
    } else if (!dropLoneLeads) {
      *end++ = u'\uFFFD';
    }
  }
  std::string text;
  utf8::unchecked::utf16to8(units.begin(), end, std::back_inserter(text));
  return text;
}

}  // namespace

char32_t nextCodePoint(std::string_view text, std::size_t& offset) {
  const char* next = text.data() + offset;
  const auto lead = static_cast<unsigned char>(text[offset++]);
  if (lead < 0x80) return lead;
  // No character is longer than four bytes.
  if (findInvalidUtf8(text.substr(offset - 1, 4)) == 0) return kReplacementCharacter;
  const char32_t codePoint = utf8::unchecked::next(next);
  offset = static_cast<std::size_t>(next - text.data());
  return codePoint;
}

void appendUtf8(std::string& text, char32_t codePoint) {
  utf8::unchecked::append(codePoint, std::back_inserter(text));
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
  return utf8Of(unitsOf(bytes, bigEndian), false);
}

std::string takeUtf16(std::string& bytes, bool bigEndian) {
  std::u16string units = unitsOf(bytes, bigEndian);
  if (!units.empty() && isLeadSurrogate(units.back())) units.pop_back();
  bytes.erase(0, 2 * units.size());
  return utf8Of(std::move(units), true);
}

std::string toUtf16(std::string_view text, bool bigEndian) {
  const std::string valid = validUtf8(text);
  std::u16string units;
  utf8::unchecked::utf8to16(valid.begin(), valid.end(), std::back_inserter(units));
  std::string bytes;
  for (const char16_t unit : units) {
    bytes += static_cast<char>(bigEndian ? unit >> 8 : unit);
    bytes += static_cast<char>(bigEndian ? unit : unit >> 8);
  }
  return bytes;
}

bool isAscii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](unsigned char c) { return c < 0x80; });
}

std::size_t findInvalidUtf8(std::string_view text) {
  const auto invalid = utf8::find_invalid(text.begin(), text.end());
  return invalid == text.end() ? std::string_view::npos : static_cast<std::size_t>(invalid - text.begin());
}

std::string validUtf8(std::string_view text) {
  // utfcpp's replace_invalid gives one U+FFFD for a whole bad sequence. Columns count each of its bytes.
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
    // The main blocks only: CJK, Hangul, full-width forms, emoji and the rarer ideographs.
    const bool wide = (c >= 0x2E80 && c < 0xA4D0) || (c >= 0xAC00 && c < 0xD7A4) ||
                      (c >= 0xFF01 && c < 0xFF61) || (c >= 0x1F300 && c < 0x40000);
    cells += wide ? 2 : 1;
  }
  return cells;
}

std::string cutAfter(std::string_view text, std::size_t most) {
  std::size_t end = 0;
  for (std::size_t count = 0; count < most && end < text.size(); ++count) nextCodePoint(text, end);
  return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

std::string inQuotes(std::string_view text, std::size_t most) {
  return fmt::format("\"{}\"", validUtf8(cutAfter(text, most)));
}

}  // namespace fx
