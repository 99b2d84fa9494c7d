#include "effect/json/printer.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::json {
namespace {

void appendQuoted(std::string& out, std::string_view text) {
  constexpr std::string_view kEscaped = "\"\\\n\r\t";
  constexpr std::string_view kEscapeLetters = "\"\\nrt";
  out += '"';
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t escape = kEscaped.find(text[offset]);
    const char32_t c = nextCodePoint(text, offset);
    if (escape != std::string_view::npos) {
      out += {'\\', kEscapeLetters[escape]};
    } else if (needsEscape(c, out)) {
      // JSON is read in terminals and CI logs too.
      out += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
    } else {
      appendUtf8(out, c);
    }
  }
  out += '"';
}

bool isJsonNumber(std::string_view text) {
  const auto skip = [&](std::string_view characters, std::size_t most = std::string_view::npos) {
    const std::size_t count = std::min({text.find_first_not_of(characters), text.size(), most});
    text.remove_prefix(count);
    return count > 0;
  };
  constexpr std::string_view kDigits = "0123456789";
  skip("-", 1);
  if (!skip("0", 1) && !skip(kDigits)) return false;
  if (skip(".", 1) && !skip(kDigits)) return false;
  if (skip("eE", 1)) {
    skip("+-", 1);
    if (!skip(kDigits)) return false;
  }
  return text.empty();
}

/// A plist's number may be spelt in a way that JSON forbids, or be no number at all.
void appendNumber(std::string& out, std::string_view text) {
  const std::optional<double> number = parseDouble(trimmed(text));
  if (!number) return appendQuoted(out, text);
  out += isJsonNumber(text) ? std::string(text) : formatNumber(*number);
}

void appendScalar(std::string& out, const Value& value) {
  if (value.kind == Value::Kind::Null) {
    out += "null";
  } else if (value.kind == Value::Kind::Boolean) {
    out += value.text == "true" ? "true" : "false";
  } else if (value.isNumber()) {
    appendNumber(out, value.text);
  } else {
    appendQuoted(out, value.text);
  }
}

/// Gives up once `out` is longer than `most`.
void appendInline(std::string& out, const Value& value, const Layout& layout, std::size_t most) {
  if (!value.isArray() && !value.isObject()) return appendScalar(out, value);
  out += value.isArray() ? '[' : '{';
  for (const Value& child : value.children) {
    if (out.size() > most) return;
    if (&child != value.children.data()) out += layout.afterItem;
    if (value.isObject()) {
      appendQuoted(out, child.key);
      out += layout.afterKey;
    }
    appendInline(out, child, layout, most);
  }
  out += value.isArray() ? ']' : '}';
}

/// The objects of a list get a line each, so that a diff shows which one changed.
bool holdsListOfObjects(const Value& value) {
  return std::any_of(value.children.begin(), value.children.end(), [&](const Value& child) {
    return (value.isArray() && child.isObject()) || holdsListOfObjects(child);
  });
}

void appendBrokenUp(std::string& out, const Value& value, const Layout& layout, const std::string& margin);

/// Tries a value on one line first, and breaks it up if `out` would get longer than `most`.
void appendFitted(std::string& out, const Value& value, const Layout& layout, const std::string& margin,
                  std::size_t most) {
  if (!holdsListOfObjects(value)) {
    const std::size_t start = out.size();
    appendInline(out, value, layout, most);
    if (out.size() <= most) return;
    out.resize(start);
  }
  appendBrokenUp(out, value, layout, margin);
}

void appendBrokenUp(std::string& out, const Value& value, const Layout& layout, const std::string& margin) {
  if (value.children.empty()) return appendInline(out, value, layout, std::string::npos);
  const std::string inner = margin + std::string(layout.indent);
  out += value.isArray() ? '[' : '{';
  for (const Value& child : value.children) {
    if (&child != value.children.data()) out += ',';
    out += layout.lineEnd;
    const std::size_t lineStart = out.size();
    out += inner;
    if (value.isObject()) {
      appendQuoted(out, child.key);
      out += layout.afterKey;
    }
    appendFitted(out, child, layout, inner, lineStart + layout.width);
  }
  out.append(layout.lineEnd).append(margin) += value.isArray() ? ']' : '}';
}

}  // namespace

std::string print(const Value& value) {
  std::string out;
  appendBrokenUp(out, value, {}, "");
  out += '\n';
  return out;
}

std::string printCompact(const Value& value) {
  return printWithin(value, {.afterItem = ",", .afterKey = ":", .width = std::string::npos}, "", 0);
}

std::string printWithin(const Value& value, const Layout& layout, std::string_view margin,
                        std::size_t column) {
  std::string out;
  if (layout.width == std::string::npos) {
    appendInline(out, value, layout, layout.width);
  } else {
    appendFitted(out, value, layout, std::string(margin), layout.width - std::min(column, layout.width));
  }
  return out;
}

}  // namespace fx::json
