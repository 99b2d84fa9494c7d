#include "usage/tokens.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/utf8.h"
#include "usage/mention.h"

namespace fx::usage {
namespace {

bool isWordByte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
         (c & 0x80) != 0;
}

class Lexer {
 public:
  Lexer(std::string_view text, Language language) : text_(text), language_(language) {}

  std::vector<Token> run() && {
    while (at_ < text_.size()) step();
    for (const std::uint32_t opener : open_)
      tokens_[opener].partner = static_cast<std::uint32_t>(tokens_.size());
    return std::move(tokens_);
  }

 private:
  /// One #if. Every branch counts, but for those that no build can take.
  struct Condition {
    bool outerIsOff = false;
    bool isDecided = false;
  };

  bool ahead(std::string_view start) const {
    return at_ < text_.size() && text_[at_] == start[0] && text_.substr(at_).starts_with(start);
  }
  std::size_t next(std::string_view what, std::size_t from) const {
    return std::min(text_.find(what, from), text_.size());
  }
  void skipPast(std::string_view end, std::size_t from) {
    at_ = std::min(next(end, from) + end.size(), text_.size());
  }

  void step() {
    const char c = text_[at_];
    if (static_cast<unsigned char>(c) <= ' ') {
      if (c == '\n' && std::exchange(inDefine_, false)) add(";");
      ++at_;
    } else if (isWordByte(c)) {
      readWord();
    } else if (c == '"' || c == '\'') {
      readString(c);
    } else if (!(language_ == Language::Lua ? readLua() : readLikeC())) {
      readMark();
    }
  }

  bool readLua() {
    if (!ahead("--")) return readLongBracket(true);
    at_ += 2;
    if (!readLongBracket(false)) skipLine();
    return true;
  }

  bool readLongBracket(bool isString) {
    const std::size_t second = ahead("[") ? text_.find_first_not_of('=', at_ + 1) : text_.size();
    if (second >= text_.size() || text_[second] != '[') return false;
    readRaw(second + 1, ']' + std::string(second - at_ - 1, '=') + ']', isString);
    return true;
  }

  void readRaw(std::size_t start, const std::string& end, bool isString) {
    if (isString) add(text_.substr(start, next(end, start) - start), Token::Kind::RawString, start);
    skipPast(end, start);
  }

  bool readLikeC() {
    if (ahead("//")) {
      skipLine();
    } else if (ahead("/*")) {
      skipPast("*/", at_ + 2);
    } else if (language_ == Language::Script) {
      return readScript();
    } else if (ahead("#") && !inDefine_) {
      readDirective();
    } else if (ahead("\\\n") || ahead("\\\r\n")) {
      skipPast("\n", at_);
    } else if (ahead("@\"")) {
      ++at_;
    } else {
      return false;
    }
    return true;
  }

  void skipLine() {
    while (true) {
      while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
      if (language_ != Language::Cpp || at_ == text_.size() || !isBackslash(at_ - 1)) return;
      at_ += ahead("\r\n") ? 2 : 1;
    }
  }

  /// In GBK and Shift-JIS, the second byte of a character may be that of a backslash.
  bool isBackslash(std::size_t offset) const {
    if (text_[offset] != '\\') return false;
    std::size_t start = offset;
    while (start > 0 && (text_[start - 1] & 0x80) != 0) --start;
    return (offset - start) % 2 == 0 ||
           findInvalidUtf8(text_.substr(start, offset - start)) == std::string_view::npos;
  }

