#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/finding.h"
#include "base/value.h"

/// A prefab or scene of Cocos Creator is one JSON list of objects, which point at each other by their places
/// in it. Few of them matter to us, so each is parsed only when it is asked for.
namespace fx::creator {

inline constexpr std::size_t kMostGraphBytes = std::size_t{128} << 20;

/// After its first fault it answers as if objects were empty, so a caller need only look at `faults` in the
/// end. References to its values last as long as it does.
class Graph {
 public:
  explicit Graph(std::shared_ptr<const SourceText> source);

  const SourceText& source() const { return *source_; }
  std::size_t size() const { return objects_.size(); }

  /// Its `__type__`.
  const std::string& typeOf(std::size_t index) const { return objects_[index].type; }
  const Value& object(std::size_t index);

  /// Where a `{"__id__": N}` leads. Empty for any other value, and for null.
  std::optional<std::size_t> indexOf(const Value* link);

  /// The object that `value` leads to, or else `value` itself. A null value for null.
  const Value& follow(const Value* value);

  /// The object that holds a place in the text.
  std::size_t indexAt(std::size_t offset) const;

  /// For each link to an object, the object that has it. It searches the text, and parses none.
  std::vector<std::size_t> holdersOf(std::size_t index) const;

  void fail(const Rule& rule, Span span, std::string message, std::string help = {});
  const Findings& faults() const { return faults_; }

  struct Entry {
    std::uint32_t offset = 0;
    std::string type;
  };

 private:
  void explainSyntax(std::size_t stopped);

  std::shared_ptr<const SourceText> source_;
  std::vector<Entry> objects_;
  std::unordered_map<std::size_t, Value> parsed_;
  std::size_t values_ = 0;
  Findings faults_;
};

/// The text of a member; empty without one.
std::string_view textAt(const Value& object, std::string_view key);

/// The elements of a member that is a list.
std::span<const Value> listAt(const Value& object, std::string_view key);

/// A copy of which every part stands at `span`.
Value movedTo(Value value, Span span);

/// The text in quotes that follows each `mark` in JSON, without parsing it: "b" for the mark `"a"` in `"a":
/// ["b"]`. Up to `skipped` texts, such as a key, are passed over first.
std::vector<std::string_view> textsAfter(std::string_view json, std::string_view mark,
                                         std::size_t skipped = 0);

/// `find`, at the speed of memory.
bool mentions(std::string_view text, std::string_view word);

}  // namespace fx::creator
