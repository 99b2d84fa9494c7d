#include "formats/assignment.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/effect_writer.h"
#include "effect/json/key_path.h"
#include "formats/any_format.h"
#include "formats/creator/fields_3d.h"
#include "formats/creator/particles_2d.h"
#include "formats/legacy/keys.h"
#include "formats/version_raise.h"

namespace fx::formats {
namespace {

using Assigned = Result<ParsedFile, UnknownName>;

/// As a pex spells it: "particleLifeSpan", or "gravity.x".
std::string pexNameOf(const legacy::KeyInfo& info) {
  return std::string(info.element()) +
         (info.pexAttribute == "value" ? "" : '.' + std::string(info.pexAttribute));
}

Assigned assignLegacyKey(ParsedFile file, const Assignment& assignment) {
  const Result<legacy::Key, UnknownName> key = legacyKeyCalled(assignment.name, file.syntax);
  if (!key) return key.error();
  const legacy::KeyInfo& info = legacy::infoOf(*key);
  const Result<Value> value = legacyValueOf(*key, assignment.value);
  if (!value) {
    file.document.complete = false;
    file.findings.push_back(fileFinding(rules::kNumberInvalid, file.source.path, value.error().message));
  }
  std::erase_if(file.document.root.children, [&](const Value& member) { return member.key == info.name; });
  file.document.root.add(info.name, value ? *value : Value::string(assignment.value));
  return file;
}

/// A vector may be written without its z, and a cone without its length. `rest` may name that all the same.
bool addThirdNumber(Value& emitter, const Parameter<Emitter>& parameter, std::string_view rest) {
  if (!rest.ends_with("[2]") && !rest.ends_with(".2")) return false;
  const std::string list(rest.substr(0, rest.find_last_of(".[")));
  const Value* shape = emitter.find(keyOf(ParameterId::Shape));
  const bool hasThird = parameter.id == ParameterId::ShapeParams
                            ? shape != nullptr && shape->text == kShapeNames.of(Shape::Cone)
                            : parameter.member.as<Vec3>(Emitter()) != nullptr ||
                                  list.ends_with(".position") || list.ends_with(".normal");
  return hasThird && json::applyEdit(emitter, {Edit::Verb::Insert, list + "[2]", "0"});
}

/// `rest` starts with one of an emitter's keys. A part of a value that the file leaves out is a part of its
/// default.
Result<std::string, UnknownName> putInEmitter(Value& emitter, std::string_view rest, const Value& value) {
  const std::string_view key = json::firstStep(rest);
  std::vector<std::string_view> keys;
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
    keys.push_back(parameter.key);
    if (parameter.key != key) continue;
    const Value given = json::writeDefault(parameter);
    if (emitter.isObject() && emitter.find(key) == nullptr && (given.isNumber() || given.isArray()))
      emitter.add(key, given);
    const auto pointer = json::putAt(emitter, rest, value);
    return !pointer && addThirdNumber(emitter, parameter, rest) ? json::putAt(emitter, rest, value) : pointer;
  }
  return json::unknownAmong(key, keys);
}

Result<std::monostate, UnknownName> requireRead(const ParsedFile& file, const std::string& pointer) {
  return json::requireKeyRead(readEffect(std::make_shared<ParsedFile>(raised(file)), {}).findings, pointer);
}

void followRenames(const std::vector<Value>& before, std::vector<Value>& emitters) {
  for (std::size_t i = 0; i < before.size(); ++i) {
    const Value* was = before[i].find("id");
    const Value* now = emitters[i].find("id");
    if (was == nullptr || now == nullptr || was->text == now->text) continue;
    const std::string id = now->text;
    for (Value& child : emitters) {
      for (Value& member : child.children) {
        if (member.key == keyOf(ParameterId::Parent) && member.text == was->text) member.text = id;
      }
    }
  }
}

Assigned assignInEmitters(ParsedFile file, std::string_view name, const Value& value,
                          std::vector<std::string>& named) {
  const Value* list = file.document.root.find("emitters");
  const auto member = static_cast<std::size_t>(list - file.document.root.children.data());
  const std::vector<Value> emitters = list->children;
  // An emitter may be called like a key, and one id may start another, so a key must follow the id.
  std::vector<std::pair<std::size_t, std::string_view>> places;
  UnknownName unknown;
  for (std::size_t i = 0; i < emitters.size(); ++i) {
    const std::string_view rest = withinEmitter(name, emitters[i], i);
    if (rest.empty()) continue;
    Value scratch = Value::object();
    if (findParameter(json::firstStep(rest)) != ParameterId::None) {
      places.emplace_back(i, rest);
    } else {
      unknown = putInEmitter(scratch, rest, value).error();
    }
  }
  if (places.empty()) {
    for (std::size_t i = 0; i < emitters.size(); ++i) places.emplace_back(i, name);
  }
  bool taken = false;
  for (const auto& [index, rest] : places) {
    Value& emitter = file.document.root.children[member].children[index];
    const auto pointer = putInEmitter(emitter, rest, value);
    named.push_back(pointer ? fmt::format("/emitters/{}{}", index, *pointer) : "");
    const auto read = pointer ? requireRead(file, named.back()) : pointer.error();
    taken = taken || read;
    if (read) continue;
    named.pop_back();
    emitter = emitters[index];
    if (unknown.help.empty()) unknown = read.error();
  }
  // Before version 3 a `parent` is none of ours.
  if (versionOf(file.document.root) >= 3)
    followRenames(emitters, file.document.root.children[member].children);
  if (taken) return file;
  std::vector<std::string_view> starts;
  for (const Parameter<Effect>& parameter : parametersOf<Effect>()) starts.push_back(parameter.key);
  for (const Value& emitter : emitters) {
    if (const Value* id = emitter.find("id"); id != nullptr && id->text != json::firstStep(name))
      starts.emplace_back(id->text);
  }
  return unknown.help.empty() ? json::unknownAmong(json::firstStep(name), starts) : unknown;
}

}  // namespace

