#pragma once

#include <initializer_list>
#include <string_view>
#include <utility>

#include "base/value.h"

/// Small documents in one expression.
namespace fx::json {

inline Value objectOf(std::initializer_list<std::pair<std::string_view, Value>> members) {
  Value object = Value::object();
  for (const auto& [name, member] : members) object.add(name, member);
  return object;
}

/// `valueOf(item)` for each of `items`.
template <typename Items, typename ValueOf>
Value listOf(const Items& items, const ValueOf& valueOf) {
  Value list = Value::array();
  for (const auto& item : items) list.add(valueOf(item));
  return list;
}

}  // namespace fx::json
