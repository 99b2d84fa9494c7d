#include "formats/legacy/scalars.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "base/number.h"
#include "base/rules/reading.h"
#include "base/text.h"

namespace fx::legacy {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

std::string_view integerPrefix(std::string_view text) {
  text = trimmed(text);
  const std::size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  return text.substr(0, text.find_first_not_of("0123456789", sign));
}

/// JavaScript's `parseFloat`.
double readLikeParseFloat(std::string_view text) {
  text = trimmed(text);
  const NumberPrefix prefix = parseNumberPrefix(text);
  const std::string_view read = text.substr(0, prefix.length);
  const bool word = read.find_first_of("nN") != std::string_view::npos && !read.ends_with("Infinity");
  return prefix.length == 0 || word ? kNotANumber : prefix.value;
}

bool isXmlInteger(const Value& value, const Reading& reading) {
  return value.kind == Value::Kind::Integer && reading.format == Format::XmlPlist;
}

double numberOnCocos2dx(const Value& value, KeyType type, const Reading& reading) {
  const std::string_view text = value.text;
  if (value.kind == Value::Kind::Boolean) return text == "true" ? 1 : 0;
  if (value.isString() && type == KeyType::Flag) return text == "0" || text == "false" ? 0 : 1;
  if (isXmlInteger(value, reading) || (value.isString() && type == KeyType::Integer)) {
    return parseNumberPrefix(integerPrefix(text)).value;
  }
  const std::size_t point = value.isString() ? text.find('.') : std::string_view::npos;
  const double number = readLikeAtof(point == std::string_view::npos ? text : text.substr(0, point + 8));
  return type == KeyType::Flag && number != 0 ? 1 : number;
}

/// Creator reads `parseFloat(value || 0)`, so whatever JavaScript counts as false is as good as absent.
std::optional<double> numberOnCreator(const Value& value, Key key, const Reading& reading) {
  const KeyType type = infoOf(key).type;
  if (type == KeyType::Flag) {
    const bool one = value.isNumber() ? readLikeParseFloat(value.text) == 1 : value.text == "1";
    return one || lowerCase(value.text) == "true" ? 1 : 0;
  }
  if (value.kind == Value::Kind::Boolean) {
    return value.text == "false" ? 0 : infoOf(key).use == KeyUse::Cocos2dx ? 1 : kNotANumber;
  }
  const bool whole = isXmlInteger(value, reading) || (value.isString() && type == KeyType::Integer);
  const double number = readLikeParseFloat(whole ? integerPrefix(value.text) : value.text);
  const bool isFalse = value.isString() ? value.text.empty() : number == 0 || std::isnan(number);
  if (!isFalse) return number;
  return key == Key::BlendSource || key == Key::BlendDestination ? std::nullopt : std::optional(0.0);
}

std::optional<double> numberOf(const Value& value, Key key, const Reading& reading) {
  if (!value.isNumber() && !value.isString() && value.kind != Value::Kind::Boolean) return std::nullopt;
  if (reading.isCreator()) return numberOnCreator(value, key, reading);
  return numberOnCocos2dx(value, infoOf(key).type, reading);
}

/// Editors store maxParticles divided by a life of 0, which is also the rate without the key.
bool isRateOfBurst(const Value& value, Key key, const Parameters& parameters) {
  return key == Key::EmissionRate && parameters.number(Key::Life) == 0 &&
         readLikeAtof(value.text) == std::numeric_limits<double>::infinity();
}

}  // namespace

double readLikeAtof(std::string_view text) {
  text = trimmed(text);
  const NumberPrefix prefix = parseNumberPrefix(text);
  const std::string_view rest = text.substr(prefix.length);
  const std::string_view read = text.substr(0, prefix.length);
  const bool loneZero = read == "0" || read == "-0" || read == "+0";
  if (!loneZero || (!rest.starts_with('x') && !rest.starts_with('X'))) return prefix.value;
  std::uint64_t hexadecimal = 0;
  std::from_chars(rest.data() + 1, rest.data() + rest.size(), hexadecimal, 16);
  return std::copysign(static_cast<double>(hexadecimal), prefix.value);
}

std::optional<Parameters> readParameters(const Reading& reading) {
  Parameters parameters;
  std::array<double, kKeyCount> read{};
  for (std::size_t i = 0; i < kKeyCount; ++i) {
    const Key key = Key{} + i;
    const Value* value = reading.members[key];
    if (value == nullptr) continue;
    if (infoOf(key).type != KeyType::Text) {
      const std::optional<double> number = numberOf(*value, key, reading);
      read[i] = number.value_or(key == Key::Flip ? 1 : 0);
      if (number) parameters[key] = fitsFloat(*number) ? *number : 0;
    } else if (value->isString() || value->isNumber()) {
      const bool blank = trimmed(value->text).empty();
      if (key == Key::ConfigName && !blank) parameters.configName = value->text;
      if (key == Key::TextureFileName && !blank) parameters.textureFileName = value->text;
    }
  }
  bool finite = true;
  for (std::size_t i = 0; i < kKeyCount; ++i) {
    const Key key = Key{} + i;
    if (reading.members[key] == nullptr || !isInUse(key, parameters, reading.target)) continue;
    if (isRateOfBurst(*reading.members[key], key, parameters)) continue;
    reportMisreadValue(*reading.members[key], key, read[i], reading);
    finite = finite && fitsFloat(read[i]);
  }
  return finite ? std::optional(std::move(parameters)) : std::nullopt;
}

void dropCdata(Value& root, Reporter& reporter) {
  constexpr std::string_view kOpening = "<![CDATA[";
  for (Value& member : root.children) {
    const std::string_view raw = reporter.source().at(member.span);
    const std::size_t section = raw.find(kOpening);
    if (section == std::string_view::npos || !findKey(member.key)) continue;
    Finding& finding =
        reporter.add(rules::kTypeInvalid, member.span, member.key,
                     fmt::format("{} is in a CDATA section, which the engine drops", member.key),
                     "write the value without <![CDATA[ and ]]>");
    if (member.text.find_first_of("<&") == std::string::npos) finding.fix = Fix{member.span, member.text};
    member.text = raw.substr(0, section);
  }
}

}  // namespace fx::legacy
