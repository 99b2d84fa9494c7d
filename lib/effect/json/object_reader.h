#pragma once

#include <string_view>
#include <vector>

#include "effect/json/field.h"

namespace fx::json {

/// Reads an object's members by name, and knows afterwards which keys nobody asked for. Of two members with
/// one key the later counts. The keys that are passed in must outlive it.
class ObjectReader {
 public:
  /// Reports a field that is no object, and duplicate keys. With no object to read, every member is absent
  /// and none is missed.
  explicit ObjectReader(Field object);

  /// Whether there is an object to read.
  explicit operator bool() const { return object_.isObject(); }
  const Field& field() const { return object_; }

  /// Where the reading allows it, a null counts as absent, with a note.
  Field optional(std::string_view key);
  /// Absent after a `key-missing` error.
  Field required(std::string_view key);
  /// The same error, for a key whose default can stand in: the reading does not fail.
  Field expected(std::string_view key);

  /// The members that count, in file order. For an object whose keys are the user's own names.
  std::vector<Field> members() const;
  /// Those of them that have not been asked for.
  std::vector<Field> unknownMembers() const;

  /// Reports one of them as `key-misspelt`, with a fix, or as `key-unknown`.
  void reportUnknown(const Field& member) const;
  /// Does so for all. Call it after the last `optional` and `required`.
  void reportUnknownKeys() const;

 private:
  Field object_;
  /// Without those that a later duplicate hides.
  std::vector<const Value*> members_;
  std::vector<std::string_view> knownKeys_;
};

}  // namespace fx::json
