#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

/// GLSL as tokens. Every step from the file to the compiler works on these instead of text, because a token
/// carries its origin through includes and macros, and so an error can point into the user's file. Tokens own
/// no text: the source, a `Chunk` or a `TextPool` does.
namespace fx::shader {

struct Chunk;

/// Where a token came from.
struct TokenOrigin {
  /// In the user's file. For a token of a chunk, the include that led to it.
  Span span;
  const Chunk* chunk = nullptr;
  std::uint32_t chunkOffset = 0;
};

/// Comments and line ends are dropped, but a directive runs from a `Hash` to an `End`, and a `Break` stands
/// for each line that it continues.
struct Token {
  enum class Kind : std::uint8_t { Word, Number, Symbol, Hash, Break, End };

  std::string_view text;
  Kind kind = Kind::Symbol;
  /// Whether white space precedes it. That tells `F(x)` from `F (x)` in a macro, and the editor splits
  /// conditions at it.
  bool spaced = false;
  TokenOrigin origin;

  bool isWord() const { return kind == Kind::Word; }
  bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::vector<Token>;
using TokenView = std::span<const Token>;

/// A file that can be included. Its tokens point into its text, so it never moves.
struct Chunk {
  std::string name;
  std::string text;
  Tokens tokens;
  /// One of our own declarations, in place of the engine's chunk.
  bool standIn = false;
  /// Not the project's, so the user cannot mend it.
  bool ofEngine = false;
};

/// Keeps the text of tokens that no file holds. A deque, so that growing moves none of it.
using TextPool = std::deque<std::string>;

/// The length of the GLSL comment at the front, or 0. One that is never closed takes the rest.
std::size_t commentLength(std::string_view text);

/// The tokens of `text`, which starts at `offset` in its file and must outlive them.
Tokens tokenize(std::string_view text, std::uint32_t offset = 0);

/// The tokens of generated code, all at one place.
Tokens tokenizeAt(std::string_view text, const TokenOrigin& origin);

/// The token at `index`, or one with no text. An index that wrapped below 0 is past the end too, so callers
/// look both ways without a test.
const Token& tokenAt(TokenView tokens, std::size_t index);

/// What lies between the `Hash` at `index` and its `End`. The next token is at `index + size() + 2`.
TokenView directiveAt(TokenView tokens, std::size_t index);

/// Every directive, as `directiveAt` gives it.
std::vector<TokenView> directivesOf(TokenView tokens);

/// The index of the bracket that closes the one at `open`, or the size.
std::size_t closingBracket(TokenView tokens, std::size_t open);

/// The pieces between the commas that no bracket encloses. None for no tokens.
std::vector<TokenView> splitAtCommas(TokenView tokens);

/// The text, with one space wherever there was any.
std::string spell(TokenView tokens);

inline bool isOneOf(std::string_view word, std::span<const std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}
inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return isOneOf(word, std::span(words.begin(), words.size()));
}

}  // namespace fx::shader
