// How each engine turns a key's text into a number, and the findings where that is not what the author meant.
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/number.h"
#include "base/rules/legacy.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/legacy/legacy_file.h"

namespace fx::legacy {
namespace {

std::string_view describeKind(const Value& value) {
  switch (value.kind) {
    case Value::Kind::Null:
      return "no value that the engine knows";
    case Value::Kind::Boolean:
      return "a switch";
    case Value::Kind::Data:
      return "data";
    case Value::Kind::Date:
      return "a date";
    case Value::Kind::Array:
      return "a list";
    case Value::Kind::Object:
      return "a dictionary";
    default:
      return "a number";
  }
}

/// Replaces the value with the number `text`, changing an <integer> tag that could not hold it.
std::optional<Fix> rewriting(const Value& value, const std::string& text, bool keepsLook,
                             const LegacyFile& file) {
  const SourceText& source = file.reporter.source();
  if (source.encoding == Encoding::Binary) return std::nullopt;
  if (file.format != Format::XmlPlist || value.kind == Value::Kind::Real)
    return Fix{value.span, text, keepsLook};
  const std::string_view tag = value.isString() ? "string" : "integer";
  const auto opening = static_cast<std::uint32_t>(tag.size() + 2);
  const Span element{value.span.offset - opening, value.span.length + 2 * opening + 1};
  if (value.span.offset < opening ||
      source.at(element) != fmt::format("<{0}>{1}</{0}>", tag, source.at(value.span))) {
    return std::nullopt;
  }
  return Fix{element, fmt::format("<real>{}</real>", text), keepsLook};
}

/// The number that the author most likely meant: a comma is a decimal point, and a unit is dropped.
std::optional<double> guessMeaning(std::string_view text) {
  std::string mended(text);
  if (std::count(mended.begin(), mended.end(), ',') == 1 && mended.find('.') == std::string::npos) {
    mended[mended.find(',')] = '.';
  }
  const NumberPrefix prefix = parseNumberPrefix(mended);
  const bool moreDigits = mended.find_first_of("0123456789#", prefix.length) != std::string::npos;
  return prefix.length == 0 || moreDigits || !fitsFloat(prefix.value) ? std::nullopt
                                                                      : std::optional(prefix.value);
}

/// Names a character such as a no-break space or a full-width digit, which the eye takes for ASCII.
std::string foreignCharacterIn(std::string_view text) {
  for (std::size_t offset = 0; offset < text.size();) {
    const auto c = static_cast<std::uint32_t>(nextCodePoint(text, offset));
    if (c >= 0x80) return fmt::format("; U+{:04X} is not ASCII", c);
  }
  return {};
}

bool readsAlike(double a, double b, KeyType type) {
  if (type == KeyType::Integer) return std::trunc(a) == std::trunc(b);
  // Cocos2d-x keeps seven decimals of a number in a string.
  return std::abs(a - b) <= 2e-7;
}

/// White space inside the tags is a text to Creator's parser, and no text to ours.
bool isEmptyNumber(const Value& value, const LegacyFile& file) {
  const std::string_view raw = file.reporter.source().at(value.span);
  return file.format == Format::XmlPlist && value.isNumber() && value.text.empty() &&
         (raw.empty() || !trimmed(raw).empty());
}

void checkNumber(const Value& value, Key key, double read, const LegacyFile& file) {
  const KeyInfo& info = infoOf(key);
  const std::string_view text = trimmed(value.text);
  const std::optional<double> written = parseDouble(text);
  if (written && fitsFloat(read) && readsAlike(*written, read, info.type)) return;
  // `checkCreatorParses` speaks for it.
  if (file.isCreator() && isEmptyNumber(value, file)) return;
  if (text.empty() && value.isString()) {
    file.report(rules::kValueMisread, key,
                fmt::format("{} is an empty text, which counts as 0 here", info.name), "write 0");
    return;
  }
  const std::optional<double> meant = guessMeaning(text);
  const std::string advice = meant ? formatNumber(*meant) : "a decimal number, such as 1.5";
  const std::string outcome = fitsFloat(read)    ? formatNumber(static_cast<float>(read))
                              : std::isnan(read) ? "NaN"
                                                 : "infinity";
  Finding& finding = file.report(
      rules::kNumberInvalid, key,
      fmt::format("{} is {}, which the engine reads as {}", info.name, inQuotes(text), outcome),
      fmt::format("write {}{}", advice, written && meant ? " as a <real>" : foreignCharacterIn(text)));
  if (meant) finding.fix = rewriting(value, advice, *meant == read, file);
}

void checkFlag(const Value& value, Key key, double read, const LegacyFile& file) {
  if (value.kind == Value::Kind::Boolean) return;
  const std::string word = lowerCase(trimmed(value.text));
  const bool meant =
      !(word.empty() || word == "false" || word == "no" || word == "off" || parseDouble(word) == 0.0);
  if (meant == (read != 0)) return;
  file.report(
      rules::kValueMisread, key,
      fmt::format("{} is {}, which the engine reads as {}", infoOf(key).name, inQuotes(value.text), !meant),
      fmt::format(fmt::runtime(file.format == Format::XmlPlist ? "write <{}/>" : "write {}"), meant));
}

/// Reports the value of a key if the target reads it, as the number `read`, otherwise than it was meant.
void reportMisreadValue(const Value& value, Key key, double read, const LegacyFile& file) {
  const KeyInfo& info = infoOf(key);
  if (info.type == KeyType::Text) {
    // An image in the wrong form is a matter for the texture checks.
    if (!value.isString() && key != Key::TextureImageData) {
      file.report(rules::kTypeInvalid, key,
                  fmt::format("{} holds {}, not a text", info.name, describeKind(value)));
    } else if (key == Key::TextureFileName && findInvalidUtf8(value.text) != std::string_view::npos) {
      file.report(rules::kValueMisread, key,
                  "textureFileName is not UTF-8, so it names another file on each system",
                  "save the file as UTF-8");
    }
    return;
  }
  const bool switchFits =
      value.kind == Value::Kind::Boolean && info.type != KeyType::Float && fitsFloat(read);
  if (!value.isNumber() && !value.isString() && !switchFits) {
    file.report(rules::kTypeInvalid, key,
                fmt::format("{} holds {}, so the engine uses {:g}", info.name, describeKind(value), read),
                "write a number");
  } else if (info.type == KeyType::Flag) {
    checkFlag(value, key, read, file);
  } else if (!switchFits) {
    checkNumber(value, key, read, file);
  }
}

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

bool isXmlInteger(const Value& value, const LegacyFile& file) {
  return value.kind == Value::Kind::Integer && file.format == Format::XmlPlist;
}

double numberOnCocos2dx(const Value& value, KeyType type, const LegacyFile& file) {
  const std::string_view text = value.text;
  if (value.kind == Value::Kind::Boolean) return text == "true" ? 1 : 0;
  if (file.engine().keepsValuesAsText && (value.isString() || file.format == Format::XmlPlist)) {
    if (type == KeyType::Flag) return text.empty() || text == "0" || text == "false" ? 0 : 1;
    return type == KeyType::Integer ? parseNumberPrefix(integerPrefix(text)).value : readLikeAtof(text);
  }
  if (value.isString() && type == KeyType::Flag) return text == "0" || text == "false" ? 0 : 1;
  if (isXmlInteger(value, file) || (value.isString() && type == KeyType::Integer)) {
    return parseNumberPrefix(integerPrefix(text)).value;
  }
  // The engine cuts a number in a string after seven decimals.
  const std::size_t point = value.isString() ? text.find('.') : std::string_view::npos;
  const double number = readLikeAtof(point == std::string_view::npos ? text : text.substr(0, point + 8));
  return type == KeyType::Flag && number != 0 ? 1 : number;
}

/// Creator reads `parseFloat(value || 0)`, so whatever JavaScript counts as false is as good as absent.
std::optional<double> numberOnCreator(const Value& value, Key key, const LegacyFile& file) {
  const KeyType type = infoOf(key).type;
  if (type == KeyType::Flag) {
    const bool one = value.isNumber() ? readLikeParseFloat(value.text) == 1 : value.text == "1";
    return one || lowerCase(value.text) == "true" ? 1 : 0;
  }
  if (value.kind == Value::Kind::Boolean) {
    return value.text == "false" ? 0 : key == Key::Flip ? 1 : kNotANumber;
  }
  // A rate is not parsed but divided by, which takes the whole of a text or nothing.
  const bool wholeTextCounts = key == Key::EmissionRate && value.isString() && file.simulation > 1;
  const std::string_view text = trimmed(value.text);
  if (wholeTextCounts && parseNumberPrefix(text).length != text.size()) return kNotANumber;
  if (wholeTextCounts && text.empty()) return 0;
  const bool whole = isXmlInteger(value, file) || (value.isString() && type == KeyType::Integer);
  const double number = readLikeParseFloat(whole ? integerPrefix(value.text) : value.text);
  const bool isFalse = value.isString() ? value.text.empty() : number == 0 || std::isnan(number);
  if (!isFalse) return number;
  return key == Key::BlendSource || key == Key::BlendDestination ? std::nullopt : std::optional(0.0);
}

std::optional<double> numberOf(const Value& value, Key key, const LegacyFile& file) {
  if (!value.isNumber() && !value.isString() && value.kind != Value::Kind::Boolean) return std::nullopt;
  if (file.isCreator()) return numberOnCreator(value, key, file);
  return numberOnCocos2dx(value, infoOf(key).type, file);
}

/// Editors store maxParticles divided by a life of 0, which is also the rate without the key.
bool isRateOfBurst(const Value& value, Key key, const KeyValues& values) {
  return key == Key::EmissionRate && values.number(Key::Life) == 0 &&
         readLikeAtof(value.text) == std::numeric_limits<double>::infinity();
}

}  // namespace

double readLikeAtof(std::string_view text) {
  text = trimmed(text);
  const NumberPrefix prefix = parseNumberPrefix(text);
  const std::string_view rest = text.substr(prefix.length);
  const std::string_view read = text.substr(0, prefix.length);
  // `atof` also reads hexadecimal, of which the decimal parser has taken only the 0.
  const bool loneZero = read == "0" || read == "-0" || read == "+0";
  if (!loneZero || (!rest.starts_with('x') && !rest.starts_with('X'))) return prefix.value;
  std::uint64_t hexadecimal = 0;
  std::from_chars(rest.data() + 1, rest.data() + rest.size(), hexadecimal, 16);
  return std::copysign(static_cast<double>(hexadecimal), prefix.value);
}

std::optional<KeyValues> readKeyValues(const LegacyFile& file) {
  KeyValues values;
  std::array<double, kKeyCount> read{};
  for (std::size_t i = 0; i < kKeyCount; ++i) {
    const Key key = Key{} + i;
    const Value* value = file.members[key];
    if (value == nullptr) continue;
    if (infoOf(key).type != KeyType::Text) {
      const std::optional<double> number = numberOf(*value, key, file);
      read[i] = number.value_or(key == Key::Flip ? 1 : 0);
      if (number) values[key] = fitsFloat(*number) ? *number : 0;
    } else if (value->isString() || value->isNumber()) {
      const bool blank = trimmed(value->text).empty();
      if (key == Key::ConfigName && !blank) values.configName = value->text;
      if (key == Key::TextureFileName && !blank) values.textureFileName = value->text;
    }
  }
  // A second pass, since whether a key is in use depends on the values of others.
  bool finite = true;
  for (std::size_t i = 0; i < kKeyCount; ++i) {
    const Key key = Key{} + i;
    if (file.members[key] == nullptr || !isInUse(key, values, file.target)) continue;
    if (isRateOfBurst(*file.members[key], key, values)) continue;
    reportMisreadValue(*file.members[key], key, read[i], file);
    finite = finite && fitsFloat(read[i]);
  }
  return finite ? std::optional(std::move(values)) : std::nullopt;
}

bool hasZeroRateAsText(const LegacyFile& file) {
  const Value* rate = file.members[Key::EmissionRate];
  if (!file.isCreator() || rate == nullptr || !rate->isString() || rate->text.empty()) return false;
  return trimmed(rate->text).empty() || parseDouble(trimmed(rate->text)) == 0.0;
}

bool checkCreatorParses(const Value& root, const LegacyFile& file) {
  bool parses = true;
  for (const Value& child : root.children) {
    parses = checkCreatorParses(child, file) && parses;
    if (root.isObject() && child.key.empty() &&
        trimmed(file.reporter.source().at(child.keySpan)).size() == child.keySpan.length) {
      parses = false;
      file.reporter.add(rules::kSyntax, child.keySpan, "",
                        "this key is empty, so Creator cannot load the file", "remove it, with its value");
    }
    if (!isEmptyNumber(child, file)) continue;
    parses = false;
    Finding& finding = file.reporter.add(
        rules::kNumberInvalid, child.span, child.key,
        fmt::format(
            "{} is an empty number, so Creator cannot load the file, whether or not it uses the value",
            child.key.empty() ? "this" : printable(child.key)),
        "write 0");
    const std::string_view tag = file.reporter.source().at(child.span);
    if (tag.empty()) {
      finding.fix = Fix{child.span, "0", true};
    } else if (file.reporter.source().text.substr(child.span.end(), 2) == "/>") {
      finding.fix = Fix{{child.span.offset, child.span.length + 1}, fmt::format("{0}>0</{0}", tag), true};
    }
  }
  return parses;
}

void dropCdata(EffectFile& file, Reporter& reporter) {
  constexpr std::string_view kOpening = "<![CDATA[";
  std::optional<Value> dropped;
  for (std::size_t i = 0; i < file.root().children.size(); ++i) {
    const Value& member = file.root().children[i];
    const std::string_view raw = reporter.source().at(member.span);
    const std::size_t section = raw.find(kOpening);
    if (section == std::string_view::npos || !findKey(member.key)) continue;
    Finding& finding =
        reporter.add(rules::kTypeInvalid, member.span, member.key,
                     fmt::format("{} is in a CDATA section, which the engine drops", member.key),
                     "write the value without <![CDATA[ and ]]>");
    if (member.text.find_first_of("<&") == std::string::npos) finding.fix = Fix{member.span, member.text};
    if (!dropped) dropped = file.root();
    dropped->children[i].text = raw.substr(0, section);
  }
  if (dropped) file.replaceRoot(*std::move(dropped));
}

}  // namespace fx::legacy
