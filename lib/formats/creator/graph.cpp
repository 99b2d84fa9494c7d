#include "formats/creator/graph.h"

#include <fmt/core.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/file_damage.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/rules/component.h"
#include "base/rules/reading.h"
#include "base/utf8.h"
#include "effect/json/parser.h"

namespace fx::creator {
namespace {

/// Notes where each element of the list starts, and its type. It stops at one that is no object.
class ObjectLister : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, ObjectLister> {
 public:
  ObjectLister(std::string_view text, const rapidjson::MemoryStream& stream,
               std::vector<Graph::Entry>& objects)
      : text_(text), stream_(stream), objects_(objects) {}

  bool Default() {
    atType_ = false;
    return depth_ > 1;
  }

  bool Key(const char* text, rapidjson::SizeType length, bool) {
    atType_ = depth_ == 2 && std::string_view(text, length) == "__type__";
    return true;
  }

  bool String(const char* text, rapidjson::SizeType length, bool) {
    if (atType_) objects_.back().type.assign(text, length);
    return Default();
  }

  bool StartObject() {
    if (depth_ == 1) objects_.push_back({static_cast<std::uint32_t>(text_.rfind('{', stream_.Tell()))});
    return depth_ != 0 && objects_.size() <= limits::kDocumentValues && open();
  }

  bool StartArray() { return depth_ != 1 && open(); }
  bool EndObject(rapidjson::SizeType) { return close(); }
  bool EndArray(rapidjson::SizeType) { return close(); }

 private:
  bool open() {
    atType_ = false;
    return ++depth_ <= limits::kNesting;
  }

  bool close() {
    --depth_;
    return true;
  }

  std::string_view text_;
  const rapidjson::MemoryStream& stream_;
  std::vector<Graph::Entry>& objects_;
  std::size_t depth_ = 0;
  bool atType_ = false;
};

template <typename Change>
void changeSpans(Value& value, const Change& change) {
  change(value.span);
  change(value.keySpan);
  for (Value& child : value.children) changeSpans(child, change);
}

const Value& noObject() {
  static const Value kNothing;
  return kNothing;
}

/// `string_view::find` stops at each byte that equals the word's first, which in JSON is too often.
std::size_t findWord(std::string_view text, std::string_view word, std::size_t from) {
#ifdef __GLIBC__
  const void* found = memmem(text.data() + from, text.size() - from, word.data(), word.size());
  return found != nullptr ? static_cast<const char*>(found) - text.data() : std::string_view::npos;
#else
  return text.find(word, from);
#endif
}

}  // namespace

Graph::Graph(std::shared_ptr<const SourceText> source) : source_(std::move(source)) {
  const std::string_view text = source_->text;
  rapidjson::MemoryStream stream(text.data(), text.size());
  ObjectLister lister(text, stream, objects_);
  constexpr unsigned kFlags = rapidjson::kParseIterativeFlag | rapidjson::kParseNumbersAsStringsFlag;
  const bool parses = !rapidjson::Reader().Parse<kFlags>(stream, lister).IsError();
  if (parses && stream.Tell() == text.size() && !objects_.empty()) return;
  objects_.clear();
  explainSyntax(stream.Tell());
}

void Graph::explainSyntax(std::size_t stopped) {
  if (std::optional<Finding> lost = findLostContent(*source_)) return faults_.push_back(*std::move(lost));
  if (const std::optional<MergeConflict> conflict = findMergeConflict(source_->text))
    return fail(rules::kSyntax, conflict->span, kConflictMessage, kConflictHelp);
  Reporter reporter(*source_, faults_);
  if (source_->text.size() <= limits::kFileBytes) json::parse(reporter);
  fail(rules::kSyntax, {static_cast<std::uint32_t>(stopped), 0},
       "from here on, the file is not the list of objects that Creator saves",
       "restore it from version control");
}

const Value& Graph::object(std::size_t index) {
  if (const auto known = parsed_.find(index); known != parsed_.end()) return known->second;
  if (!faults_.empty()) return noObject();
  const std::uint32_t start = objects_[index].offset;
  const std::size_t next = index + 1 < size() ? objects_[index + 1].offset : source_->text.size();
  const SourceText piece{.text = source_->text.substr(start, source_->text.rfind('}', next - 1) + 1 - start)};
  Findings findings;
  Reporter reporter(piece, findings);
  Document document = json::parse(reporter);
  values_ += document.root.countValues();
  if (!document.complete) {
    fail(*findings.front().rule, {start, 1}, "in this object, " + findings.front().message,
         findings.front().help);
  } else if (values_ > limits::kDocumentValues) {
    fail(rules::kLimitExceeded, {start, 1},
         fmt::format("its nodes and particle components hold more than the limit of {} values",
                     limits::kDocumentValues));
  }
  if (!faults_.empty()) return noObject();
  changeSpans(document.root, [&](Span& span) { span.offset += start; });
  return parsed_.emplace(index, std::move(document.root)).first->second;
}

std::optional<std::size_t> Graph::indexOf(const Value* link) {
  const Value* id = link != nullptr ? link->find("__id__") : nullptr;
  if (id == nullptr) return std::nullopt;
  const double index = parseDouble(id->text).value_or(-1);
  if (index >= 0 && index < static_cast<double>(size()) && index == std::floor(index))
    return static_cast<std::size_t>(index);
  fail(rules::kPrefabInvalid, id->span,
       fmt::format("this points at the object {}, but the file's objects are 0 to {}", inQuotes(id->text),
                   size() - 1),
       "a merge may have done this; restore the file from version control");
  return std::nullopt;
}

const Value& Graph::follow(const Value* value) {
  if (const std::optional<std::size_t> index = indexOf(value)) return object(*index);
  return value != nullptr ? *value : noObject();
}

std::size_t Graph::indexAt(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(objects_, offset, {}, &Entry::offset) -
                                  objects_.begin() - 1);
}

