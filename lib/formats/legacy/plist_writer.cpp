#include "formats/legacy/plist_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/number.h"
#include "base/utf8.h"
#include "formats/legacy/key_values.h"

namespace fx::legacy {
namespace {

std::optional<double> numberIn(const Value& extra) {
  if (extra.kind == Value::Kind::Boolean) return extra.text == "true" ? 1 : 0;
  const std::optional<double> number = extra.isNumber() ? parseDouble(extra.text) : std::nullopt;
  return number && fitsFloat(*number) ? number : std::nullopt;
}

/// The fewest digits that an engine reads as this float. It rounds twice, to a double and then to a float,
/// which for a few floats needs more digits.
Value digitsOf(float number) {
  Value shortest = Value::real(number);
  return static_cast<float>(parseNumberPrefix(shortest.text).value) == number ? shortest
                                                                              : Value::real(double{number});
}

/// Creator makes a colour's byte straight from its digits, so those of a whole level must not lie below it.
Value colorDigitsOf(float number, Target target) {
  Value shortest = digitsOf(number);
  const double level = std::floor(number * 255.0);
  const bool slips = traitsOf(target).creatorRules && level <= 255 &&
                     colorLevelOf(parseNumberPrefix(shortest.text).value, target) < level;
  return slips ? Value::real(double{number}) : shortest;
}

/// What the target makes of `values` once they are text. For a colour that Creator rounds, 0.3 is a tie,
/// while the float nearest to it is not.
Emitter readFromDigits(KeyValues values, Target target) {
  for (const KeyInfo& info : allKeys()) {
    if (std::optional<double>& number = values[info.key]; number && isColor(info.key))
      number = parseNumberPrefix(colorDigitsOf(static_cast<float>(*number), target).text).value;
  }
  return toEmitter(values, target);
}

/// Puts back each kept value that leaves the effect as it is.
void restore(const Value& kept, Target target, KeyValues& values) {
  const Emitter wanted = readFromDigits(values, target);
  for (const KeyInfo& info : allKeys()) {
    const Value* extra = kept.find(info.name);
    if (extra == nullptr) continue;
    if (info.type != KeyType::Text && !values[info.key]) values[info.key] = 0;
    KeyValues trial = values;
    if (info.key == Key::ConfigName) trial.configName = extra->text;
    if (const std::optional<double> number = numberIn(*extra)) trial[info.key] = number;
    if (readFromDigits(trial, target) == wanted) values = std::move(trial);
  }
}

Value valueOf(const KeyInfo& info, double number, Target target) {
  if (info.type == KeyType::Flag) return Value::boolean(number != 0);
  // Creator takes the number 0 for an absent blend factor, but not the text.
  const bool isBlend = info.key == Key::BlendSource || info.key == Key::BlendDestination;
  if (isBlend && number == 0 && traitsOf(target).creatorRules) return Value::string("0");
  if (info.type == KeyType::Integer && number == std::trunc(number) && std::abs(number) <= INT32_MAX) {
    return Value::integer(static_cast<std::int64_t>(number));
  }
  if (isColor(info.key)) return colorDigitsOf(static_cast<float>(number), target);
  const bool isTime = info.key == Key::Life || info.key == Key::Duration;
  if (isTime && traitsOf(traitsOf(target).timing).keepsDoubles) return Value::real(number);
  return info.type == KeyType::Float ? digitsOf(static_cast<float>(number)) : Value::real(number);
}

constexpr std::string_view kPlistHeader =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" "
    "\"http://www.apple.com/DTDs/PropertyList-1.0.dtd\">\n";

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
    out += indent + elementOf(value) + "\n";
  }
}

}  // namespace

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

std::string plainDecimal(std::string_view text) {
  if (text.find_first_of("eE") == std::string_view::npos) return std::string(text);
  std::string shortest = formatNumber(parseDouble(text).value_or(0));
  const std::size_t e = shortest.find('e');
  if (e == std::string::npos) return shortest;
  const auto exponent = static_cast<int>(parseInteger(shortest.substr(e + 1)).value_or(0));
  const std::string sign = shortest.starts_with('-') ? "-" : "";
  std::string digits = shortest.substr(sign.size(), e - sign.size());
  std::erase(digits, '.');
  if (exponent < 0) return sign + "0." + std::string(-exponent - 1, '0') + digits;
  digits.resize(std::max<std::size_t>(digits.size(), exponent + 1), '0');
  return sign + digits;
}

std::string elementOf(const Value& value) {
  if (value.kind == Value::Kind::Boolean) return fmt::format("<{}/>", value.text);
  if (value.kind == Value::Kind::Integer && parseInteger(value.text)) {
    return fmt::format("<integer>{}</integer>", value.text);
  }
  if (value.isNumber()) return fmt::format("<real>{}</real>", plainDecimal(value.text));
  // A plist has no null; an empty text keeps the key.
  return fmt::format("<string>{}</string>", escapedForXml(value.text));
}

Emitter asWritten(const Emitter& emitter, Target target) {
  return readFromDigits(toKeyValues(emitter, target), target);
}

std::string elementOf(Key key, double number, Target target) {
  return elementOf(valueOf(infoOf(key), number, target));
}

std::string elementOf(std::string_view text) {
  return elementOf(Value::string(text));
}

bool fitsComment(const Value& text) {
  return text.isString() && text.text.find("--") == std::string::npos && !text.text.ends_with('-') &&
         std::none_of(text.text.begin(), text.text.end(),
                      [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n' && c != '\r'; });
}

Value writeKeys(const Emitter& emitter, Target target, std::string_view imageData) {
  const Value none = Value::object();
  const Value* extras = emitter.extras.find(kExtrasName);
  const Value& kept = extras != nullptr && extras->isObject() ? *extras : none;
  KeyValues values = toKeyValues(emitter, target);
  restore(kept, target, values);
  if (emitter.position != Vec3{}) {
    values[Key::SourceX] = emitter.position[0];
    values[Key::SourceY] = emitter.position[1];
  }

  Value root = Value::object();
  root.add(infoOf(Key::ConfigName).name, Value::string(values.configName));
  for (const KeyInfo& info : allKeys()) {
    const std::optional<double> number = values[info.key];
    if (number && info.type != KeyType::Text) root.add(info.name, valueOf(info, *number, target));
  }
  root.add(infoOf(Key::TextureFileName).name, Value::string(values.textureFileName));
  if (!imageData.empty()) root.add(infoOf(Key::TextureImageData).name, Value::string(imageData));
  std::set<std::string_view> written;
  for (const Value& extra : kept.children) {
    const bool isOwn = findKey(extra.key).value_or(Key::SpriteFrameUuid) == Key::SpriteFrameUuid;
    if (isOwn && written.insert(extra.key).second) root.add(extra);
  }
  return root;
}

std::string printPlist(const Value& root, std::span<const Value> comments) {
  std::string out(kPlistHeader);
  for (const Value& comment : comments) {
    if (fitsComment(comment)) out += fmt::format("<!--{}-->\n", comment.text);
  }
  out += "<plist version=\"1.0\">\n";
  printElement(root, 0, out);
  return out + "</plist>\n";
}

}  // namespace fx::legacy
