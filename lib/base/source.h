#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// A file's bytes as text. Every reader works on UTF-8 and names places by `Span`, whatever the file was
/// saved in.
namespace fx {

/// A run of bytes in `SourceText::text`.
struct Span {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  std::uint32_t end() const { return offset + length; }
};

enum class Encoding : std::uint8_t { Utf8, Utf16Le, Utf16Be, Binary };

constexpr bool isUtf16(Encoding encoding) {
  return encoding == Encoding::Utf16Le || encoding == Encoding::Utf16Be;
}

/// A file's content as the readers see it.
struct SourceText {
  /// As findings show it.
  std::string path;
  /// Without byte order marks, and converted from UTF-16. Other bytes are kept, valid UTF-8 or not.
  std::string text;
  /// `Binary` has no lines: findings get no position.
  Encoding encoding = Encoding::Utf8;
  /// The marks that were taken off the front, as the file has them.
  std::string byteOrderMarks;
  /// See `markLines`. May be empty.
  std::vector<std::uint32_t> lineMarks{};

  std::string_view at(Span span) const { return std::string_view(text).substr(span.offset, span.length); }
};

/// Recognises UTF-16 with or without a mark, and binary plists, by the first bytes alone. No code page is
/// guessed.
SourceText decodeSource(std::string path, std::string bytes);

/// `text` in the encoding of `original`, with its marks: the bytes to write back after an edit.
std::string encodeLike(const SourceText& original, std::string_view text);

}  // namespace fx