  void readDirective() {
    const std::size_t start = std::min(text_.find_first_not_of(" \t", at_ + 1), text_.size());
    for (at_ = start; at_ < text_.size() && isWordByte(text_[at_]);) ++at_;
    const std::string_view name = text_.substr(start, at_ - start);
    if (name == "define") {
      inDefine_ = true;
      return add("#define");
    }
    const std::size_t restStart = at_;
    while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r' && !ahead("//") && !ahead("/*"))
      ++at_;
    std::string test(text_.substr(restStart, at_ - restStart));
    std::erase_if(test, [](char c) { return c == ' ' || c == '\t' || c == '(' || c == ')'; });
    if (name.starts_with("if")) conditions_.push_back({.outerIsOff = isOff_});
    if (conditions_.empty() || !(name.starts_with("if") || name.starts_with("el") || name == "endif")) return;
    Condition& condition = conditions_.back();
    isOff_ = condition.outerIsOff;
    if (name == "endif") return conditions_.pop_back();
    const bool isFalse =
        test == "0" || test == "false" || (test.starts_with("0&&") && test.find('|') == test.npos);
    isOff_ |= condition.isDecided || isFalse;
    condition.isDecided |= test == "1" || test == "true";
  }

  bool readScript() {
    if (ahead("`") || (ahead("}") && !open_.empty() && tokens_[open_.back()].is("(") &&
                       text_[tokens_[open_.back()].offset] == '$')) {
      readTemplatePart();
      return true;
    }
    if (!ahead("/") || followsValue()) return false;
    // A regular expression, which may hold any quote.
    bool inClass = false;
    for (++at_; at_ < text_.size() && text_[at_] != '\n' && (inClass || text_[at_] != '/'); ++at_) {
      if (text_[at_] == '[' || text_[at_] == ']') inClass = text_[at_] == '[';
      if (text_[at_] == '\\') ++at_;
    }
    at_ = std::min(at_ + 1, text_.size());
    add("regex", Token::Kind::Word);
    return true;
  }

  bool followsValue() const {
    if (tokens_.empty()) return false;
    const Token& last = tokens_.back();
    return last.kind == Token::Kind::Mark ? last.is(")") || last.is("]")
                                          : !last.is("return") && !last.is("case");
  }

  void readTemplatePart() {
    if (ahead("}")) {
      add(")");
      add("+");
    }
    const std::size_t start = ++at_;
    while (at_ < text_.size() && text_[at_] != '`' && !ahead("${")) at_ += isBackslash(at_) ? 2 : 1;
    at_ = std::min(at_, text_.size());
    add(text_.substr(start, at_ - start), Token::Kind::String, start);
    if (ahead("${")) {
      add("+");
      add("(");
      ++at_;
    }
    at_ = std::min(at_ + 1, text_.size());
  }

  /// One that is not closed ends with its line, so that a stray quote hides little.
  void readString(char quote) {
    const std::size_t start = ++at_;
    while (at_ < text_.size() && text_[at_] != quote && text_[at_] != '\n')
      at_ += !isBackslash(at_) ? 1 : ahead("\\\r\n") ? 3 : 2;
    at_ = std::min(at_, text_.size());
    add(text_.substr(start, at_ - start), Token::Kind::String, start);
    if (at_ < text_.size() && text_[at_] == quote) ++at_;
  }

  void readWord() {
    const std::size_t start = at_;
    const bool hasSeparators = language_ == Language::Cpp && text_[start] >= '0' && text_[start] <= '9';
    while (at_ < text_.size() && (isWordByte(text_[at_]) || (hasSeparators && text_[at_] == '\''))) ++at_;
    const std::string_view word = text_.substr(start, at_ - start);
    if (language_ == Language::Cpp && ahead("\"")) {
      if (word == "u8" || word == "L") return;
      constexpr std::size_t kLongestDelimiter = 16;
      const std::string_view head = text_.substr(at_ + 1, kLongestDelimiter + 1);
      const std::size_t length = head.find('(');
      if ((word == "R" || word == "u8R" || word == "LR") && length != std::string_view::npos)
        return readRaw(at_ + length + 2, ')' + std::string(head.substr(0, length)) + '"', true);
    }
    // The suffix of "text"s.
    if (start > 0 && text_[start - 1] == '"' && (word == "s" || word == "sv")) return;
    add(word, Token::Kind::Word, start);
  }

