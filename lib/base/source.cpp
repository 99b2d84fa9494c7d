#include "base/source.h"

#include "base/utf8.h"

namespace fx {
namespace {

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

Encoding detectEncoding(std::string_view bytes) {
  if (bytes.starts_with("bplist")) return Encoding::Binary;
  if (bytes.starts_with("\xFF\xFE")) return Encoding::Utf16Le;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::Utf16Be;
  if (bytes.size() < 4) return Encoding::Utf8;
  // Every text format that we read starts with two ASCII characters.
  if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return Encoding::Utf16Le;
  if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return Encoding::Utf16Be;
  return Encoding::Utf8;
}

std::string_view markOf(Encoding encoding) {
  return encoding == Encoding::Utf16Le ? "\xFF\xFE" : encoding == Encoding::Utf16Be ? "\xFE\xFF" : kUtf8Mark;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
  const auto unitAt = [&](std::size_t i) {
    return char32_t{static_cast<unsigned char>(bytes[bigEndian ? i : i + 1])} << 8 |
           static_cast<unsigned char>(bytes[bigEndian ? i + 1 : i]);
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t c = unitAt(i);
    if (c >> 10 == 0xD800 >> 10 && i + 3 < bytes.size() && unitAt(i + 2) >> 10 == 0xDC00 >> 10) {
      i += 2;
      c = 0x10000 + ((c & 0x3FF) << 10 | (unitAt(i) & 0x3FF));
    }
    appendUtf8(text, c >= 0xD800 && c < 0xE000 ? kReplacementCharacter : c);
  }
  return text;
}

std::string toUtf16(std::string_view text, bool bigEndian) {
  std::string bytes;
  const auto append = [&](char32_t unit) {
    bytes += static_cast<char>(bigEndian ? unit >> 8 : unit);
    bytes += static_cast<char>(bigEndian ? unit : unit >> 8);
  };
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = nextCodePoint(text, offset);
    if (c >= 0x10000) append(0xD800 | (c - 0x10000) >> 10);
    append(c >= 0x10000 ? 0xDC00 | (c & 0x3FF) : c);
  }
  return bytes;
}

bool isUtf16(Encoding encoding) {
  return encoding == Encoding::Utf16Le || encoding == Encoding::Utf16Be;
}

}  // namespace

SourceText decodeSource(std::string path, std::string bytes) {
  SourceText source{.path = std::move(path), .encoding = detectEncoding(bytes)};
  const std::string_view mark = markOf(source.encoding);
  while (std::string_view(bytes).substr(source.byteOrderMarks.size()).starts_with(mark)) {
    source.byteOrderMarks += mark;
  }
  bytes.erase(0, source.byteOrderMarks.size());
  source.text =
      isUtf16(source.encoding) ? fromUtf16(bytes, source.encoding == Encoding::Utf16Be) : std::move(bytes);
  return source;
}

std::string encodeLike(const SourceText& original, std::string_view text) {
  const bool bigEndian = original.encoding == Encoding::Utf16Be;
  return original.byteOrderMarks +
         (isUtf16(original.encoding) ? toUtf16(text, bigEndian) : std::string(text));
}

}  // namespace fx
