#include "effect/json/assignment.h"

#include <fmt/core.h>

#include <tuple>

#include "base/number.h"
#include "base/text.h"
#include "effect/json/effect_reader.h"
#include "effect/json/effect_writer.h"
#include "effect/json/key_path.h"

namespace fx::json {
namespace {

using Assigned = Result<ParsedFile, UnknownName>;

/// A vector may be written without its z, and a cone without its length. `rest` may name that all the same.
bool addThirdNumber(Value& emitter, const Parameter<Emitter>& parameter, std::string_view rest) {
  if (!rest.ends_with("[2]") && !rest.ends_with(".2")) return false;
  const std::string list(rest.substr(0, rest.find_last_of(".[")));
  const Value* shape = emitter.find(keyOf(ParameterId::Shape));
  const bool hasThird = parameter.id == ParameterId::ShapeParams
                            ? shape != nullptr && shape->text == kShapeNames.of(Shape::Cone)
                            : parameter.member.as<Vec3>(Emitter()) != nullptr ||
                                  list.ends_with(".position") || list.ends_with(".normal");
  return hasThird && applyEdit(emitter, {Edit::Verb::Insert, list + "[2]", "0"});
}

/// `rest` starts with one of an emitter's keys. A part of a value that the file leaves out is a part of its
/// default.
Result<std::string, UnknownName> putInEmitter(Value& emitter, std::string_view rest, const Value& value) {
  const std::string_view key = firstStep(rest);
  std::vector<std::string_view> keys;
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
    keys.push_back(parameter.key);
    if (parameter.key != key) continue;
    const Value given = writeDefault(parameter);
    if (emitter.isObject() && emitter.find(key) == nullptr && (given.isNumber() || given.isArray()))
      emitter.add(key, given);
    const auto pointer = putAt(emitter, rest, value);
    return !pointer && addThirdNumber(emitter, parameter, rest) ? putAt(emitter, rest, value) : pointer;
  }
  return unknownAmong(key, keys);
}

Result<std::monostate, UnknownName> requireRead(const ParsedFile& file, const std::string& pointer) {
  EffectFile read(std::make_shared<ParsedFile>(raised(file)));
  if (file.document.complete) readEffect(read);
  return requireKeyRead(read.findings, pointer);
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
    if (findParameter(firstStep(rest)) != ParameterId::None) {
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
    if (const Value* id = emitter.find("id"); id != nullptr && id->text != firstStep(name))
      starts.emplace_back(id->text);
  }
  return unknown.help.empty() ? unknownAmong(firstStep(name), starts) : unknown;
}

}  // namespace

double versionOf(const Value& root) {
  const Value* version = root.find("version");
  return version != nullptr ? parseDouble(trimmed(version->text)).value_or(0) : 0;
}

ParsedFile raised(ParsedFile file) {
  Value& root = file.document.root;
  if (versionOf(root) != 2) return file;
  std::ignore = putAt(root, "version", Value::integer(3));
  constexpr std::string_view kSchema = "effect-2.schema.json";
  if (const Value* schema = root.find("$schema"); schema != nullptr && schema->text.ends_with(kSchema)) {
    const std::string folder = schema->text.substr(0, schema->text.size() - kSchema.size());
    std::ignore = putAt(root, "$schema", Value::string(folder + "effect-3.schema.json"));
  }
  return file;
}

std::string_view withinEmitter(std::string_view name, const Value& emitter, std::size_t index) {
  const Value* id = emitter.find("id");
  for (const std::string& start : {id != nullptr ? id->text : "", fmt::format("emitters[{}]", index),
                                   fmt::format("emitters.{}", index)}) {
    if (takeStep(name, start)) return name;
  }
  return {};
}

Assigned assignInJson(ParsedFile file, const Assignment& assignment, std::vector<std::string>& named) {
  const Value value = parseTypedValue(assignment.value);
  for (const Parameter<Effect>& parameter : parametersOf<Effect>()) {
    if (parameter.key != assignment.name) continue;
    const auto pointer = putAt(file.document.root, parameter.key, value);
    const auto read = pointer ? requireRead(file, *pointer) : pointer.error();
    if (!read) return read.error();
    named.push_back(*pointer);
    return file;
  }
  if (file.document.root.find("emitters") == nullptr) return UnknownName{};
  return assignInEmitters(std::move(file), assignment.name, value, named);
}

}  // namespace fx::json
