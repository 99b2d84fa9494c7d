#include <fmt/core.h>

#include <algorithm>

#include "base/number.h"
#include "base/rules/legacy.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/legacy/members.h"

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
                             const Reading& reading) {
  const SourceText& source = reading.reporter.source();
  if (source.encoding == Encoding::Binary) return std::nullopt;
  if (reading.format != Format::XmlPlist || value.kind == Value::Kind::Real)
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

void checkNumber(const Value& value, Key key, double read, const Reading& reading) {
  const KeyInfo& info = infoOf(key);
  const std::string_view text = trimmed(value.text);
  const std::optional<double> written = parseDouble(text);
  if (written && fitsFloat(read) && readsAlike(*written, read, info.type)) return;
  if (text.empty() && value.isString()) {
    reading.report(rules::kValueMisread, key,
                   fmt::format("{} is an empty text, which counts as 0 here", info.name), "write 0");
    return;
  }
  const std::optional<double> meant = guessMeaning(text);
  const std::string advice = meant ? formatNumber(*meant) : "a decimal number, such as 1.5";
  const std::string outcome = fitsFloat(read)    ? formatNumber(static_cast<float>(read))
                              : std::isnan(read) ? "NaN"
                                                 : "infinity";
  Finding& finding = reading.report(
      rules::kNumberInvalid, key,
      fmt::format("{} is {}, which the engine reads as {}", info.name, inQuotes(text), outcome),
      fmt::format("write {}{}", advice, written && meant ? " as a <real>" : foreignCharacterIn(text)));
  if (meant) finding.fix = rewriting(value, advice, *meant == read, reading);
}

void checkFlag(const Value& value, Key key, double read, const Reading& reading) {
  if (value.kind == Value::Kind::Boolean) return;
  const std::string word = lowerCase(trimmed(value.text));
  const bool meant =
      !(word.empty() || word == "false" || word == "no" || word == "off" || parseDouble(word) == 0.0);
  if (meant == (read != 0)) return;
  reading.report(
      rules::kValueMisread, key,
      fmt::format("{} is {}, which the engine reads as {}", infoOf(key).name, inQuotes(value.text), !meant),
      fmt::format(fmt::runtime(reading.format == Format::XmlPlist ? "write <{}/>" : "write {}"), meant));
}

}  // namespace

void reportMisreadValue(const Value& value, Key key, double read, const Reading& reading) {
  const KeyInfo& info = infoOf(key);
  if (info.type == KeyType::Text) {
    // An image in the wrong form is a matter for the texture checks.
    if (!value.isString() && key != Key::TextureImageData) {
      reading.report(rules::kTypeInvalid, key,
                     fmt::format("{} holds {}, not a text", info.name, describeKind(value)));
    } else if (key == Key::TextureFileName && findInvalidUtf8(value.text) != std::string_view::npos) {
      reading.report(rules::kValueMisread, key,
                     "textureFileName is not UTF-8, so it names another file on each system",
                     "save the file as UTF-8");
    }
    return;
  }
  const bool switchFits =
      value.kind == Value::Kind::Boolean && info.type != KeyType::Float && fitsFloat(read);
  if (!value.isNumber() && !value.isString() && !switchFits) {
    reading.report(rules::kTypeInvalid, key,
                   fmt::format("{} holds {}, so the engine uses {:g}", info.name, describeKind(value), read),
                   "write a number");
  } else if (info.type == KeyType::Flag) {
    checkFlag(value, key, read, reading);
  } else if (!switchFits) {
    checkNumber(value, key, read, reading);
  }
}

}  // namespace fx::legacy
