#include "effect/json/field.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "base/number.h"
#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::json {
namespace {

std::string describe(const Value& value) {
  constexpr std::size_t kLongestNumber = 40;
  if (value.isArray()) return fmt::format("a list of {}", value.children.size());
  if (value.isObject()) return "an object";
  if (value.isString() || value.text.size() > kLongestNumber) return inQuotes(value.text);
  return value.kind == Value::Kind::Null ? "null" : value.text;
}

std::string describe(const Bounds& bounds) {
  std::string low = fmt::format("{} {}", bounds.aboveMin ? "above" : "at least", bounds.min);
  if (std::isinf(bounds.max)) return low;
  if (std::isinf(bounds.min)) return fmt::format("at most {}", bounds.max);
  return bounds.aboveMin ? fmt::format("{} and at most {}", low, bounds.max)
                         : fmt::format("from {} to {}", bounds.min, bounds.max);
}

/// Going through a double would round a float twice, and could miss the one that was written.
template <typename T>
std::optional<double> parseAs(std::string_view text) {
  if constexpr (std::is_same_v<T, float>) return parseFloat(text);
  return parseDouble(text);
}

}  // namespace

std::string Field::name() const {
  std::string name = "the file";
  for (const std::string_view step : split(pointer_, '/')) {
    if (parseInteger(step)) {
      name += fmt::format("[{}]", step);
    } else if (!step.empty()) {
      name = step;
    }
  }
  return name;
}

Field Field::child(const Value* member) const {
  Field field(*reading_);
  field.value_ = member;
  if (member == nullptr) return field;
  field.pointer_ = pointer_ + '/';
  if (value_->isArray()) field.pointer_ += std::to_string(member - value_->children.data());
  // A JSON pointer escapes these two characters.
  for (const char c : member->key) {
    field.pointer_ += c == '~' ? "~0" : c == '/' ? "~1" : std::string_view(&c, 1);
  }
  return field;
}

Finding& Field::report(const Rule& rule, std::string message, std::string help) const {
  return reading_->reporter.add(rule, value_->span, pointer_, std::move(message), std::move(help));
}

Finding& Field::reportKey(const Rule& rule, std::string message, std::string help) const {
  return reading_->reporter.add(rule, value_->keySpan, pointer_, std::move(message), std::move(help));
}

Finding& Field::fail(const Rule& rule, std::string message, std::string help) const {
  reading_->failed = true;
  return report(rule, std::move(message), std::move(help));
}

bool Field::failType(std::string_view expected, std::string help) const {
  fail(rules::kTypeInvalid, fmt::format("{} must be {}, but is {}", name(), expected, describe(*value_)),
       std::move(help));
  return false;
}

void Field::noteQuotes(std::string plain) const {
  Finding& finding =
      report(rules::kTypeLoose, fmt::format("{} is in quotes, and is read as {}", name(), plain),
             "remove the quotes");
  finding.fix = Fix{value_->span, std::move(plain), true};
}

template <typename T>
bool Field::readNumber(T& into, Bounds bounds) const {
  constexpr bool kWhole = std::is_integral_v<T>;
  if (value_ == nullptr) return false;
  if (!value_->isNumber() && !value_->isString()) return failType(kWhole ? "a whole number" : "a number");
  const std::optional<double> number = parseAs<T>(trimmed(value_->text));
  if (!number && value_->isString()) {
    fail(rules::kNumberInvalid, fmt::format("{} is {}, which is not a number", name(), describe(*value_)),
         "write a plain decimal with a point and without quotes, such as 1.5");
    return false;
  }
  if (!number) {
    fail(rules::kOutOfRange, fmt::format("{} is {}, which is too large", name(), describe(*value_)));
    return false;
  }
  if constexpr (kWhole) {
    if (*number != std::floor(*number)) return failType("a whole number");
    bounds.min = std::max<double>(bounds.min, std::numeric_limits<T>::min());
    bounds.max = std::min<double>(bounds.max, std::numeric_limits<T>::max());
  }
  // A bound such as 0.1 must admit the float that "0.1" is read as.
  const auto rounded = [](double bound) {
    return std::is_same_v<T, float> ? static_cast<float>(bound) : bound;
  };
  if (*number < rounded(bounds.min) || *number > rounded(bounds.max) ||
      (bounds.aboveMin && *number == rounded(bounds.min))) {
    fail(rules::kOutOfRange,
         fmt::format("{} is {}, but must be {}", name(), describe(*value_), describe(bounds)));
    return false;
  }
  into = *number == 0 ? T{0} : static_cast<T>(*number);  // Never -0, which the writer cannot tell from 0.
  if (value_->isString()) noteQuotes(fmt::format("{}", into));
  return true;
}

