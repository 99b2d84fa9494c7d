#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "base/names.h"
#include "base/value.h"

/// Typed reading of a parsed document. Faults become findings keyed by JSON pointer, and reading goes on:
///
///     ReadState reading{reporter};
///     ObjectReader top(Field(reading, document.root));
///     top.required("fps").read(clip.fps, {.min = 1, .max = 240});
///     top.optional("mode").read(clip.mode, kModeNames);
///     for (const Field& item : top.optional("items").elements(kMostItems)) readItem(item);
///     top.reportUnknownKeys();
///     if (reading.failed) return std::nullopt;
namespace fx::json {

/// What the fields of one document share. It must outlive them, as must the document.
struct ReadState {
  Reporter& reporter;
  /// Whether a fault has left something unread.
  bool failed = false;
  /// Whether an optional member may be null. JavaScript writes a NaN as null, so a default can hide a fault.
  bool allowsNull = true;
  /// Of the file's format, whose later versions have more keys and forms.
  int version = 0;
  std::size_t unknownKeys = 0;
  std::size_t duplicateKeys = 0;
};

/// The numbers that a field allows, besides what its type can hold. Both ends are included.
struct Bounds {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
  /// Leaves `min` itself out.
  bool aboveMin = false;
};
inline constexpr Bounds kNotNegative{.min = 0};
inline constexpr Bounds kPositive{.min = 0, .aboveMin = true};
inline constexpr Bounds kZeroToOne{.min = 0, .max = 1};

/// A value of a document, or the absence of one. Each `read` stores the value and returns true. An absent
/// field returns false and leaves `into` as it was; so does a faulty one, after an error. A number or boolean
/// in quotes is read, with a note.
class Field {
 public:
  /// The root, whose pointer is empty.
  Field(ReadState& reading, const Value& root) : reading_(&reading), value_(&root) {}

  /// Whether it is present. The two below need that.
  explicit operator bool() const { return value_ != nullptr; }
  const Value& operator*() const { return *value_; }
  const Value* operator->() const { return value_; }

  bool isArray() const { return value_ != nullptr && value_->isArray(); }
  bool isObject() const { return value_ != nullptr && value_->isObject(); }
  /// Whether it is an object with this key.
  bool has(std::string_view key) const { return value_ != nullptr && value_->find(key) != nullptr; }

  const std::string& pointer() const { return pointer_; }
  /// For messages: the pointer from its last key on, such as "life[1]".
  std::string name() const;
  ReadState& reading() const { return *reading_; }

  bool read(bool& into) const;
  bool read(std::string& into) const;
  bool read(float& into, Bounds bounds = {}) const;
  bool read(double& into, Bounds bounds = {}) const;
  /// 200.0 and 2e2 are whole numbers too.
  bool read(std::int32_t& into, Bounds bounds = {}) const;
  bool read(std::uint32_t& into, Bounds bounds = {}) const;
  /// A list of exactly that many numbers.
  bool read(std::span<float> into, Bounds bounds = {}) const;

  /// One of `names`, as its index.
  bool read(std::size_t& index, std::span<const std::string_view> names) const;
  /// The same, where another value breaks `rule`.
  bool read(std::size_t& index, std::span<const std::string_view> names, const Rule& rule) const;

  template <typename Enum, std::size_t N>
  bool read(Enum& into, const Names<Enum, N>& names) const {
    std::size_t index = 0;
    if (!read(index, names.all)) return false;
    into = static_cast<Enum>(index);
    return true;
  }

  /// Whether it is a format version from 1 to `latest`, which then is the reading's. Another fails.
  bool readVersion(std::uint32_t latest) const;

  /// A list's elements. None if it is absent, no list, or longer than `most` (`limit-exceeded`).
  std::vector<Field> elements(std::size_t most) const;
  /// The same for a list that must have `count` elements. `form` is for the message: "[x, y]".
  std::vector<Field> tuple(std::size_t count, std::string_view form) const;
  /// One of this value's children; absent for null.
  Field child(const Value* member) const;

  /// Adds a finding at this field, which must be present.
  Finding& report(const Rule& rule, std::string message, std::string help = {}) const;
  /// The same at its key.
  Finding& reportKey(const Rule& rule, std::string message, std::string help = {}) const;
  /// As `report`, and marks the reading as failed.
  Finding& fail(const Rule& rule, std::string message, std::string help = {}) const;
  /// Fails with "NAME must be `expected`, but is ...", and returns false.
  bool failType(std::string_view expected, std::string help = {}) const;

 private:
  explicit Field(ReadState& reading) : reading_(&reading), value_(nullptr) {}

  template <typename T>
  bool readNumber(T& into, Bounds bounds) const;
  void noteQuotes(std::string plain) const;

  ReadState* reading_;
  const Value* value_;
  std::string pointer_;
};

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
