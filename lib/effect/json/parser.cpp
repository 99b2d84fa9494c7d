#include "effect/json/parser.h"

#include <fmt/core.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <utility>

#include "base/limits.h"
#include "base/rules/reading.h"
#include "base/utf8.h"
#include "effect/json/damage.h"

namespace fx::json {
namespace {

/// RapidJSON's own number conversion is inexact, and its recursive parser overflows the stack.
constexpr unsigned kParseFlags = rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag |
                                 rapidjson::kParseValidateEncodingFlag;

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
    reportFault(reporter_, Fault::HalfSurrogate, span.offset, span.offset);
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

Fault faultOf(rapidjson::ParseErrorCode code) {
  switch (code) {
    case rapidjson::kParseErrorNone:  // It takes a NUL for the end of the file.
    case rapidjson::kParseErrorDocumentRootNotSingular:
      return Fault::TextAfterEnd;
    case rapidjson::kParseErrorObjectMissName:
      return Fault::NoKey;
    case rapidjson::kParseErrorObjectMissColon:
      return Fault::NoColon;
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
      return Fault::NoCommaInObject;
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
      return Fault::NoCommaInList;
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
      return Fault::HalfSurrogate;
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringMissQuotationMark:
      return Fault::InText;
    case rapidjson::kParseErrorStringInvalidEncoding:
      return Fault::Encoding;
    case rapidjson::kParseErrorNumberTooBig:
      return Fault::HugeNumber;
    default:
      return Fault::NoValue;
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
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<kParseFlags>(stream, builder);
  document.complete = !result.IsError() && stream.Tell() == text.size();
  if (document.complete) return document;

  if (result.Code() != rapidjson::kParseErrorTermination) {
    reportFault(reporter, faultOf(result.Code()), builder.offset(),
                result.IsError() ? result.Offset() : stream.Tell());
  }
  salvageTopLevelKeys(text, document.root);
  return document;
}

}  // namespace fx::json
