#include "effect/json/key_path.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/parser.h"

namespace fx::json {
namespace {

/// They would point into the file, which does not hold this value.
void forgetPlaces(Value& value) {
  value.span = value.keySpan = {};
  for (Value& child : value.children) forgetPlaces(child);
}

/// A number, a range, a colour, or a base with its spread.
bool isQuantity(const Value& value) {
  if (!value.isArray())
    return value.isNumber() || value.find("base") != nullptr || channelsOfHex(value).isArray();
  return !value.children.empty() && std::all_of(value.children.begin(), value.children.end(), isQuantity);
}

/// `step` is empty before an index in brackets.
void openFor(std::string_view step, Value& value) {
  if (step.empty() || parseInteger(step)) {
    if (Value channels = channelsOfHex(value); channels.isArray()) value = std::move(channels);
  } else if (step == "otherKeys" && value.find(step) == nullptr && value.find("keys") != nullptr) {
    value.add(step, *value.find("keys"));
  }
  const bool overLife = (step == "start" || step == "end") && isQuantity(value);
  if (!overLife && !((step == "base" || step == "spread") && value.isNumber())) return;
  Value opened{.kind = Value::Kind::Object, .key = value.key, .keySpan = value.keySpan};
  opened.add(overLife ? "start" : "base", value);
  opened.add(overLife ? "end" : "spread", overLife ? value : Value::integer(0));
  value = std::move(opened);
}

/// Keys and ids may hold dots, so the longest that fits wins. Of two equal keys the later counts.
Value* takeChild(Value& parent, std::string_view& name) {
  Value* best = nullptr;
  std::string_view bestRest = name;
  const auto offer = [&](Value& child, std::string_view step) {
    std::string_view rest = name;
    if (!takeStep(rest, step) || rest.size() > bestRest.size()) return;
    best = &child;
    bestRest = rest;
  };
  for (std::size_t i = 0; i < parent.children.size(); ++i) {
    Value& child = parent.children[i];
    if (parent.isObject()) {
      offer(child, child.key);
      continue;
    }
    offer(child, std::to_string(i));
    offer(child, fmt::format("[{}]", i));
    if (const Value* id = child.find("id")) offer(child, id->text);
  }
  name = bestRest;
  return best;
}

std::string pointerStep(const Value& parent, const Value& child) {
  if (parent.isArray()) return fmt::format("/{}", &child - parent.children.data());
  std::string step = "/";
  for (const char c : child.key) step += c == '~' ? "~0" : c == '/' ? "~1" : std::string_view(&c, 1);
  return step;
}

struct PlaceInTree {
  Value* parent = nullptr;
  /// Null if there is nothing of that name.
  Value* value = nullptr;
  /// The part of the name that `parent` lacks.
  std::string_view rest;
};

PlaceInTree placeOf(Value& root, std::string_view name) {
  PlaceInTree place{&root, takeChild(root, name)};
  while (place.value != nullptr && !name.empty()) place = {place.value, takeChild(*place.value, name)};
  place.rest = name;
  return place;
}

void removeAt(Value& root, std::string_view name) {
  const PlaceInTree place = placeOf(root, name);
  if (place.value == nullptr) return;
  std::vector<Value>& siblings = place.parent->children;
  if (place.parent->isArray()) {
    siblings.erase(siblings.begin() + (place.value - siblings.data()));
  } else {
    // An earlier member of that name would count in its place.
    std::erase_if(siblings, [key = place.value->key](const Value& member) { return member.key == key; });
  }
}

Error outsideList(std::string_view place, std::size_t last) {
  return {fmt::format("{} is no place in this list, whose places are 0 to {}", inQuotes(place), last)};
}

Status insertAt(Value& root, std::string_view name, Value value) {
  const std::size_t bracket = name.rfind('[');
  if (bracket == std::string_view::npos || !name.ends_with(']'))
    return Error{fmt::format("{} does not end in a place in a list, such as [0]", inQuotes(name))};
  const std::string_view listName = name.substr(0, bracket);
  const std::string_view number = name.substr(bracket + 1, name.size() - bracket - 2);
  PlaceInTree list = placeOf(root, listName);
  if (list.value == nullptr && list.parent->isObject() && !list.rest.empty() &&
      firstStep(list.rest) == list.rest)
    list.value = &list.parent->add(list.rest, Value::array());
  if (list.value == nullptr || !list.value->isArray())
    return Error{fmt::format("the file has no list {}", inQuotes(listName))};
  std::vector<Value>& entries = list.value->children;
  const std::size_t index = parseIndex(number);
  if (index > entries.size()) return outsideList(number, entries.size());
  entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(index), std::move(value));
  return kOk;
}

Status moveTo(Value& root, std::string_view name, std::string_view number) {
  const PlaceInTree place = placeOf(root, name);
  if (place.value == nullptr || !place.parent->isArray())
    return Error{fmt::format("no list of the file has the entry {}", inQuotes(name))};
  std::vector<Value>& entries = place.parent->children;
  const std::size_t index = parseIndex(number);
  if (index >= entries.size()) return outsideList(number, entries.size() - 1);
  Value moved = std::move(*place.value);
  entries.erase(entries.begin() + (place.value - entries.data()));
  entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(index), std::move(moved));
  return kOk;
}

}  // namespace

