#include "base/value.h"

#include "base/number.h"

namespace fx {

Value Value::boolean(bool value) {
  return {.kind = Kind::Boolean, .text = value ? "true" : "false"};
}

Value Value::integer(std::int64_t value) {
  return {.kind = Kind::Integer, .text = std::to_string(value)};
}

Value Value::real(float value) {
  return {.kind = Kind::Real, .text = formatNumber(value)};
}

Value Value::real(double value) {
  return {.kind = Kind::Real, .text = formatNumber(value)};
}

Value Value::string(std::string_view value) {
  return {.kind = Kind::String, .text = std::string(value)};
}

Value Value::array() {
  return {.kind = Kind::Array};
}

Value Value::object() {
  return {.kind = Kind::Object};
}

std::size_t Value::countValues() const {
  std::size_t count = 1;
  for (const Value& child : children) count += child.countValues();
  return count;
}

const Value* Value::find(std::string_view name) const {
  if (!isObject()) return nullptr;
  for (auto member = children.rbegin(); member != children.rend(); ++member) {
    if (member->key == name) return &*member;
  }
  return nullptr;
}

Value& Value::add(Value element) {
  return children.emplace_back(std::move(element));
}

Value& Value::add(std::string_view name, Value member) {
  member.key = name;
  return add(std::move(member));
}

bool Value::operator==(const Value& other) const {
  return kind == other.kind && key == other.key && text == other.text && children == other.children;
}

}  // namespace fx
