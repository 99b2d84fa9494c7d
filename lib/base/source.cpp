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

}  // namespace

SourceText decodeSource(std::string path, std::string bytes) {
  SourceText source{.path = std::move(path), .encoding = detectEncoding(bytes)};
  const std::string_view mark = markOf(source.encoding);
  // A file may start with more than one mark, and an edit must give them all back.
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
