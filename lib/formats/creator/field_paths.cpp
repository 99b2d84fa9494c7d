#include "formats/creator/field_paths.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/limits.h"
#include "base/number.h"

namespace fx::creator {
namespace {

struct RenamedField {
  std::string_view live;
  std::string_view saved;
};

constexpr auto kRenamedFields = std::to_array<RenamedField>({{"startSizeX", "startSize"},
                                                             {"startRotationZ", "startRotation"},
                                                             {"_shapeType", "shapeType"},
                                                             {"_numTilesX", "numTilesX"},
                                                             {"_numTilesY", "numTilesY"}});

}  // namespace

std::string_view savedNameOf(std::string_view name) {
  const auto renamed = std::ranges::find(kRenamedFields, name, &RenamedField::live);
  return renamed != kRenamedFields.end() ? renamed->saved : name;
}

std::string_view liveNameOf(std::string_view saved) {
  const auto renamed = std::ranges::find(kRenamedFields, saved, &RenamedField::saved);
  return renamed != kRenamedFields.end() ? renamed->live : saved;
}

void putValue(Value& owner, std::span<const std::string> path, Value value) {
  if (path.empty()) {
    if (value.span.length == 0) value.span = owner.span;
    value.key = std::move(owner.key);
    owner = std::move(value);
    return;
  }
  if (owner.isArray()) {
    const bool isLength = path.front() == "length";
    const std::size_t index = parseIndex(isLength ? value.text : path.front());
    if (index > limits::kBursts) return;
    owner.children.resize(isLength ? index : std::max(owner.children.size(), index + 1));
    if (!isLength) putValue(owner.children[index], path.subspan(1), std::move(value));
    return;
  }
  if (!owner.isObject()) return;
  const std::string_view bare = bareField(path.front());
  if (fieldOf(owner, bare) == nullptr)
    owner.add(path.front(), bare == "materials" ? Value::array() : Value::object());
  // Some fields are saved in both spellings.
  for (Value& member : owner.children) {
    if (bareField(member.key) == bare) putValue(member, path.subspan(1), value);
  }
}

const Value* fieldOf(const Value& object, std::string_view bare) {
  const Value* saved = object.find('_' + std::string(bare));
  return saved != nullptr ? saved : object.find(bare);
}

}  // namespace fx::creator
