#include "formats/origin.h"

#include <fmt/core.h>

#include <vector>

#include "effect/parameters.h"
#include "formats/legacy/keys.h"

namespace fx::formats {
namespace {

/// Empty if a legacy file has no key for the parameter, or for that part of it.
std::string_view legacyKeyOf(ParameterId parameter, std::string_view part) {
  std::vector<std::string_view> names;
  for (const legacy::KeyInfo& info : legacy::allKeys()) {
    if (info.parameter == parameter) names.push_back(info.name);
  }
  if (parameter == ParameterId::None || names.empty()) return {};
  // The keys of a start come first, and then as many for the end.
  if (part == "end") return names[names.size() / 2];
  return part.empty() || part == "start" ? names.front() : "";
}

Origin originInLegacy(const Value& root, std::string_view key) {
  const Value* value = root.find(key);
  return {value != nullptr ? value->span : Span{}, std::string(key)};
}

Origin originInJson(const Value& root, std::size_t index, std::string_view key) {
  Origin origin{.key = fmt::format("/emitters/{}{}{}", index, key.empty() ? "" : "/", key)};
  const Value* emitters = root.find("emitters");
  if (emitters == nullptr || index >= emitters->children.size()) return origin;
  const Value& emitter = emitters->children[index];
  const Value* value = emitter.find(key);
  origin.span = value != nullptr ? value->span : emitter.span;
  return origin;
}

}  // namespace

Origin originOf(const EffectFile& file, std::size_t emitter, ParameterId parameter) {
  return originOfChange(file, emitter, keyOf(parameter));
}

Origin originOfChange(const EffectFile& file, std::size_t emitter, std::string_view name) {
  name = name.substr(0, name.find('['));
  const std::size_t dot = name.find('.');
  const std::string_view key = name.substr(0, dot);
  if (!isLegacy(file.format)) return originInJson(file.root(), emitter, key);
  const std::string_view part = dot == std::string_view::npos ? "" : name.substr(dot + 1);
  return originInLegacy(file.root(), legacyKeyOf(findParameter(key), part));
}

}  // namespace fx::formats