  void readMark() {
    constexpr auto kPairs = std::to_array<std::string_view>(
        {"::", "->", "..", "==", "!=", "~=", "<=", ">=", "+=", "<<", "=>", "||", "&&", "??"});
    const std::size_t length =
        std::ranges::any_of(kPairs, [&](std::string_view pair) { return ahead(pair); }) ? 2 : 1;
    // JavaScript's optional chaining.
    add(ahead("?.") ? "." : text_.substr(at_, length));
    at_ += ahead("?.") ? 2 : length;
  }

  void add(std::string_view text, Token::Kind kind = Token::Kind::Mark) { add(text, kind, at_); }

  void add(std::string_view text, Token::Kind kind, std::size_t offset) {
    if (isOff_) return;
    Token token{.text = text, .offset = static_cast<std::uint32_t>(offset), .kind = kind};
    const auto index = static_cast<std::uint32_t>(tokens_.size());
    const char mark = kind == Token::Kind::Mark ? text[0] : ' ';
    const bool isLuaWord = kind == Token::Kind::Word && language_ == Language::Lua;
    const bool isBranch = isLuaWord && (text == "else" || text == "elseif");
    const bool closes = mark == ')' || mark == ']' || mark == '}' || isBranch ||
                        (isLuaWord && (text == "end" || text == "until"));
    if (closes && !open_.empty()) {
      token.partner = open_.back();
      tokens_[open_.back()].partner = index;
      open_.pop_back();
    }
    if (!open_.empty()) token.parent = open_.back();
    if (mark == '(' || mark == '[' || mark == '{' || isBranch ||
        (isLuaWord && (text == "function" || text == "if" || text == "do" || text == "repeat")))
      open_.push_back(index);
    tokens_.push_back(token);
  }

  std::string_view text_;
  Language language_;
  std::size_t at_ = 0;
  std::vector<Token> tokens_;
  std::vector<std::uint32_t> open_;
  std::vector<Condition> conditions_;
  bool isOff_ = false;
  bool inDefine_ = false;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text, Language language) {
  return Lexer(text, language).run();
}

std::string unescaped(std::string_view text, std::optional<Language> language) {
  std::string value;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view escape = text[i] == '\\' ? text.substr(i + 1, 10) : "";
    std::uint32_t code = 0;
    // Takes from `least` to `most` digits, after `skipped` other bytes.
    const auto reads = [&](std::size_t skipped, std::size_t least, std::size_t most, int base) {
      const std::string_view digits = escape.substr(skipped, most);
      const auto count = static_cast<std::size_t>(
          std::from_chars(digits.data(), digits.data() + digits.size(), code, base).ptr - digits.data());
      if (count >= least) i += skipped + count;
      return count >= least;
    };
    if (escape.empty()) {
      value += text[i];
    } else if ((escape[0] == 'u' && reads(1, 4, 4, 16)) || (escape.starts_with("u{") && reads(2, 1, 6, 16)) ||
               (language == Language::Cpp && escape[0] == 'U' && reads(1, 8, 8, 16)) ||
               (language == Language::Script && escape[0] == 'x' && reads(1, 2, 2, 16))) {
      i += escape.starts_with("u{") ? 1 : 0;
      const bool isHalf = code >= 0xD800 && code < 0xE000;
      appendUtf8(value, isHalf || code > 0x10FFFF ? char32_t{kAnyText} : code);
    } else if (language &&
               (escape[0] == 'x' ? reads(1, 1, 2, 16) : reads(0, 1, 3, language == Language::Lua ? 10 : 8))) {
      value += static_cast<char>(code);
    } else if (language && (escape[0] == '\n' || escape.starts_with("\r\n"))) {
      i += escape.find('\n') + 1;
    } else {
      value += escape.find_first_of("\\/'\"") == 0 ? text[++i] : text[i];
    }
  }
  return value;
}

}  // namespace fx::usage
