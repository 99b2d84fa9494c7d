#include "kinds/scene/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/float_mode.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/field.h"
#include "effect/json/key_path.h"
#include "effect/json/printer.h"
#include "scene/json/reader.h"

namespace fx::scene {
namespace {

Value inOneSpelling(const json::Field& field, const std::set<std::string>& leftOut) {
  Value copy{.kind = field->kind, .text = validUtf8(field->text), .span = field->span};
  if (const std::optional<double> number = field->isNumber() ? parseDouble(field->text) : std::nullopt) {
    copy.kind = Value::Kind::Real;
    copy.text = formatNumber(*number + 0.0);
  }
  if (field.isArray()) {
    for (const Value& entry : field->children) copy.add(inOneSpelling(field.child(&entry), leftOut));
  }
  if (!field.isObject()) return copy;
  for (const json::Field& member : json::ObjectReader(field).members()) {
    if (member->kind != Value::Kind::Null && !leftOut.contains(member.pointer()))
      copy.add(validUtf8(member->key), inOneSpelling(member, leftOut));
  }
  // A material can only be `like` an earlier one.
  if (field.pointer() != "/fire/materials") {
    std::sort(copy.children.begin(), copy.children.end(),
              [](const Value& a, const Value& b) { return a.key < b.key; });
  }
  return copy;
}

/// Of objects or rows, as opposed to the numbers of one point.
bool isListOfEntries(const Value& value) {
  return value.isArray() && !value.children.empty() &&
         (value.children[0].isObject() || value.children[0].isString());
}

/// The user's own names, as of materials, may hold anything.
bool isPlainKey(const Value& member) {
  return !member.key.empty() && member.key.find_first_of(". [") == std::string::npos &&
         printableLine(member.key) == member.key && member.key.find('\t') == std::string::npos;
}

std::string memberName(const std::string& parent, const std::string& key) {
  return parent.empty() ? key : parent + '.' + key;
}

void addLinesOf(const Value& value, const std::string& name, std::vector<std::string>& lines) {
  const std::vector<Value>& children = value.children;
  if (isListOfEntries(value)) {
    for (const Value& entry : children) lines.push_back(name + "[] " + json::printCompact(entry));
  } else if (value.isObject() && !children.empty() &&
             std::all_of(children.begin(), children.end(), isPlainKey)) {
    for (const Value& member : children) addLinesOf(member, memberName(name, member.key), lines);
  } else {
    lines.push_back(name + ' ' + json::printCompact(value));
  }
}

std::string keyValueInWords(const Value* value) {
  constexpr std::size_t kLongest = 100;
  if (value == nullptr) return "not set";
  const std::string words = json::printCompact(*value);
  return words.size() <= kLongest ? words : validUtf8(words.substr(0, kLongest)) + "...";
}

bool holdSame(const Value& one, const Value& other) {
  return json::printCompact(one) == json::printCompact(other);
}

/// Either side may be null, where its file lacks the key.
void addKeyEdits(const Value* before, const Value* after, const std::string& name,
                 std::vector<KeyEdit>& edits) {
  constexpr std::size_t kMostEdits = 1000;
  if (edits.size() >= kMostEdits) return;
  const auto both = [&](const auto& test) {
    return (before == nullptr || test(*before)) && (after == nullptr || test(*after));
  };
  const Value none;
  const Value& was = before != nullptr ? *before : none;
  const Value& now = after != nullptr ? *after : none;
  const bool empty = was.children.empty() && now.children.empty();
  const bool wholeEntry = name.ends_with(']') && (before == nullptr || after == nullptr);
  if (both([](const Value& side) { return side.isObject(); }) && !empty && !wholeEntry) {
    for (const Value& member : now.children)
      addKeyEdits(was.find(member.key), &member, memberName(name, member.key), edits);
    for (const Value& member : was.children) {
      if (now.find(member.key) == nullptr) addKeyEdits(&member, nullptr, memberName(name, member.key), edits);
    }
  } else if (both(isListOfEntries)) {
    // Without their common end, an entry that was put in is one edit, and not one for each that follows.
    std::size_t wasEnd = was.children.size();
    std::size_t nowEnd = now.children.size();
    for (; wasEnd > 0 && nowEnd > 0 && holdSame(was.children[wasEnd - 1], now.children[nowEnd - 1]); --wasEnd)
      --nowEnd;
    for (std::size_t i = 0; i < std::max(wasEnd, nowEnd); ++i) {
      addKeyEdits(i < wasEnd ? &was.children[i] : nullptr, i < nowEnd ? &now.children[i] : nullptr,
                  fmt::format("{}[{}]", name, i), edits);
    }
  } else if (!holdSame(was, now)) {
    edits.push_back({{"", name, keyValueInWords(before), keyValueInWords(after)}, now.span});
  }
}

}  // namespace

std::optional<SceneParameters> sceneParametersOf(const Value& root) {
  const StandardFloatMode floatMode;
  // No finding is shown, so none needs the text.
  const SourceText noText{.encoding = Encoding::Binary};
  Findings findings;
  Reporter reporter(noText, findings);
  if (!readScene(root, reporter)) return std::nullopt;
  std::set<std::string> leftOut{"/$schema", "/description"};
  for (const Finding& finding : findings) {
    if (json::isAboutIgnoredKey(finding)) leftOut.insert(finding.key);
  }
  json::ReadState reading{reporter};
  Value document = inOneSpelling(json::Field(reading, root), leftOut);
  std::optional<Scene> scene = readScene(document, reporter);
  if (!scene) return std::nullopt;
  return SceneParameters{std::move(document), *std::move(scene)};
}

std::vector<std::string> parameterLines(const Value& document) {
  std::vector<std::string> lines;
  // An unknown key that could not be left out must not put the whole file on one line.
  for (const Value& member : document.children) {
    if (isPlainKey(member)) addLinesOf(member, member.key, lines);
  }
  return lines;
}

void addParameterLine(Value& document, std::string_view name, std::string_view text) {
  const bool isEntry = name.ends_with("[]");
  std::vector<std::string_view> steps = split(name.substr(0, name.size() - (isEntry ? 2 : 0)), '.');
  steps.resize(std::min(steps.size(), limits::kNesting));
  Value* place = &document;
  for (const std::string_view step : steps) {
    place->kind = Value::Kind::Object;
    // The lines of one key follow each other.
    if (place->children.empty() || place->children.back().key != step) place->add(step, Value::array());
    place = &place->children.back();
  }
  Value value = json::parseTypedValue(text);
  if (isEntry) {
    place->add(std::move(value));
  } else {
    value.key = place->key;
    *place = std::move(value);
  }
}

std::vector<KeyEdit> keyEditsBetween(const Value& before, const Value& after) {
  std::vector<KeyEdit> edits;
  addKeyEdits(&before, &after, "", edits);
  return edits;
}

}  // namespace fx::scene
