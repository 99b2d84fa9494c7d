#pragma once

#include <stdexcept>
#include <string>

#include "base/text.h"
#include "effect/json/parser.h"

namespace fx::test {

/// Throws unless `text` is sound JSON.
inline Value parseJson(std::string text) {
  const SourceText source{.text = std::move(text)};
  Findings faults;
  Reporter reporter(source, faults);
  Document document = json::parse(reporter);
  if (!faults.empty()) throw std::runtime_error(faults.front().message + " in:\n" + source.text);
  return std::move(document.root);
}

/// The text of the scalar at a path such as "findings/0/rule". Throws if there is none.
inline std::string textAt(const Value& root, std::string_view path) {
  const Value* value = &root;
  for (const std::string_view step : split(path, '/')) {
    value = value->isArray() ? &value->children.at(std::stoul(std::string(step))) : value->find(step);
    if (value == nullptr) throw std::runtime_error("the JSON lacks " + std::string(path));
  }
  return value->text;
}

}  // namespace fx::test
