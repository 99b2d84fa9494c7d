#include "formats/origin.h"

#include <fmt/core.h>

#include "formats/legacy/effect_reader.h"

namespace fx::formats {

Origin originOf(const EffectFile& file, std::size_t emitter, std::string_view field) {
  const Value* parent = &file.document.root;
  Origin origin;
  if (isLegacy(file.format)) {
    field = legacy::keyOfField(field);
    origin.key = field;
  } else {
    origin.key = fmt::format("/emitters/{}{}{}", emitter, field.empty() ? "" : "/", field);
    const Value* emitters = parent->find("emitters");
    if (emitters == nullptr || emitter >= emitters->children.size()) return origin;
    parent = &emitters->children[emitter];
    origin.span = parent->span;
  }
  if (const Value* value = parent->find(field)) origin.span = value->span;
  return origin;
}

}  // namespace fx::formats
