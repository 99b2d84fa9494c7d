#include "effect/json/parser.h"

#include <fmt/core.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <utility>

#include "base/file_damage.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::json {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::size_t kMostSalvagedKeys = 1024;

/// Why the text is not JSON, as far as RapidJSON can tell.
enum class SyntaxError : std::uint8_t {
  NoValue,
  NoKey,
  NoColon,
  NoCommaInObject,
  NoCommaInList,
  InText,
  HalfSurrogate,
  Encoding,
  HugeNumber,
  TextAfterEnd,
};

/// The slip that most likely caused a `SyntaxError`. RapidJSON says "invalid value" for a comment, a merge
/// conflict and a curly quote alike, which helps nobody to mend the file.
struct Diagnosis {
  /// The part of the file's text to mark.
  std::string_view place;
  std::string message;
  std::string help;
};

std::string_view afterSpace(std::string_view text) {
  return text.substr(std::min(text.size(), text.find_first_not_of(kSpace)));
}

bool startsComment(std::string_view text) {
  return text.starts_with("//") || text.starts_with("/*") || text.starts_with('#');
}

/// The comment, quoted text, bare word or punctuation mark that `text` starts with.
std::string_view looseToken(std::string_view text) {
  if (text.empty()) return text;
  if (text.starts_with("/*")) return text.substr(0, std::min(text.size(), text.find("*/", 2)) + 2);
  if (startsComment(text)) return text.substr(0, text.find_first_of("\r\n"));
  if (text[0] != '"' && text[0] != '\'') {
    return text.substr(0, std::max<std::size_t>(1, text.find_first_of(" \t\r\n,:{}[]\"/")));
  }
  std::size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
  return text.substr(0, end + 1);
}

Diagnosis diagnoseText(std::string_view rest) {
  if (rest.starts_with("\\u")) {
    return {rest.substr(0, 6), "this \\u escape is not a Unicode character",
            "write \\\\ for a backslash, or use / in a path"};
  }
  if (rest.starts_with('\\')) {
    return {rest.substr(0, 1), "this backslash starts no JSON escape",
            "write \\\\ for a backslash, or use / in a path"};
  }
  if (rest.starts_with('\n') || rest.starts_with('\r')) {
    return {rest.substr(0, 0), "the text in quotes runs past the end of the line", "add the closing quote"};
  }
  return {rest.substr(0, 1), "the text in quotes holds a control character", "write a tab as \\t"};
}

/// Habits from other languages and from word processors.
std::optional<Diagnosis> diagnoseHabit(std::string_view token) {
  const std::string word = lowerCase(token.substr(0, 16));
  if (startsComment(token)) return Diagnosis{token, "JSON has no comments", "remove the comment"};
  if (token.starts_with(kConflictStart)) return Diagnosis{token, kConflictMessage, kConflictHelp};
  if (token.starts_with('\'') || token.starts_with("\u201C") || token.starts_with("\u2018")) {
    return Diagnosis{token, "JSON puts text in straight double quotes", "write \" at both ends"};
  }
  if (token.starts_with("\u00A0")) {
    return Diagnosis{token.substr(0, 2), "this is a no-break space", "replace it with an ordinary space"};
  }
  if (word == "nan" || word == "inf" || word == "-inf" || word == "infinity" || word == "-infinity") {
    return Diagnosis{token, fmt::format("JSON has no {}", token), "write a finite number"};
  }
  return std::nullopt;
}

Diagnosis diagnoseValue(std::string_view token) {
  const std::string word = lowerCase(token.substr(0, 6));
  std::string help;
  if (word == "true" || word == "false" || word == "null") help = fmt::format("write {}", word);
  if (const auto number = parseDouble(token)) help = fmt::format("write {}", formatNumber(*number));
  return {token, fmt::format("expected a JSON value, but found {}", inQuotes(token)), help};
}

Diagnosis diagnoseToken(SyntaxError error, std::string_view token, bool afterComma) {
  const bool digit = token[0] >= '0' && token[0] <= '9';
  switch (error) {
    case SyntaxError::NoKey:
      return {token, "expected a key in double quotes",
              digit && afterComma ? "write decimals with a point, such as 1.5" : ""};
    case SyntaxError::NoColon:
      return {token, "expected a colon after the key", ""};
    case SyntaxError::NoCommaInObject:
      return {token, "expected a comma or } before this", ""};
    case SyntaxError::NoCommaInList:
      return {token, "expected a comma or ] before this", ""};
    case SyntaxError::HalfSurrogate:
      return {token, "a \\u escape in this text is only half of a character", ""};
    case SyntaxError::HugeNumber:
      return {token, "this number is too large", ""};
    case SyntaxError::TextAfterEnd:
      return {token, "the file goes on after the end of its JSON", "remove the rest, or a bracket too many"};
    default:
      return diagnoseValue(token);
  }
}

