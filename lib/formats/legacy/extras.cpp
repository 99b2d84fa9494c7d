#include "formats/legacy/extras.h"

#include <cmath>

#include "base/number.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/legacy/scalars.h"

namespace fx::legacy {
namespace {

Value wrapped(std::string_view name, std::string_view text) {
  Value wrapper = Value::object();
  wrapper.add(name, Value::string(validUtf8(trimmed(text))));
  return wrapper;
}

Value numberAsJson(const Value& value) {
  if (const auto whole = parseInteger(trimmed(value.text)); whole && value.kind == Value::Kind::Integer) {
    return Value::integer(*whole);
  }
  const double number = readLikeAtof(value.text);
  Value real = Value::real(std::isfinite(number) ? number : 0.0);
  if (real.text.find_first_of(".e") == std::string::npos) real.text += ".0";
  return real;
}

/// A copy without positions that JSON can hold.
Value asJson(const Value& value) {
  switch (value.kind) {
    case Value::Kind::Integer:
    case Value::Kind::Real:
      return numberAsJson(value);
    case Value::Kind::Data:
      return wrapped(kDataName, value.text);
    case Value::Kind::Date:
      return wrapped(kDateName, value.text);
    case Value::Kind::Null:
      return {};
    default:
      break;
  }
  Value copy{.kind = value.kind, .text = validUtf8(value.text)};
  for (const Value& child : value.children) copy.add(validUtf8(child.key), asJson(child));
  return copy;
}

bool writesBack(const KeyInfo& info, double original, std::optional<double> written, Target target) {
  if (!written) return false;
  if (info.type == KeyType::Double) return original == *written;
  // What Creator rounds away from a colour is not worth keeping.
  if (target == Target::Creator3 && isColor(info.key)) return std::abs(original - *written) < 0.501 / 255;
  return static_cast<float>(original) == static_cast<float>(*written);
}

Value numberFor(KeyType type, double number) {
  if (type == KeyType::Flag) return Value::boolean(number != 0);
  Value value = type == KeyType::Float ? Value::real(static_cast<float>(number)) : Value::real(number);
  if (const std::optional<std::int64_t> whole = parseInteger(value.text)) return Value::integer(*whole);
  return value;
}

}  // namespace

Value extrasOf(const Emitter& emitter, const Parameters& parameters, const Reading& reading) {
  const Parameters written = toParameters(emitter, reading.target);
  Value kept = Value::object();
  for (const KeyInfo& info : allKeys()) {
    const Value* member = reading.members[info.key];
    if (member == nullptr || info.key == Key::TextureFileName || info.key == Key::TextureImageData) continue;
    const std::optional<double> original = parameters[info.key];
    if (info.type == KeyType::Text) {
      if (info.key != Key::ConfigName || !parameters.configName.empty()) kept.add(info.name, asJson(*member));
    } else if (original ? !writesBack(info, *original, written[info.key], reading.target)
                        : !written[info.key]) {
      kept.add(info.name, numberFor(info.type, original.value_or(0)));
    }
  }
  for (const Value* member : reading.members.unknown) kept.add(validUtf8(member->key), asJson(*member));
  if (kept.children.empty()) return {};
  Value extras = Value::object();
  extras.add(kExtrasName, std::move(kept));
  return extras;
}

}  // namespace fx::legacy
