#include "formats/assignment.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/assignment.h"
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
  Assigned changed = json::assignInJson(file, assignment, named);
  if (!changed) return changed;
  if (const Status fits = raiseIfNeeded(file, *changed, named); !fits) {
    changed->document.complete = false;
    changed->findings.push_back(fileFinding(rules::kTypeInvalid, file.source.path, fits.error().message));
  }
  return changed;
}

}  // namespace fx::formats