bool Field::read(float& into, Bounds bounds) const {
  return readNumber(into, bounds);
}

bool Field::read(double& into, Bounds bounds) const {
  return readNumber(into, bounds);
}

bool Field::read(std::int32_t& into, Bounds bounds) const {
  return readNumber(into, bounds);
}

bool Field::read(std::uint32_t& into, Bounds bounds) const {
  return readNumber(into, bounds);
}

bool Field::read(bool& into) const {
  if (value_ == nullptr) return false;
  const std::string word = lowerCase(trimmed(value_->text));
  if (word != "true" && word != "false") return failType("true or false");
  if (value_->isString()) noteQuotes(word);
  into = word == "true";
  return true;
}

bool Field::read(std::string& into) const {
  if (value_ == nullptr) return false;
  if (!value_->isString()) return failType("text in quotes");
  into = value_->text;
  return true;
}

bool Field::read(std::span<float> into, Bounds bounds) const {
  const std::vector<Field> numbers = tuple(into.size(), "a list of " + counted(into.size(), "number"));
  std::vector<float> values(into.size());
  std::size_t good = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) good += numbers[i].read(values[i], bounds) ? 1 : 0;
  if (good < into.size()) return false;
  std::copy(values.begin(), values.end(), into.begin());
  return true;
}

bool Field::read(std::size_t& index, std::span<const std::string_view> names) const {
  return read(index, names, rules::kTypeInvalid);
}

bool Field::read(std::size_t& index, std::span<const std::string_view> names, const Rule& rule) const {
  if (value_ == nullptr) return false;
  const auto found = std::find(names.begin(), names.end(), value_->text);
  if (value_->isString() && found != names.end()) {
    index = static_cast<std::size_t>(found - names.begin());
    return true;
  }
  Finding& finding =
      fail(rule, fmt::format("{} must be {}, but is {}", name(), listed(names), describe(*value_)));
  if (const auto meant = suggestSpelling(trimmed(value_->text), names)) {
    finding.help = fmt::format("did you mean \"{}\"?", *meant);
    finding.fix = Fix{value_->span, inQuotes(*meant)};
  }
  return false;
}

bool Field::readVersion(std::uint32_t latest) const {
  std::uint32_t version = 0;
  if (!read(version)) return false;
  if (version >= 1 && version <= latest) {
    reading_->version = static_cast<int>(version);
    return true;
  }
  fail(rules::kVersionUnsupported, fmt::format("this fxgate reads {} {}, not {}",
                                               latest > 1 ? "versions up to" : "version", latest, version));
  return false;
}

std::vector<Field> Field::elements(std::size_t most) const {
  std::vector<Field> fields;
  if (value_ == nullptr) return fields;
  if (!value_->isArray()) {
    failType("a list");
  } else if (value_->children.size() > most) {
    fail(rules::kLimitExceeded,
         fmt::format("{} has {} entries, more than the limit of {}", name(), value_->children.size(), most));
  } else {
    for (const Value& element : value_->children) fields.push_back(child(&element));
  }
  return fields;
}

std::vector<Field> Field::tuple(std::size_t count, std::string_view form) const {
  if (value_ == nullptr || (value_->isArray() && value_->children.size() == count)) return elements(count);
  failType(form);
  return {};
}

