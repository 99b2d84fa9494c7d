#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// The one place that converts between UTF-8, UTF-16 and code points, and that makes a file's text safe to
/// print. Text inside the program is meant as UTF-8 but need not be valid: names and comments come in any
/// code page, and their bytes must survive an edit. So nothing here fails or throws on bad input.
namespace fx {

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

/// Reads the code point at `offset` and moves past it. A byte that starts no valid sequence gives U+FFFD and
/// is passed alone. `offset` must lie inside `text`.
char32_t nextCodePoint(std::string_view text, std::size_t& offset);

void appendUtf8(std::string& text, char32_t codePoint);

/// Half a surrogate pair gives U+FFFD, and an odd last byte is dropped. A byte order mark is a character like
/// any other.
std::string fromUtf16(std::string_view bytes, bool bigEndian);

/// The same for a stream: converts and removes the front of `bytes`, and leaves a character that the next
/// bytes may complete. The first half of a pair is dropped if they do not.
std::string takeUtf16(std::string& bytes, bool bigEndian);

/// Each invalid byte gives U+FFFD. No byte order mark is added.
std::string toUtf16(std::string_view text, bool bigEndian);

bool isAscii(std::string_view text);

/// The offset of the first byte that is not valid UTF-8, or `npos`.
std::size_t findInvalidUtf8(std::string_view text);

/// `text` with each invalid byte replaced by U+FFFD.
std::string validUtf8(std::string_view text);

/// Whether a terminal or a CI runner would obey `c` after the text `before`, instead of showing it.
bool needsEscape(char32_t c, std::string_view before);

/// `text` made safe for a terminal or a CI log, within a line: control and bidirectional characters and bytes
/// that are not UTF-8 become escapes, and the `##[` markers of CI runners are broken up.
std::string printable(std::string_view text);

/// Whether GitHub's runner could take a line that starts so for a `::command`.
bool startsLikeCommand(std::string_view text);

/// `printable` for the start of a line, which is usually a path: one that starts like a command gets "./".
std::string printableLine(std::string_view text);

/// The columns that printable text takes in a terminal: two for Chinese, Japanese and Korean characters.
std::size_t terminalWidth(std::string_view text);

/// `text`, with "..." in place of all that follows `most` characters.
std::string cutAfter(std::string_view text, std::size_t most);

/// A user's text for a message: in double quotes, and cut with "..." after `most` characters.
std::string inQuotes(std::string_view text, std::size_t most = 60);

}  // namespace fx
