#include "effect/json/object_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/rules/json.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::json {

ObjectReader::ObjectReader(Field object) : object_(std::move(object)) {
  if (!object_) return;
  if (!object_.isObject()) {
    object_.failType("an object");
    return;
  }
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
