#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "effect/json/building.h"
#include "gate/live.h"

/// The JSON that the page and the tool exchange. web/protocol.ts is the other side.
namespace fx::editor {

/// Ends a call with words that the page shows.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename T>
T orRefuse(Result<T> result) {
  if (!result) throw Refusal(result.error().message);
  return *std::move(result);
}

/// The first finding, with its help.
[[noreturn]] void refuse(const Findings& findings);

/// Reads a document of the page, or one that was stored for it. What is absent reads as empty or 0.
class Message {
 public:
  /// It refers to `value`.
  explicit Message(const Value& value) : value_(&value) {}

  /// Refuses text that is no JSON.
  static Value parse(const std::string& path, std::string text);

  Message operator[](std::string_view name) const;
  const Value& value() const { return *value_; }
  bool isPresent() const { return value_->kind != Value::Kind::Null; }
  const std::string& text() const { return value_->text; }
  bool flag() const { return value_->text == "true"; }
  /// These two refuse what is far out of range.
  float number() const;
  std::uint32_t count() const;
  Vec3 vector() const;
  std::vector<Message> entries() const;

 private:
  const Value* value_;
};

std::vector<Edit> editsOf(const Message& list);
std::vector<gate::Gesture> gesturesOf(const Message& list);

Value toJson(const std::vector<Edit>& edits);
Value toJson(const Finding& finding);
Value toJson(const gate::Panel& panel);
Value toJson(const gate::Survey& survey);
Value toJson(const gate::StageFacts& facts);
/// Without its quads.
Value toJson(const gate::Shot& shot);

Value textsOf(const auto& texts) {
  return json::listOf(texts, Value::string);
}

inline Value toJson(const Findings& findings) {
  return json::listOf(findings, [](const Finding& finding) { return toJson(finding); });
}

}  // namespace fx::editor
