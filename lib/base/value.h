#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

/// The one tree that JSON, plists and pex files are parsed into, and that JSON is printed from. A value owns
/// its text and children. Only its spans refer to the `SourceText`.
namespace fx {

/// A node of a JSON, plist or pex document, with its place in the source. Scalars stay text, because each
/// format and engine has its own way to read a number.
struct Value {
  enum class Kind : std::uint8_t { Null, Boolean, Integer, Real, String, Data, Date, Array, Object };

  Kind kind = Kind::Null;
  /// Its name, when the parent is an object.
  std::string key;
  /// A scalar's content with escapes resolved: "true" or "false", a number as written, `Data` as base64.
  std::string text;
  /// Elements or members in file order, duplicate keys included.
  std::vector<Value> children;
  /// The bytes that an edit of the value replaces: a JSON token, or the text inside an XML tag or attribute.
  Span span;
  Span keySpan;

  static Value boolean(bool value);
  static Value integer(std::int64_t value);
  /// Numbers take their shortest exact form. They must be finite.
  static Value real(float value);
  static Value real(double value);
  static Value string(std::string_view value);
  static Value array();
  static Value object();

  /// This one and all below it.
  std::size_t countValues() const;

  bool isNumber() const { return kind == Kind::Integer || kind == Kind::Real; }
  bool isString() const { return kind == Kind::String; }
  bool isArray() const { return kind == Kind::Array; }
  bool isObject() const { return kind == Kind::Object; }

  /// The last member called `name`, as engines keep the later of two. Null if absent, or if this is no
  /// object.
  const Value* find(std::string_view name) const;

  /// Appends an element or a member, and returns it. The reference lasts until the next addition.
  Value& add(Value element);
  Value& add(std::string_view name, Value member);

  /// Compares content and ignores positions.
  bool operator==(const Value& other) const;
};

/// What a parser made of a file.
struct Document {
  /// After an error, the values before it, so that a broken file can still be classified.
  Value root;
  /// False after an error that cut the document short.
  bool complete = false;
};

}  // namespace fx