std::vector<std::size_t> Graph::holdersOf(std::size_t index) const {
  constexpr std::string_view kMark = "\"__id__\"";
  const std::string_view text = source_->text;
  std::vector<std::size_t> holders;
  for (std::size_t at = 0; (at = findWord(text, kMark, at)) != std::string_view::npos; at += kMark.size()) {
    const std::size_t number = text.find_first_not_of(" \t\r\n:\"", at + kMark.size());
    if (parseNumberPrefix(text.substr(number, 16)).value == static_cast<double>(index))
      holders.push_back(indexAt(at));
  }
  return holders;
}

void Graph::fail(const Rule& rule, Span span, std::string message, std::string help) {
  if (faults_.empty()) Reporter(*source_, faults_).add(rule, span, "", std::move(message), std::move(help));
}

std::string_view textAt(const Value& object, std::string_view key) {
  const Value* member = object.find(key);
  return member != nullptr ? member->text : std::string_view();
}

std::span<const Value> listAt(const Value& object, std::string_view key) {
  const Value* member = object.find(key);
  return member != nullptr && member->isArray() ? member->children : std::span<const Value>();
}

Value movedTo(Value value, Span span) {
  changeSpans(value, [&](Span& each) { each = span; });
  return value;
}

std::vector<std::string_view> textsAfter(std::string_view json, std::string_view mark, std::size_t skipped) {
  constexpr std::size_t kNone = std::string_view::npos;
  std::vector<std::string_view> texts;
  for (std::size_t at = findWord(json, mark, 0); at != kNone; at = findWord(json, mark, at)) {
    at += mark.size();
    for (std::size_t i = 0; i <= skipped; ++i) {
      const std::size_t open = json.find_first_not_of(" \t\r\n:[{", at);
      const std::size_t close = open != kNone && json[open] == '"' ? json.find('"', open + 1) : kNone;
      if (close == kNone) break;
      if (i == skipped) texts.push_back(json.substr(open + 1, close - open - 1));
      at = close + 1;
    }
  }
  return texts;
}

bool mentions(std::string_view text, std::string_view word) {
  return findWord(text, word, 0) != std::string_view::npos;
}

}  // namespace fx::creator
