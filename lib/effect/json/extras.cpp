#include "effect/json/extras.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/parameters.h"

namespace fx::json {
namespace {

constexpr std::string_view kEditorStateKey = "editorState";

/// Editors agree on no names, so this goes by the words that they use.
bool isEditorState(std::string_view key) {
  constexpr std::array<std::string_view, 9> kAtEitherEnd{"editor",   "preview", "panel",  "panels", "camera",
                                                         "viewport", "layout",  "remark", "comment"};
  constexpr std::array<std::string_view, 13> kWhole{
      "note",   "notes",    "memo",      "ui",       "uistate",   "zoom", "gizmo",
      "gizmos", "selected", "selection", "expanded", "collapsed", "//"};
  std::string word = lowerCase(key);
  std::erase_if(word, [](char c) { return c == '_' || c == '-' || c == '$' || c == ' '; });
  const auto isAtEitherEnd = [&](std::string_view end) {
    return word.starts_with(end) || word.ends_with(end);
  };
  return std::any_of(kAtEitherEnd.begin(), kAtEitherEnd.end(), isAtEitherEnd) ||
         std::find(kWhole.begin(), kWhole.end(), word) != kWhole.end();
}

template <typename Owner>
bool hasLaterKey(std::string_view key) {
  const auto rows = parametersOf<Owner>();
  return std::any_of(rows.begin(), rows.end(),
                     [&](const Parameter<Owner>& row) { return row.since == 3 && row.key == key; });
}

/// Whether version 3 would read this member of an object in a version 2 file.
bool waitsForVersion3(const Field& object, std::string_view key, bool isOwner) {
  const std::string& pointer = object.pointer();
  if (object.reading().version != 2) return false;
  if (isOwner) return pointer.empty() ? hasLaterKey<Effect>(key) : hasLaterKey<Emitter>(key);
  if (object.has("keys")) return key == "otherKeys" || key == "readAt";
  const std::string_view list = std::string_view(pointer).substr(0, pointer.rfind('/'));
  return (list.ends_with("/bursts") && hasLaterKey<Burst>(key)) ||
         (list.ends_with("/planes") && hasLaterKey<Plane>(key));
}

void moveEditorState(Value& extras, Value& to, std::string_view name) {
  const Value* state = extras.find(kEditorStateKey);
  if (state == nullptr) return;
  to.add(name, *state);
  std::erase_if(extras.children, [](const Value& member) { return member.key == kEditorStateKey; });
  if (extras.children.empty()) extras = {};
}

}  // namespace

Value takeEditorState(Effect& effect) {
  Value state = Value::object();
  Value emitters = Value::object();
  moveEditorState(effect.extras, state, "effect");
  for (Emitter& emitter : effect.emitters) moveEditorState(emitter.extras, emitters, emitter.id);
  if (!emitters.children.empty()) state.add("emitters", std::move(emitters));
  return state.children.empty() ? Value() : state;
}

void Extras::Shelf::put(const std::string& key, Value member) {
  std::string name = keys.contains(key) ? '/' + key : key;
  while (!keys.insert(name).second) name = fmt::format("/{} ({})", key, ++clashes);
  object.add(name, std::move(member));
}

Extras::Extras(const Field& owner, const Field& written) : ownerPointerLength_(owner.pointer().size()) {
  for (const Field& member : ObjectReader(written).members()) {
    if (member->key != kEditorStateKey || !member.isObject()) {
      kept_.put(member->key, *member);
      continue;
    }
    for (const Field& state : ObjectReader(member).members()) editorState_.put(state->key, *state);
  }
}

void Extras::keepUnknown(const ObjectReader& object) {
  const bool ofOwner = object.field().pointer().size() == ownerPointerLength_;
  for (const Field& member : object.unknownMembers()) {
    const std::string key = ofOwner ? member->key : member.pointer().substr(ownerPointerLength_);
    if (isEditorState(member->key)) {
      member.reportKey(
          rules::kEditorState,
          fmt::format("{} is editor state, which does not belong in an export", inQuotes(member->key)),
          "fxgate migrate moves it to a file of its own");
      editorState_.put(key, *member);
      continue;
    }
    if (waitsForVersion3(object.field(), member->key, ofOwner)) {
      member.reportKey(
          rules::kKeyUnknown,
          fmt::format("{} is not a key of {}, and is ignored", inQuotes(member->key), object.field().name()),
          R"(it takes effect under "version": 3)");
    } else {
      object.reportUnknown(member);
    }
    kept_.put(key, *member);
  }
}

Value Extras::take() {
  if (!editorState_.keys.empty()) kept_.put(std::string(kEditorStateKey), std::move(editorState_.object));
  return kept_.keys.empty() ? Value() : std::move(kept_.object);
}

}  // namespace fx::json
