#include "kinds/shader/glsl/token.h"

#include <algorithm>

namespace fx::shader {
namespace {

bool isDigit(char c) {
  return c >= '0' && c <= '9';
}

bool isWordByte(char c) {
  return isDigit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// As generous as C's preprocessor: a malformed number stays one token, for the compiler to refuse.
std::size_t numberLength(std::string_view text) {
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  std::size_t n = 1;
  for (; n < text.size(); ++n) {
    const bool exponentSign = !hex && (text[n] == '+' || text[n] == '-') && (text[n - 1] | 0x20) == 'e';
    if (!isWordByte(text[n]) && text[n] != '.' && !exponentSign) break;
  }
  return n;
}

std::size_t symbolLength(std::string_view text) {
  if (text.starts_with("<<=") || text.starts_with(">>=")) return 3;
  std::size_t n = 1;
  // A character outside ASCII stays whole, so that a finding can quote it.
  if ((text[0] & 0x80) != 0) {
    while (n < text.size() && (text[n] & 0xC0) == 0x80) ++n;
    return n;
  }
  if (text.size() < 2) return 1;
  const auto among = [&](std::string_view set) { return set.find(text[0]) != std::string_view::npos; };
  return (text[1] == '=' && among("+-*/%<>=!&|^")) || (text[1] == text[0] && among("+-<>&|^#")) ? 2 : 1;
}

Token firstToken(std::string_view text) {
  if (isDigit(text[0]) || (text[0] == '.' && text.size() > 1 && isDigit(text[1]))) {
    return {text.substr(0, numberLength(text)), Token::Kind::Number};
  }
  if (!isWordByte(text[0])) return {text.substr(0, symbolLength(text)), Token::Kind::Symbol};
  return {text.substr(0, std::find_if_not(text.begin(), text.end(), isWordByte) - text.begin()),
          Token::Kind::Word};
}

/// The length of the blank or comment at the front. A line end is neither.
std::size_t gapLength(std::string_view text) {
  if (text[0] == ' ' || text[0] == '\t' || text[0] == '\f' || text[0] == '\v') return 1;
  return commentLength(text);
}

/// The length of a backslash that ends its line, with that line end; else 0.
std::size_t continuationLength(std::string_view text) {
  if (text[0] != '\\') return 0;
  std::size_t n = 1;
  while (n < text.size() && gapLength(text.substr(n)) > 0) n += gapLength(text.substr(n));
  if (text.substr(n).starts_with("\r\n")) return n + 2;
  return n < text.size() && (text[n] == '\n' || text[n] == '\r') ? n + 1 : 0;
}

}  // namespace

std::size_t commentLength(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  return 0;
}

Tokens tokenize(std::string_view text, std::uint32_t offset) {
  Tokens tokens;
  bool spaced = true;
  bool lineStart = true;
  bool inDirective = false;
  std::size_t at = 0;
  const auto add = [&](Token token) {
    token.spaced = spaced;
    token.origin.span = {static_cast<std::uint32_t>(offset + at),
                         static_cast<std::uint32_t>(token.text.size())};
    tokens.push_back(token);
  };
  while (at < text.size()) {
    const std::string_view rest = text.substr(at);
    std::size_t skip = gapLength(rest);
    if (rest[0] == '\n' || rest[0] == '\r') {
      if (inDirective) add({{}, Token::Kind::End});
      inDirective = false;
      lineStart = true;
      skip = 1;
    } else if (const std::size_t continuation = continuationLength(rest)) {
      if (inDirective) add({{}, Token::Kind::Break});
      skip = continuation;
    }
    if (skip > 0) {
      at += skip;
      spaced = true;
      continue;
    }
    Token token = firstToken(rest);
    if (lineStart && token == "#") {
      token.kind = Token::Kind::Hash;
      inDirective = true;
    }
    add(token);
    at += token.text.size();
    spaced = lineStart = false;
  }
  if (inDirective) add({{}, Token::Kind::End});
  return tokens;
}

Tokens tokenizeAt(std::string_view text, const TokenOrigin& origin) {
  Tokens tokens = tokenize(text);
  for (Token& token : tokens) token.origin = origin;
  return tokens;
}

const Token& tokenAt(TokenView tokens, std::size_t index) {
  static constexpr Token kNone{{}, Token::Kind::End};
  return index < tokens.size() ? tokens[index] : kNone;
}

TokenView directiveAt(TokenView tokens, std::size_t index) {
  std::size_t end = index + 1;
  while (end < tokens.size() && tokens[end].kind != Token::Kind::End) ++end;
  return tokens.subspan(index + 1, end - index - 1);
}

std::vector<TokenView> directivesOf(TokenView tokens) {
  std::vector<TokenView> directives;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind == Token::Kind::Hash) i += directives.emplace_back(directiveAt(tokens, i)).size();
  }
  return directives;
}

std::size_t closingBracket(TokenView tokens, std::size_t open) {
  const std::string_view opening = tokenAt(tokens, open).text;
  const std::string_view closing = opening == "(" ? ")" : opening == "[" ? "]" : "}";
  std::size_t depth = 0;
  for (std::size_t i = open; i < tokens.size(); ++i) {
    if (tokens[i] == opening) ++depth;
    if (tokens[i] == closing && --depth == 0) return i;
  }
  return tokens.size();
}

std::vector<TokenView> splitAtCommas(TokenView tokens) {
  std::vector<TokenView> pieces;
  if (tokens.empty()) return pieces;
  std::size_t start = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == "(" || tokens[i] == "[" || tokens[i] == "{") {
      i = closingBracket(tokens, i);
    } else if (tokens[i] == ",") {
      pieces.push_back(tokens.subspan(start, i - start));
      start = i + 1;
    }
  }
  pieces.push_back(tokens.subspan(start));
  return pieces;
}

std::string spell(TokenView tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (token.spaced && !text.empty() && !token.text.empty()) text += ' ';
    text += token.text;
  }
  return text;
}

}  // namespace fx::shader
