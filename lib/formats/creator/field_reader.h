#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "base/value.h"
#include "effect/emitter.h"

namespace fx::creator {

/// One value below a component whose links are resolved, or the lack of one. What is absent or null has the
/// default of its class. What is of the wrong type has that too, after an error.
class SavedField {
 public:
  /// The component itself. The arguments must outlive all that is read from it. `simplified` gets the path
  /// and the value of each field that is played as another value.
  SavedField(const Value& fields, Span span, Reporter& reporter, std::set<std::string>* simplified = nullptr)
      : value_(&fields), span_(span), reporter_(&reporter), simplified_(simplified) {}

  explicit operator bool() const { return value_ != nullptr && value_->kind != Value::Kind::Null; }
  const Value& operator*() const { return *value_; }

  /// As in "_shapeModule.radius" or "bursts[0]._time".
  const std::string& path() const { return path_; }
  /// Of the nearest value above, if it is absent.
  Span span() const { return span_; }

  /// A member, with or without an underscore in front.
  SavedField operator[](std::string_view name) const;
  /// A member of this very spelling.
  SavedField exactly(std::string_view name) const;
  /// None, after an error, if there are more than `most`.
  std::vector<SavedField> elements(std::size_t most) const;

  double number(double byDefault = 0) const;
  /// After an error if it is larger than `most`.
  double numberUpTo(double most, double byDefault) const;
  /// The nearest number that the model can hold, after a note if Creator would take another.
  double numberWithin(double least, double most, double byDefault = 0) const;
  bool flag(bool byDefault = false) const;
  /// The number of one of `count` choices.
  int choice(int count, int byDefault = 0) const;
  Vec3 vector(float byDefault = 0) const;

  Finding& report(const Rule& rule, std::string message, std::string help = {}) const;

 private:
  SavedField below(const Value* value, std::string path) const;
  void failType(std::string_view wanted) const;

  const Value* value_;
  std::string path_;
  Span span_;
  Reporter* reporter_;
  std::set<std::string>* simplified_;
};

/// Finite, and never -0.
float asFloat(double number);

}  // namespace fx::creator