/// `unread` starts after the last good token, and `rest` where the parser gave up.
Diagnosis diagnose(SyntaxError error, std::string_view unread, std::string_view rest) {
  if (afterSpace(rest).empty()) {
    return {unread.substr(0, 0), "the file ends before its JSON is complete",
            "it may have been cut short; save it again"};
  }
  if (error == SyntaxError::InText) return diagnoseText(rest);
  if (error == SyntaxError::Encoding)
    return {rest.substr(0, 1), "this text is not UTF-8", "save the file as UTF-8"};

  const std::string_view gap = afterSpace(unread);
  const bool afterComma = gap.starts_with(',') && gap.size() > rest.size();
  const bool afterSeparator = afterComma || (gap.starts_with(':') && gap.size() > rest.size());
  const std::string_view token = looseToken(afterSeparator ? afterSpace(gap.substr(1)) : gap);
  if (afterComma && (token == "}" || token == "]")) {
    return {gap.substr(0, 1), "JSON allows no comma after the last item", "remove the comma"};
  }
  if (auto habit = diagnoseHabit(token)) return *std::move(habit);
  return diagnoseToken(error, token, afterComma);
}

Span spanWithin(std::string_view text, std::string_view part) {
  return {static_cast<std::uint32_t>(part.data() - text.data()), static_cast<std::uint32_t>(part.size())};
}

/// Adds a `syntax` finding that names the likely slip. The last good token ends at `understood`, and the
/// parser gave up at `stopped`.
void reportSyntaxError(Reporter& reporter, SyntaxError error, std::size_t understood, std::size_t stopped) {
  const std::string_view text = reporter.source().text;
  if (afterSpace(text).empty()) {
    reporter.add(rules::kSyntax, {}, "", "the file is empty");
    return;
  }
  Diagnosis found = diagnose(error, text.substr(understood), text.substr(stopped));
  reporter.add(rules::kSyntax, spanWithin(text, found.place), "", std::move(found.message),
               std::move(found.help));
}

/// Adds to `root`, as nulls, the top-level keys that follow its last member in damaged text. Without them, a
/// comment on the first line would make an effect look like some other file, and the gate would skip it.
void salvageTopLevelKeys(std::string_view text, Value& root) {
  if (root.kind != Value::Kind::Null && !root.isObject()) return;
  const std::size_t known = root.children.empty() ? 0 : root.children.back().keySpan.end();
  const std::size_t most = root.children.size() + kMostSalvagedKeys;
  std::string_view previous;
  std::ptrdiff_t depth = 0;
  for (std::string_view rest = afterSpace(text); !rest.empty() && root.children.size() < most;) {
    const std::string_view token = looseToken(rest);
    rest = afterSpace(rest.substr(token.size()));
    if (previous.empty() && token == "[") return;
    // Pasted text may start with a code fence or an invisible character.
    if (startsComment(token) || (previous.empty() && token != "{")) continue;
    root.kind = Value::Kind::Object;
    if (token == "{" || token == "[") ++depth;
    if (token == "}" || token == "]") --depth;
    if (token == ":" && depth == 1 && spanWithin(text, previous).offset >= known) {
      const bool quoted = previous.size() >= 2 && (previous[0] == '"' || previous[0] == '\'');
      Value& member = root.add(quoted ? previous.substr(1, previous.size() - 2) : previous, {});
      member.span = member.keySpan = spanWithin(text, previous);
    }
    previous = token;
  }
}

/// RapidJSON's own number conversion is inexact, and its recursive parser overflows the stack.
constexpr unsigned kParseFlags = rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag |
                                 rapidjson::kParseValidateEncodingFlag;

/// RapidJSON writes through whatever its allocator returns, also a null pointer.
struct ThrowingAllocator : rapidjson::CrtAllocator {
  void* Realloc(void* block, std::size_t oldSize, std::size_t size) {  // NOLINT: RapidJSON's name
    void* moved = CrtAllocator::Realloc(block, oldSize, size);
    if (moved == nullptr && size != 0) throw std::bad_alloc();
    return moved;
  }
};

using Reader = rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, ThrowingAllocator>;

/// Builds the tree from RapidJSON's events. Returning false stops the parser, after a finding.
class TreeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, TreeBuilder> {
 public:
  TreeBuilder(Reporter& reporter, const rapidjson::MemoryStream& stream, Value& root)
      : reporter_(reporter), text_(reporter.source().text), stream_(stream), root_(root) {}

  bool Null() { return add(Value::Kind::Null, "", scalarToken()) != nullptr; }

  bool Bool(bool value) {
    return add(Value::Kind::Boolean, value ? "true" : "false", scalarToken()) != nullptr;
  }

  bool RawNumber(const char*, rapidjson::SizeType, bool) {
    const Span span = scalarToken();
    const std::string_view digits = reporter_.source().at(span);
    const bool whole = digits.find_first_of(".eE") == std::string_view::npos;
    return add(whole ? Value::Kind::Integer : Value::Kind::Real, digits, span) != nullptr;
  }

  bool String(const char* text, rapidjson::SizeType length, bool) {
    const Span span = scalarToken();
    return isUnicode({text, length}, span) && add(Value::Kind::String, {text, length}, span) != nullptr;
  }

