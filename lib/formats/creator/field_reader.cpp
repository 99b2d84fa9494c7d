#include "formats/creator/field_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/number.h"
#include "base/rules/component.h"
#include "base/rules/reading.h"
#include "base/utf8.h"
#include "effect/json/printer.h"
#include "formats/creator/field_paths.h"
#include "formats/creator/hierarchy.h"

namespace fx::creator {

SavedField SavedField::below(const Value* value, std::string path) const {
  SavedField field = *this;
  field.value_ = value;
  field.path_ = std::move(path);
  if (value == nullptr) return field;
  // An object takes many lines, so its type stands for it.
  const Value* type = value->find("__type__");
  const Span span = type != nullptr ? type->span : value->span;
  if (span.length > 0) field.span_ = span;
  return field;
}

SavedField SavedField::exactly(std::string_view name) const {
  return below(*this ? value_->find(name) : nullptr,
               fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", name));
}

SavedField SavedField::operator[](std::string_view name) const {
  if (*this && !value_->isObject()) failType("an object");
  const Value* member = *this ? fieldOf(*value_, bareField(name)) : nullptr;
  return exactly(member != nullptr ? member->key : name);
}

std::vector<SavedField> SavedField::elements(std::size_t most) const {
  std::vector<SavedField> all;
  if (!*this) return all;
  if (!value_->isArray()) {
    failType("a list");
  } else if (value_->children.size() > most) {
    report(rules::kLimitExceeded,
           fmt::format("{} has {} entries, more than the limit of {}", path_, value_->children.size(), most));
  } else {
    for (const Value& element : value_->children)
      all.push_back(below(&element, fmt::format("{}[{}]", path_, all.size())));
  }
  return all;
}

double SavedField::number(double byDefault) const {
  constexpr double kLargest = 1e12;
  if (!*this) return byDefault;
  const std::optional<double> number = parseDouble(value_->text);
  if (number && std::abs(*number) <= kLargest) return *number;
  if (number) {
    report(rules::kOutOfRange, fmt::format("{} is {}, which is too large to play", path_, *number));
  } else {
    failType("a number");
  }
  return byDefault;
}

double SavedField::numberUpTo(double most, double byDefault) const {
  const double value = number(byDefault);
  if (value <= most) return value;
  report(rules::kLimitExceeded, fmt::format("{} is {}, more than the limit of {}", path_, value, most));
  return byDefault;
}

double SavedField::numberWithin(double least, double most, double byDefault) const {
  const double value = number(byDefault);
  const double held = std::clamp(value, least, most);
  if (held == value) return value;
  report(rules::kComponentStandIn, fmt::format("{} is {:g}, which fxgate plays as {:g}", path_, value, held));
  if (simplified_ != nullptr) simplified_->insert(fmt::format("{}={}", path_, formatNumber(value)));
  return held;
}

bool SavedField::flag(bool byDefault) const {
  if (!*this) return byDefault;
  if (value_->isNumber()) return number() != 0;
  if (value_->kind != Value::Kind::Boolean) failType("true or false");
  return value_->text == "true";
}

int SavedField::choice(int count, int byDefault) const {
  const double value = number(byDefault);
  if (value >= 0 && value < count && value == std::floor(value)) return static_cast<int>(value);
  report(rules::kOutOfRange, fmt::format("{} is {}, but Creator knows only 0 to {}", path_, value, count - 1),
         "choose it again in Creator");
  return byDefault;
}

Vec3 SavedField::vector(float byDefault) const {
  if (!*this) return {byDefault, byDefault, byDefault};
  return {asFloat((*this)["x"].number()), asFloat((*this)["y"].number()), asFloat((*this)["z"].number())};
}

Finding& SavedField::report(const Rule& rule, std::string message, std::string help) const {
  return reporter_->add(rule, span_, path_, std::move(message), std::move(help));
}

void SavedField::failType(std::string_view wanted) const {
  report(rules::kTypeInvalid,
         fmt::format("{} must be {}, but is {}", path_, wanted, cutAfter(json::printCompact(*value_), 40)));
}

float asFloat(double number) {
  constexpr double kLargest = 1e30;
  return static_cast<float>(std::clamp(number, -kLargest, kLargest)) + 0.0F;
}

}  // namespace fx::creator