Result<legacy::Key, UnknownName> legacyKeyCalled(std::string_view name, Syntax syntax) {
  std::vector<std::string_view> names;
  for (const legacy::KeyInfo& each : legacy::allKeys()) {
    if (each.name == name || (syntax == Syntax::Pex && pexNameOf(each) == name)) return each.key;
    names.push_back(each.name);
  }
  return json::unknownAmong(name, names);
}

Result<Value> legacyValueOf(legacy::Key key, std::string_view typed) {
  const legacy::KeyInfo& info = legacy::infoOf(key);
  if (info.type == legacy::KeyType::Text) return Value::string(typed);
  if (info.type == legacy::KeyType::Flag && (typed == "true" || typed == "false"))
    return Value::boolean(typed == "true");
  // An engine would read it as 0, which nobody who types it means.
  if (!parseDouble(typed)) return Error{fmt::format("{} takes a number, not {}", info.name, inQuotes(typed))};
  return Value{.kind = Value::Kind::Real, .text = std::string(typed)};
}

std::string_view withinEmitter(std::string_view name, const Value& emitter, std::size_t index) {
  const Value* id = emitter.find("id");
  for (const std::string& start : {id != nullptr ? id->text : "", fmt::format("emitters[{}]", index),
                                   fmt::format("emitters.{}", index)}) {
    if (json::takeStep(name, start)) return name;
  }
  return {};
}

Assigned assignInJson(ParsedFile file, const Assignment& assignment, std::vector<std::string>& named) {
  const Value value = json::parseTypedValue(assignment.value);
  for (const Parameter<Effect>& parameter : parametersOf<Effect>()) {
    if (parameter.key != assignment.name) continue;
    const auto pointer = json::putAt(file.document.root, parameter.key, value);
    const auto read = pointer ? requireRead(file, *pointer) : pointer.error();
    if (!read) return read.error();
    named.push_back(*pointer);
    return file;
  }
  if (file.document.root.find("emitters") == nullptr) return UnknownName{};
  return assignInEmitters(std::move(file), assignment.name, value, named);
}

Assigned assign(const ParsedFile& file, const Assignment& assignment) {
  if (formatOf(file) == Format::Component3d) {
    const auto values = creator::valuesAssigned(file.component->fields, assignment);
    if (!values) return values.error();
    ParsedFile copy = file;
    copy.document.root.add(assignment.name, Value::string(assignment.value));
    return copy;
  }
  if (file.component) return assignLegacyKey(file, creator::withPlistKey(assignment));
  if (isLegacy(formatOf(file))) return assignLegacyKey(file, assignment);
  std::vector<std::string> named;
  Assigned changed = assignInJson(file, assignment, named);
  if (!changed) return changed;
  if (const Status fits = raiseIfNeeded(file, *changed, named); !fits) {
    changed->document.complete = false;
    changed->findings.push_back(fileFinding(rules::kTypeInvalid, file.source.path, fits.error().message));
  }
  return changed;
}

}  // namespace fx::formats