  bool Key(const char* text, rapidjson::SizeType length, bool) {
    keySpan_ = scalarToken();
    key_.assign(text, length);
    return isUnicode(key_, keySpan_);
  }

  bool StartObject() { return open(Value::Kind::Object); }
  bool StartArray() { return open(Value::Kind::Array); }
  bool EndObject(rapidjson::SizeType) { return close(); }
  bool EndArray(rapidjson::SizeType) { return close(); }

  /// The end of the last token that was understood.
  std::uint32_t offset() const { return offset_; }

 private:
  /// RapidJSON's events carry no positions, so each token is looked up after the one before it.
  std::uint32_t nextTokenStart() const {
    return static_cast<std::uint32_t>(text_.find_first_not_of(" \t\r\n,:", offset_));
  }

  Span scalarToken() {
    const std::uint32_t start = nextTokenStart();
    offset_ = static_cast<std::uint32_t>(stream_.Tell());
    return {start, offset_ - start};
  }

  Span bracketToken() {
    offset_ = nextTokenStart() + 1;
    return {offset_ - 1, 1};
  }

  /// RapidJSON 1.1.0 lets a lone low surrogate through. An escape is longer than what it stands for.
  bool isUnicode(std::string_view text, Span span) {
    if (text.size() + 2 == span.length || findInvalidUtf8(text) == std::string_view::npos) return true;
    reportSyntaxError(reporter_, SyntaxError::HalfSurrogate, span.offset, span.offset);
    return false;
  }

  Value* add(Value::Kind kind, std::string_view text, Span span) {
    if (++values_ > limits::kDocumentValues) {
      reporter_.add(rules::kLimitExceeded, span, "",
                    fmt::format("the file holds more than the limit of {} values", limits::kDocumentValues));
      return nullptr;
    }
    Value& value = open_.empty() ? root_ : open_.back()->children.emplace_back();
    value.kind = kind;
    value.text = text;
    value.span = span;
    value.key = std::exchange(key_, {});
    value.keySpan = std::exchange(keySpan_, {});
    return &value;
  }

  bool open(Value::Kind kind) {
    const Span span = bracketToken();
    if (open_.size() == limits::kNesting) {
      reporter_.add(rules::kLimitExceeded, span, "",
                    fmt::format("the nesting is deeper than the limit of {} levels", limits::kNesting));
      return false;
    }
    Value* value = add(kind, "", span);
    if (value != nullptr) open_.push_back(value);
    return value != nullptr;
  }

  bool close() {
    Span& span = open_.back()->span;
    span.length = bracketToken().end() - span.offset;
    open_.pop_back();
    return true;
  }

  Reporter& reporter_;
  std::string_view text_;
  const rapidjson::MemoryStream& stream_;
  Value& root_;
  /// Only the innermost grows, so the pointers stay valid.
  std::vector<Value*> open_;
  std::string key_;
  Span keySpan_;
  std::uint32_t offset_ = 0;
  std::size_t values_ = 0;
};

SyntaxError syntaxErrorOf(rapidjson::ParseErrorCode code) {
  switch (code) {
    case rapidjson::kParseErrorNone:  // It takes a NUL for the end of the file.
    case rapidjson::kParseErrorDocumentRootNotSingular:
      return SyntaxError::TextAfterEnd;
    case rapidjson::kParseErrorObjectMissName:
      return SyntaxError::NoKey;
    case rapidjson::kParseErrorObjectMissColon:
      return SyntaxError::NoColon;
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
      return SyntaxError::NoCommaInObject;
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
      return SyntaxError::NoCommaInList;
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
      return SyntaxError::HalfSurrogate;
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringMissQuotationMark:
      return SyntaxError::InText;
    case rapidjson::kParseErrorStringInvalidEncoding:
      return SyntaxError::Encoding;
    case rapidjson::kParseErrorNumberTooBig:
      return SyntaxError::HugeNumber;
    default:
      return SyntaxError::NoValue;
  }
}

}  // namespace

Document parse(Reporter& reporter) {
  const std::string_view text = reporter.source().text;
  Document document;
  if (text.size() > limits::kFileBytes) {
    reporter.add(rules::kLimitExceeded, {}, "",
                 fmt::format("the file is larger than the limit of {} MiB", limits::kFileBytes >> 20));
    return document;
  }
  rapidjson::MemoryStream stream(text.data(), text.size());
  TreeBuilder builder(reporter, stream, document.root);
  const rapidjson::ParseResult result = Reader().Parse<kParseFlags>(stream, builder);
  document.complete = !result.IsError() && stream.Tell() == text.size();
  if (document.complete) return document;

  // A termination is the builder's doing, and has its finding already.
  if (result.Code() != rapidjson::kParseErrorTermination) {
    reportSyntaxError(reporter, syntaxErrorOf(result.Code()), builder.offset(),
                      result.IsError() ? result.Offset() : stream.Tell());
  }
  salvageTopLevelKeys(text, document.root);
  return document;
}

}  // namespace fx::json
