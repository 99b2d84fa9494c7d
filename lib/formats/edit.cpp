#include "formats/edit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/float_mode.h"
#include "base/number.h"
#include "base/utf8.h"
#include "effect/json/assignment.h"
#include "effect/json/key_path.h"
#include "effect/json/text_edit.h"
#include "effect/parameters.h"
#include "formats/any_format.h"
#include "formats/assignment.h"
#include "formats/creator/field_edits.h"
#include "formats/creator/fields_3d.h"
#include "formats/creator/particles_2d.h"
#include "formats/legacy/plist_edits.h"
#include "formats/version_raise.h"

namespace fx::formats {
namespace {

/// The name as a path from the top, which `json::applyEdit` takes.
std::string pathFromTop(const Value& root, const std::string& name) {
  const Value* list = root.find("emitters");
  std::string path = name;
  std::size_t shortestRest = name.size();
  for (std::size_t i = 0; list != nullptr && list->isArray() && i < list->children.size(); ++i) {
    const Value* id = list->children[i].find("id");
    // An id may look like a place in the list, or start another.
    if (id != nullptr && name == "emitters." + id->text) return fmt::format("emitters[{}]", i);
    const std::string_view rest = json::withinEmitter(name, list->children[i], i);
    if (rest.empty() || rest.size() >= shortestRest || name.starts_with("emitters[")) continue;
    shortestRest = rest.size();
    path = fmt::format("emitters[{}].{}", i, rest);
  }
  return path;
}

std::set<std::string> emitterIdsIn(const Value& root) {
  std::set<std::string> ids;
  const Value* list = root.find("emitters");
  for (std::size_t i = 0; list != nullptr && i < list->children.size(); ++i) {
    if (const Value* id = list->children[i].find("id")) ids.insert(id->text);
  }
  return ids;
}

/// Takes out the descendants of those emitters that `root` had, and has no longer.
void removeOrphans(const std::set<std::string>& had, Value& root) {
  for (std::set<std::string> known = had, left = emitterIdsIn(root); left != known;
       left = emitterIdsIn(root)) {
    known = left;
    const auto isOrphan = [&](const Value& emitter) {
      const Value* parent = emitter.find(keyOf(ParameterId::Parent));
      return parent != nullptr && had.contains(parent->text) && !left.contains(parent->text);
    };
    for (Value& member : root.children) {
      if (member.key == "emitters") std::erase_if(member.children, isOrphan);
    }
  }
}

Result<std::string> editedEffectJson(const ParsedFile& file, std::span<const Edit> edits) {
  ParsedFile edited = file;
  std::vector<std::string> named;
  for (const Edit& edit : edits) {
    if (edit.verb == Edit::Verb::Set) {
      Result<ParsedFile, UnknownName> next =
          json::assignInJson(std::move(edited), {edit.name, edit.value}, named);
      if (!next) return json::asError(next.error(), edit.name);
      edited = *std::move(next);
      continue;
    }
    Value& root = edited.document.root;
    const std::set<std::string> ids = emitterIdsIn(root);
    const Status done = json::applyEdit(root, {edit.verb, pathFromTop(root, edit.name), edit.value});
    if (!done) return done.error();
    if (json::versionOf(root) >= 3) removeOrphans(ids, root);
  }
  if (const Status fits = raiseIfNeeded(file, edited, named); !fits) return fits.error();
  return json::respelled(file.source, file.document.root, edited.document.root);
}

/// An edit of a legacy file or a component.
struct KeyEdit {
  legacy::Key key;
  /// Empty to take the key out.
  std::optional<Value> value;
};

Result<KeyEdit> keyEditOf(const Edit& edit, Syntax syntax) {
  if (edit.verb != Edit::Verb::Set && edit.verb != Edit::Verb::Remove)
    return Error{"the file holds one emitter and no lists; make a copy as JSON to get more"};
  Assignment assignment{edit.name, edit.value};
  if (syntax == Syntax::Component) assignment = creator::withPlistKey(std::move(assignment));
  const Result<legacy::Key, UnknownName> key = legacyKeyCalled(assignment.name, syntax);
  if (!key) return json::asError(key.error(), edit.name);
  if (edit.verb == Edit::Verb::Remove) return KeyEdit{*key};
  Result<Value> value = legacyValueOf(*key, assignment.value);
  if (!value) return value.error();
  // `--set` may try these, but no file should keep them.
  const double number = parseDouble(value->text).value_or(0);
  if (legacy::infoOf(*key).type == legacy::KeyType::Integer && number != std::floor(number))
    return Error{fmt::format("{} takes a whole number, not {}", edit.name, edit.value)};
  if (findInvalidUtf8(value->text) != std::string_view::npos ||
      std::ranges::any_of(value->text, [](unsigned char c) { return c < ' ' && c != '\n'; }))
    return Error{fmt::format("{} takes text in UTF-8 without control characters", edit.name)};
  return KeyEdit{*key, *std::move(value)};
}

Result<std::string> editedSpatialComponent(const ParsedFile& file, std::span<const Edit> edits) {
  std::vector<creator::FieldValue> all;
  for (const Edit& edit : edits) {
    if (edit.verb != Edit::Verb::Set)
      return Error{
          "only the values of a 3D component can be changed here; add and remove its parts in Creator"};
    const auto values = creator::valuesAssigned(file.component->fields, {edit.name, edit.value});
    if (!values) return json::asError(values.error(), edit.name);
    for (const creator::FieldValue& each : *values) {
      if (const std::string_view wanted = creator::lackOf(each); !wanted.empty())
        return Error{fmt::format("{} takes {}, not {}", edit.name, wanted, inQuotes(edit.value))};
      std::erase_if(all, [&](const creator::FieldValue& earlier) { return earlier.path == each.path; });
      all.push_back(each);
    }
  }
  return creator::textWithValues(file.whole, *file.component, all);
}

Result<std::string> editedComponent(const ParsedFile& file, std::span<const Edit> edits) {
  if (file.component->isSpatial()) return editedSpatialComponent(file, edits);
  Value fields = file.component->fields;
  for (const Edit& edit : edits) {
    const Result<KeyEdit> made = keyEditOf(edit, file.syntax);
    if (!made) return made.error();
    const Status put = creator::putField(*creator::flatComponentOf(file), made->key,
                                         made->value ? &*made->value : nullptr, fields);
    if (!put) return put.error();
  }
  return creator::textWithFields(file.whole, *file.component, fields);
}

Result<std::string> editedLegacy(const ParsedFile& file, std::span<const Edit> edits, Target target) {
  std::optional<ParsedFile> again;
  std::string text = file.source.text;
  for (const Edit& edit : edits) {
    // Each edit moves what follows it.
    if (text != (again ? *again : file).source.text) {
      again = ParsedFile{.source = {file.source.path, text, file.source.encoding}};
      parse(*again);
    }
    const ParsedFile& now = again ? *again : file;
    if (!now.document.complete || now.document.root.children.empty()) return Error{"it holds no effect"};
    const Result<KeyEdit> made = keyEditOf(edit, file.syntax);
    // A key that no engine knows can still be taken out.
    if (!made && edit.verb != Edit::Verb::Remove) return made.error();
    text = edit.verb == Edit::Verb::Remove
               ? legacy::textWithout(now, made ? legacy::infoOf(made->key).name : std::string_view(edit.name))
               : legacy::textWith(now, made->key, made->value.value_or(Value()), target);
  }
  return text;
}

}  // namespace

Result<std::string> editedBytes(const ParsedFile& file, std::span<const Edit> edits, Target target) {
  const StandardFloatMode floatMode;
  if (!file.document.complete || !file.document.root.isObject()) {
    const Findings errors = errorsOf(file.findings);
    if (errors.empty()) return Error{"it holds no effect"};
    if (file.syntax == Syntax::Unreadable) return Error{errors.front().message};
    const std::uint32_t line = errors.front().location.line;
    return Error{fmt::format("it must be mended first{}: {}",
                             line > 0 ? fmt::format(", at line {}", line) : "", errors.front().message)};
  }
  const Result<std::string> text = file.component             ? editedComponent(file, edits)
                                   : isLegacy(formatOf(file)) ? editedLegacy(file, edits, target)
                                                              : editedEffectJson(file, edits);
  if (!text) return text.error();
  return encodeLike(file.wholeSource(), *text);
}

}  // namespace fx::formats