ObjectReader::ObjectReader(Field object) : object_(std::move(object)) {
  if (!object_) return;
  if (!object_.isObject()) {
    object_.failType("an object");
    return;
  }
  // Sorting finds duplicates without comparing every pair, however many keys a file has. It is stable, so the
  // last of equal keys is the one that counts.
  std::vector<const Value*> byKey;
  for (const Value& member : object_->children) byKey.push_back(&member);
  std::stable_sort(byKey.begin(), byKey.end(),
                   [](const Value* a, const Value* b) { return a->key < b->key; });
  for (std::size_t i = 0; i < byKey.size(); ++i) {
    const Value& member = *byKey[i];
    if (i + 1 == byKey.size() || byKey[i + 1]->key != member.key) {
      members_.push_back(&member);
      continue;
    }
    if (++object_.reading().duplicateKeys > Reporter::kMostPerRule) continue;
    Finding& finding = object_.child(&member).reportKey(
        rules::kKeyDuplicate,
        fmt::format("{} is set again further on, so this value is ignored", inQuotes(member.key)),
        "remove one of the two");
    const std::uint32_t nextKey = (&member + 1)->keySpan.offset;
    finding.fix = Fix{{member.keySpan.offset, nextKey - member.keySpan.offset}, "", true};
  }
  // The members lie in one array, so the order of their addresses is that of the file.
  std::sort(members_.begin(), members_.end());
}

Field ObjectReader::optional(std::string_view key) {
  knownKeys_.push_back(key);
  Field member = object_.child(object_ ? object_->find(key) : nullptr);
  if (!member || member->kind != Value::Kind::Null || !object_.reading().allowsNull) return member;
  member.report(rules::kTypeLoose, fmt::format("{} is null, and is read as left out", key), "remove the key");
  return object_.child(nullptr);
}

Field ObjectReader::required(std::string_view key) {
  Field member = expected(key);
  object_.reading().failed |= object_.isObject() && !member;
  return member;
}

Field ObjectReader::expected(std::string_view key) {
  knownKeys_.push_back(key);
  if (object_.isObject() && !object_.has(key)) {
    Finding& finding =
        object_.report(rules::kKeyMissing, fmt::format("{} has no \"{}\"", object_.name(), key));
    finding.key += fmt::format("/{}", key);
  }
  return object_.child(object_ ? object_->find(key) : nullptr);
}

std::vector<Field> ObjectReader::members() const {
  std::vector<Field> fields;
  fields.reserve(members_.size());
  for (const Value* member : members_) fields.push_back(object_.child(member));
  return fields;
}

std::vector<Field> ObjectReader::unknownMembers() const {
  std::vector<Field> fields;
  for (const Value* member : members_) {
    if (std::find(knownKeys_.begin(), knownKeys_.end(), member->key) == knownKeys_.end()) {
      fields.push_back(object_.child(member));
    }
  }
  return fields;
}

void ObjectReader::reportUnknown(const Field& member) const {
  // Looking for a spelling is slow, and the reporter would drop most of these findings anyway.
  if (++object_.reading().unknownKeys > 10 * Reporter::kMostPerRule) return;
  const std::string key = inQuotes(member->key);
  const std::optional<std::string_view> meant = suggestSpelling(trimmed(member->key), knownKeys_);
  if (!meant) {
    member.reportKey(rules::kKeyUnknown,
                     fmt::format("{} is not a key of {}, and is ignored", key, object_.name()));
    return;
  }
  Finding& finding =
      member.reportKey(rules::kKeyMisspelt, fmt::format("{} is not a known key, and is ignored", key),
                       fmt::format("did you mean \"{}\"?", *meant));
  const auto isMeant = [&](const Value* other) { return other->key == *meant; };
  if (std::none_of(members_.begin(), members_.end(), isMeant))
    finding.fix = Fix{member->keySpan, inQuotes(*meant)};
}

void ObjectReader::reportUnknownKeys() const {
  for (const Field& member : unknownMembers()) reportUnknown(member);
}

}  // namespace fx::json
