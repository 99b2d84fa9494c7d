#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/utf8.h"
#include "formats/legacy/extras.h"
#include "formats/legacy/plist_writer.h"

namespace fx::legacy {
namespace {

constexpr std::string_view kPlistHeader =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
    "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n"
    "<plist version=\"1.0\">\n";

std::string escapedForXml(std::string_view text) {
  std::string escaped;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = nextCodePoint(text, offset);
    const bool forbidden = (c < ' ' && c != '\r') || c == 0xFFFE || c == 0xFFFF;
    switch (c) {
      case '&':
        escaped += "&amp;";
        break;
      case '<':
        escaped += "&lt;";
        break;
      case '>':
        escaped += "&gt;";
        break;
      case '\t':
      case '\n':
        escaped += static_cast<char>(c);
        break;
      default:
        if (!forbidden && needsEscape(c, escaped)) {
          escaped += fmt::format("&#{};", static_cast<std::uint32_t>(c));
        } else {
          appendUtf8(escaped, forbidden ? kReplacementCharacter : c);
        }
    }
  }
  return escaped;
}

/// The same digits without an exponent.
std::string plainDecimal(std::string_view text) {
  if (text.find_first_of("eE") == std::string_view::npos) return std::string(text);
  std::string shortest = formatNumber(parseDouble(text).value_or(0));
  const std::size_t e = shortest.find('e');
  if (e == std::string::npos) return shortest;
  const std::int64_t exponent = parseInteger(shortest.substr(e + 1)).value_or(0);
  const std::string sign = shortest.starts_with('-') ? "-" : "";
  std::string digits = shortest.substr(sign.size(), e - sign.size());
  std::erase(digits, '.');
  if (exponent < 0) return sign + "0." + std::string(-exponent - 1, '0') + digits;
  digits.resize(std::max<std::size_t>(digits.size(), exponent + 1), '0');
  return sign + digits;
}

std::string scalarElement(const Value& value) {
  if (value.kind == Value::Kind::Boolean) return fmt::format("<{}/>", value.text);
  if (value.kind == Value::Kind::Integer && parseInteger(value.text)) {
    return fmt::format("<integer>{}</integer>", value.text);
  }
  if (value.isNumber()) return fmt::format("<real>{}</real>", plainDecimal(value.text));
  // A plist has no null; an empty text keeps the key.
  return fmt::format("<string>{}</string>", escapedForXml(value.text));
}

void printElement(const Value& value, std::size_t depth, std::string& out) {
  const std::string indent(depth, '\t');
  const Value* only = value.isObject() && value.children.size() == 1 ? value.children.data() : nullptr;
  if (only != nullptr && only->isString() && (only->key == kDataName || only->key == kDateName)) {
    out += fmt::format("{0}<{1}>{2}</{1}>\n", indent, only->key.substr(1), escapedForXml(only->text));
  } else if (value.isObject() || value.isArray()) {
    const std::string_view tag = value.isObject() ? "dict" : "array";
    out += fmt::format("{}<{}>\n", indent, tag);
    for (const Value& child : value.children) {
      if (value.isObject()) out += fmt::format("{}\t<key>{}</key>\n", indent, escapedForXml(child.key));
      printElement(child, depth + 1, out);
    }
    out += fmt::format("{}</{}>\n", indent, tag);
  } else {
    out += indent + scalarElement(value) + "\n";
  }
}

}  // namespace

std::string printPlist(const Value& root) {
  std::string out(kPlistHeader);
  printElement(root, 0, out);
  return out + "</plist>\n";
}

}  // namespace fx::legacy