Value channelsOfHex(const Value& value) {
  if (!value.isString() || !value.text.starts_with('#')) return {};
  const std::string digits = value.text.substr(1) + (value.text.size() == 7 ? "ff" : "");
  const char* end = digits.data() + digits.size();
  std::uint32_t bytes = 0;
  if (digits.size() != 8 || std::from_chars(digits.data(), end, bytes, 16).ptr != end) return {};
  Value channels{.kind = Value::Kind::Array, .key = value.key, .keySpan = value.keySpan};
  for (const int shift : {24, 16, 8, 0})
    channels.add(Value::real(static_cast<float>(bytes >> shift & 0xFF) / 255));
  return channels;
}

Value parseTypedValue(std::string_view text) {
  const SourceText source{.text = fmt::format("[{}]", text)};
  Findings faults;
  Reporter reporter(source, faults);
  Value list = parse(reporter).root;
  if (!faults.empty() || list.children.empty()) return Value::string(text);
  forgetPlaces(list);
  return list.children.size() == 1 ? list.children[0] : list;
}

bool takeStep(std::string_view& name, std::string_view step) {
  if (step.empty() || !name.starts_with(step)) return false;
  const std::string_view rest = name.substr(step.size());
  if (rest == "." || (!rest.empty() && rest[0] != '.' && rest[0] != '[')) return false;
  name = rest.substr(rest.starts_with('.') ? 1 : 0);
  return true;
}

std::string_view firstStep(std::string_view name) {
  return name.substr(0, name.find_first_of(".["));
}

UnknownName unknownAmong(std::string_view word, std::span<const std::string_view> candidates) {
  const std::optional<std::string_view> meant = suggestSpelling(word, candidates);
  return {meant ? fmt::format("did you mean {}?", inQuotes(*meant)) : ""};
}

Result<std::string, UnknownName> putAt(Value& root, std::string_view name, Value value) {
  std::string pointer;
  Value* place = &root;
  for (std::size_t depth = 0; !name.empty(); ++depth) {
    const std::string_view step = firstStep(name);
    openFor(step, *place);
    Value* child = takeChild(*place, name);
    if (child == nullptr && place->isObject() && depth < limits::kNesting && takeStep(name, step))
      child = &place->add(step, Value::object());
    if (child == nullptr) {
      std::vector<std::string_view> ids;
      for (const Value& entry : place->children) {
        if (const Value* id = entry.find("id")) ids.emplace_back(id->text);
      }
      return unknownAmong(step, ids);
    }
    pointer += pointerStep(*place, *child);
    place = child;
  }
  if (place == &root) return UnknownName{};
  value.key = place->key;
  value.keySpan = place->keySpan;
  *place = std::move(value);
  return pointer;
}

Status applyEdit(Value& root, const Edit& edit) {
  switch (edit.verb) {
    case Edit::Verb::Set:
      if (const auto put = putAt(root, edit.name, parseTypedValue(edit.value)); !put)
        return asError(put.error(), edit.name);
      break;
    case Edit::Verb::Remove:
      removeAt(root, edit.name);
      break;
    case Edit::Verb::Insert:
      return insertAt(root, edit.name, parseTypedValue(edit.value));
    case Edit::Verb::Move:
      return moveTo(root, edit.name, edit.value);
  }
  return kOk;
}

Error asError(const UnknownName& unknown, std::string_view name) {
  return {
      fmt::format("the file has no {}{}{}", inQuotes(name), unknown.help.empty() ? "" : "; ", unknown.help)};
}

bool isAboutIgnoredKey(const Finding& finding) {
  return finding.rule == &rules::kKeyUnknown || finding.rule == &rules::kKeyMisspelt ||
         finding.rule == &rules::kEditorState;
}

Result<std::monostate, UnknownName> requireKeyRead(const Findings& findings, const std::string& pointer) {
  for (const Finding& finding : findings) {
    if (isAboutIgnoredKey(finding) && (pointer + '/').starts_with(finding.key + '/'))
      return UnknownName{finding.rule == &rules::kKeyMisspelt ? finding.help : ""};
  }
  return kOk;
}

}  // namespace fx::json
