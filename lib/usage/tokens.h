#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

/// A game's code without its comments and disabled parts, as tokens that know their brackets and blocks.
namespace fx::usage {

/// `Cpp` includes Objective-C++, and `Script` is JavaScript or TypeScript.
enum class Language : std::uint8_t { Cpp, Lua, Script };

inline constexpr std::uint32_t kNoToken = UINT32_MAX;

struct Token {
  enum class Kind : std::uint8_t { Word, Mark, String, RawString };

  /// Of a string, what stands between its quotes.
  std::string_view text;
  std::uint32_t offset = 0;
  /// The token that opens the innermost bracket or block around it. In Lua that may be a keyword.
  std::uint32_t parent = kNoToken;
  /// Of a token that opens or closes one, the other end. What is left open ends after the last token.
  std::uint32_t partner = kNoToken;
  Kind kind = Kind::Mark;

  bool isString() const { return kind >= Kind::String; }
  /// The first byte spares most calls of memcmp, which would take a third of the time.
  bool is(std::string_view word) const {
    return !isString() && text.size() == word.size() && text[0] == word[0] && text == word;
  }
  Span span() const { return {offset, static_cast<std::uint32_t>(text.size())}; }
};

/// The tokens point into `text`. A template becomes a sum: `a${b}c` gives "a" + (b) + "c". Of the
/// preprocessor's lines only #define is left, with a ";" after it.
std::vector<Token> tokenize(std::string_view text, Language language);

/// The content of a string, with the escapes resolved that a file's name may have. Data has no language,
/// and only those of JSON.
std::string unescaped(std::string_view text, std::optional<Language> language = {});

}  // namespace fx::usage
