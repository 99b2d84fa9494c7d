#include "formats/creator/material.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/number.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/parser.h"

namespace fx::creator {
namespace {

/// As many as a shader may have.
constexpr std::size_t kMostMaterialPasses = 64;

class MaterialReader {
 public:
  explicit MaterialReader(Reporter& reporter) : reporter_(reporter) {}

  Material read(const Value& root) && {
    material_.effectSpan = {root.span.offset, 1};
    if (const Value* effect = root.find("_effectAsset")) {
      material_.effect = uuidOf(*effect);
      material_.effectSpan = material_.effect.empty() ? effect->keySpan : effect->find("__uuid__")->span;
    }
    for (const std::string_view key : {"_techIdx", "_techniqueIndex"}) {
      if (const Value* index = root.find(key); isSet(index)) readTechnique(*index);
    }
    if (const Value* byPass = root.find("_techniqueData"); isSet(byPass) && isMap(*byPass, byPass->key)) {
      for (const Value& pass : byPass->children) readNumberedPass(pass);
      if (!byPass->children.empty()) return std::move(material_);
    }
    readLists(root.find("_defines"), &MaterialPass::switches);
    readLists(root.find("_props"), &MaterialPass::values);
    readLists(root.find("_states"), &MaterialPass::states);
    return std::move(material_);
  }

 private:
  static bool isSet(const Value* value) { return value != nullptr && value->kind != Value::Kind::Null; }

  bool isMap(const Value& value, std::string_view name) {
    if (value.isObject()) return true;
    reporter_.add(rules::kTypeInvalid, value.span, name, fmt::format("{} must hold names with values", name));
    return false;
  }

  /// Creator 3's inspector saves it in quotes.
  void readTechnique(const Value& index) {
    const double number = parseDouble(index.text).value_or(-1);
    material_.techniqueSpan = index.span;
    if (number >= 0 && number <= 1e9 && number == static_cast<double>(static_cast<std::size_t>(number))) {
      material_.technique = static_cast<std::size_t>(number);
    } else {
      reporter_.add(rules::kTypeInvalid, index.span, index.key,
                    fmt::format("{} must be the number of a technique, from 0", index.key));
    }
  }

  void store(std::size_t pass, Value MaterialPass::*member, const Value* map, std::string_view name) {
    if (!isSet(map) || !isMap(*map, name)) return;
    if (pass >= kMostMaterialPasses) {
      reporter_.add(rules::kLimitExceeded, map->span, name,
                    fmt::format("the material has over {} passes", kMostMaterialPasses));
      return;
    }
    material_.passes.resize(std::max(material_.passes.size(), pass + 1));
    material_.passes[pass].*member = *map;
  }

  void readNumberedPass(const Value& pass) {
    if (parseInteger(pass.key).value_or(-1) < 0) {
      reporter_.add(rules::kTypeInvalid, pass.keySpan, pass.key,
                    fmt::format("{} is not the number of a pass", inQuotes(pass.key)));
    } else if (isSet(&pass) && isMap(pass, "a pass")) {
      store(parseIndex(pass.key), &MaterialPass::switches, pass.find("defines"), "defines");
      store(parseIndex(pass.key), &MaterialPass::values, pass.find("props"), "props");
    }
  }

  void readLists(const Value* list, Value MaterialPass::*member) {
    if (!isSet(list)) return;
    if (!list->isArray()) {
      material_.sharedByPasses = material_.sharedByPasses || !list->children.empty();
      return store(0, member, list, list->key);
    }
    for (std::size_t i = 0; i < std::min(list->children.size(), kMostMaterialPasses + 1); ++i)
      store(i, member, &list->children[i], list->key);
  }

  Reporter& reporter_;
  Material material_;
};

struct ValueType {
  std::string_view name;
  std::string_view members;
  /// What the last member has when it is left out. The others have 0.
  float last = 0;
  float unit = 1;
};

constexpr auto kValueTypes = std::to_array<ValueType>({
    {"cc.Color", "r g b a", 255, 255},
    {"cc.Vec2", "x y"},
    {"cc.Vec3", "x y z"},
    {"cc.Vec4", "x y z w"},
    {"cc.Quat", "x y z w", 1},
    {"cc.Size", "width height"},
    {"cc.Rect", "x y width height"},
    {"cc.Mat3", "m00 m01 m02 m03 m04 m05 m06 m07 m08"},
    {"cc.Mat4", "m00 m01 m02 m03 m04 m05 m06 m07 m08 m09 m10 m11 m12 m13 m14 m15"},
});

std::optional<float> scalarOf(const Value& value) {
  if (value.kind == Value::Kind::Boolean) return value.text == "true" ? 1.0F : 0.0F;
  return parseFloat(value.text);
}

bool addUniformNumbers(const Value& value, std::vector<float>& numbers) {
  if (value.isArray()) {
    return std::ranges::all_of(value.children,
                               [&](const Value& element) { return addUniformNumbers(element, numbers); });
  }
  const Value* name = value.find("__type__");
  if (name == nullptr) {
    const std::optional<float> number = scalarOf(value);
    numbers.push_back(number.value_or(0));
    return number.has_value();
  }
  const auto type = std::ranges::find(kValueTypes, name->text, &ValueType::name);
  if (type == kValueTypes.end()) return false;
  const std::vector<std::string_view> keys = split(type->members, ' ');
  for (const std::string_view key : keys) {
    const Value* member = value.find(key);
    const float usual = key == keys.back() ? type->last : 0;
    const std::optional<float> number = member != nullptr ? scalarOf(*member) : usual;
    if (!number) return false;
    numbers.push_back(*number / type->unit);
  }
  return true;
}

}  // namespace

const MaterialPass& Material::pass(std::size_t index) const {
  static const MaterialPass kNothing;
  if (sharedByPasses) index = 0;
  return index < passes.size() ? passes[index] : kNothing;
}

Material readMaterial(Reporter& reporter) {
  if (const std::size_t size = reporter.source().text.size(); size > kMostMaterialBytes) {
    reporter.add(rules::kLimitExceeded, {}, "",
                 fmt::format("the material has {} bytes; the limit is {}", size, kMostMaterialBytes));
    return {};
  }
  const Document document = json::parse(reporter);
  // Creator saves a list if anything in the asset is an object of its own. The asset comes first.
  const Value& root =
      document.root.isArray() && !document.root.children.empty() ? document.root.children[0] : document.root;
  if (const Value* type = root.find("__type__");
      document.complete && (type == nullptr || type->text != "cc.Material")) {
    reporter.add(rules::kTypeInvalid, type != nullptr ? type->span : Span(), "__type__",
                 "the file holds no cc.Material, so Creator cannot load it as a material",
                 "restore it from version control");
  }
  return MaterialReader(reporter).read(root);
}

std::string_view uuidOf(const Value& value) {
  const Value* id = value.find("__uuid__");
  return id != nullptr && id->isString() ? std::string_view(id->text) : std::string_view();
}

std::optional<std::vector<float>> uniformNumbers(const Value& value) {
  std::vector<float> numbers;
  if (!addUniformNumbers(value, numbers)) return std::nullopt;
  return numbers;
}

}  // namespace fx::creator
