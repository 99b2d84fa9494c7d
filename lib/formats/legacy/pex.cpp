#include "formats/legacy/pex.h"

#include <fmt/core.h>

#include <unordered_map>

#include "base/number.h"
#include "formats/legacy/keys.h"
#include "formats/legacy/xml_tree.h"

namespace fx::legacy {
namespace {

using KeysOfElement = std::vector<const KeyInfo*>;

const KeysOfElement* keysOf(std::string_view element) {
  static const auto byElement = [] {
    std::unordered_map<std::string_view, KeysOfElement> map;
    for (const KeyInfo& info : allKeys()) map[info.element()].push_back(&info);
    // Editors disagree on these, and Starling takes both spellings.
    map["particleLifespan"] = {&infoOf(Key::Life)};
    map["particleLifeSpanVariance"] = {&infoOf(Key::LifeVariance)};
    map["FinishParticleSizeVariance"] = {&infoOf(Key::EndSizeVariance)};
    return map;
  }();
  const auto found = byElement.find(element);
  return found == byElement.end() ? nullptr : &found->second;
}

Value attributeValue(const XmlTree& tree, pugi::xml_attribute attribute, bool isNumber) {
  return {.kind = isNumber ? Value::Kind::Real : Value::Kind::String,
          .text = attribute.value(),
          .span = tree.spanOfValue(attribute)};
}

Value looseValue(const XmlTree& tree, pugi::xml_attribute attribute) {
  return attributeValue(tree, attribute, parseDouble(attribute.value()).has_value());
}

Value unknownElement(const XmlTree& tree, pugi::xml_node element) {
  const pugi::xml_attribute first = element.first_attribute();
  if (first.empty()) {
    return {.kind = Value::Kind::String, .text = element.child_value(), .span = tree.spanOfContent(element)};
  }
  if (first.next_attribute().empty() && std::string_view(first.name()) == "value")
    return looseValue(tree, first);
  Value object{.kind = Value::Kind::Object, .span = tree.spanOfName(element.name())};
  for (const pugi::xml_attribute attribute : element.attributes()) {
    object.add(attribute.name(), looseValue(tree, attribute));
  }
  return object;
}

void addKnownElement(const XmlTree& tree, pugi::xml_node element, const KeysOfElement& keys, Value& root) {
  const Span name = tree.spanOfName(element.name());
  if (element.first_attribute().empty() && keys[0]->type != KeyType::Text) {
    root.add(keys[0]->name, {.span = name, .keySpan = name});
  }
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const KeyInfo* match = nullptr;
    for (const KeyInfo* info : keys) match = info->pexAttribute == attribute.name() ? info : match;
    if (match == nullptr) {
      root.add(fmt::format("{}.{}", element.name(), attribute.name()), looseValue(tree, attribute)).keySpan =
          tree.spanOfName(attribute.name());
    } else {
      const bool isNumber = match->type != KeyType::Text && match->type != KeyType::Flag;
      root.add(match->name, attributeValue(tree, attribute, isNumber)).keySpan = name;
    }
  }
}

}  // namespace

Value flattenPex(const XmlTree& tree) {
  Value root{.kind = Value::Kind::Object, .key = std::string(kPexRoot)};
  root.span = tree.spanOfName(tree.root().name());
  root.children.reserve(kKeyCount);
  for (const pugi::xml_node element : tree.root()) {
    if (element.type() != pugi::node_element) continue;
    if (const KeysOfElement* keys = keysOf(element.name())) {
      addKnownElement(tree, element, *keys, root);
    } else {
      root.add(element.name(), unknownElement(tree, element)).keySpan = tree.spanOfName(element.name());
    }
  }
  return root;
}

}  // namespace fx::legacy
