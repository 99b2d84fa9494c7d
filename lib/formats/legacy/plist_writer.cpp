#include "formats/legacy/plist_writer.h"

#include <cmath>
#include <set>

#include "base/number.h"
#include "formats/legacy/extras.h"
#include "formats/legacy/parameters.h"

namespace fx::legacy {
namespace {

std::optional<double> numberIn(const Value& extra) {
  if (extra.kind == Value::Kind::Boolean) return extra.text == "true" ? 1 : 0;
  const std::optional<double> number = extra.isNumber() ? parseDouble(extra.text) : std::nullopt;
  return number && fitsFloat(*number) ? number : std::nullopt;
}

/// Puts back each kept value that leaves the effect as it is.
void restore(const Value& kept, Target target, Parameters& parameters) {
  const Emitter wanted = toEmitter(parameters, target);
  for (const KeyInfo& info : allKeys()) {
    const Value* extra = kept.find(info.name);
    if (extra == nullptr) continue;
    if (info.type != KeyType::Text && !parameters[info.key]) parameters[info.key] = 0;
    Parameters trial = parameters;
    if (info.key == Key::ConfigName) trial.configName = extra->text;
    if (const std::optional<double> number = numberIn(*extra)) trial[info.key] = number;
    if (toEmitter(trial, target) == wanted) parameters = std::move(trial);
  }
}

Value valueOf(const KeyInfo& info, double number, Target target) {
  if (info.type == KeyType::Flag) return Value::boolean(number != 0);
  // Creator takes the number 0 for an absent blend factor, but not the text.
  const bool isBlend = info.key == Key::BlendSource || info.key == Key::BlendDestination;
  if (isBlend && number == 0 && target == Target::Creator3) return Value::string("0");
  if (info.type == KeyType::Integer && number == std::trunc(number) && std::abs(number) <= INT32_MAX) {
    return Value::integer(static_cast<std::int64_t>(number));
  }
  if (info.type != KeyType::Float) return Value::real(number);
  // Engines round twice, to a double and then to a float, which for a few floats needs more digits.
  const auto single = static_cast<float>(number);
  Value shortest = Value::real(single);
  return static_cast<float>(parseNumberPrefix(shortest.text).value) == single ? shortest
                                                                              : Value::real(double{single});
}

}  // namespace

Value writeKeys(const Emitter& emitter, Target target, std::string_view imageData) {
  const Value none = Value::object();
  const Value* extras = emitter.extras.find(kExtrasName);
  const Value& kept = extras != nullptr && extras->isObject() ? *extras : none;
  Parameters parameters = toParameters(emitter, target);
  restore(kept, target, parameters);
  if (emitter.position != Vec3{}) {
    parameters[Key::SourceX] = emitter.position[0];
    parameters[Key::SourceY] = emitter.position[1];
  }

  Value root = Value::object();
  root.add(infoOf(Key::ConfigName).name, Value::string(parameters.configName));
  for (const KeyInfo& info : allKeys()) {
    const std::optional<double> number = parameters[info.key];
    if (number && info.type != KeyType::Text) root.add(info.name, valueOf(info, *number, target));
  }
  root.add(infoOf(Key::TextureFileName).name, Value::string(parameters.textureFileName));
  if (!imageData.empty()) root.add(infoOf(Key::TextureImageData).name, Value::string(imageData));
  std::set<std::string_view> written;
  for (const Value& extra : kept.children) {
    const bool isOwn = findKey(extra.key).value_or(Key::SpriteFrameUuid) == Key::SpriteFrameUuid;
    if (isOwn && written.insert(extra.key).second) root.add(extra);
  }
  return root;
}

}  // namespace fx::legacy
