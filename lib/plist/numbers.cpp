// A definition's numbers by a plist's keys, for the getters and setters of a node. A change goes through the
// plist's writer and reader, so it means what it would mean in the file.
#include <fmt/core.h>
#include <fxgate/plist.h>

#include "base/limits.h"
#include "base/utf8.h"
#include "formats/legacy/effect_reader.h"
#include "formats/legacy/key_values.h"
#include "formats/legacy/legacy_file.h"
#include "formats/legacy/plist_writer.h"
#include "runtime/c_results.h"

namespace fx::plist {
namespace {

using legacy::Key;
using runtime::CallResult;
using runtime::CallStatus;

constexpr Target kMeaning = Target::Cocos2dx3;

CallStatus refusal(const fxgate_definition& definition, const std::string& cause) {
  return {FXGATE_BAD_ARGUMENT, printable(fmt::format("{}: {}", definition.info().name, cause))};
}

const Effect& effectOf(const fxgate_definition& definition) {
  return *definition.state()->effect;
}

CallResult<Key> numberKey(const fxgate_definition* definition, const char* name) {
  if (definition == nullptr) return runtime::noDefinition();
  const std::optional<Key> key = legacy::findKey(name);
  if (!key || *key >= Key::TextureFileName || *key == Key::ConfigName)
    return refusal(*definition, fmt::format("\"{}\" is no number of a plist", name));
  if (effectOf(*definition).emitters.size() != 1)
    return refusal(*definition, fmt::format("{} is for an effect of one emitter", name));
  return *key;
}

/// As the engine divides, in floats.
double rateOf(const Emitter& emitter) {
  const legacy::KeyValues values = legacy::toKeyValues(emitter, kMeaning);
  return emitter.rate.value_or(static_cast<float>(emitter.maxParticles) /
                               static_cast<float>(values.number(Key::Life)));
}

/// `made` with what a plist's numbers have no say in.
Emitter withRestOf(const Emitter& before, Emitter made) {
  made.id = before.id;
  made.rate = before.rate;
  made.position = before.position;
  made.look = before.look;
  return made;
}

bool fitsPlist(const Emitter& emitter) {
  Emitter written = withRestOf(emitter, legacy::asWritten(emitter, kMeaning));
  written.extras = emitter.extras;
  return written == emitter;
}

Result<Emitter> withNumber(const Emitter& before, Key key, double number) {
  Emitter after = before;
  if (key == Key::EmissionRate) {
    if (number < 0) return Error{"emissionRate must not be negative"};
    after.rate = std::min(number, limits::kBirthsPerSecond);
    return after;
  }
  const std::string_view name = legacy::infoOf(key).name;
  Value keys = legacy::writeKeys(before, kMeaning, "");
  std::erase_if(keys.children, [&](const Value& each) { return each.key == name; });
  keys.add(name, Value::real(number));
  EffectFile file(std::make_shared<ParsedFile>(ParsedFile{.document = {std::move(keys), true}}));
  file.format = Format::XmlPlist;
  legacy::readEffect(file, {.target = kMeaning});
  if (!file.effect) return Error{errorsOf(file.findings).front().message};
  after = withRestOf(before, std::move(file.effect->emitters.front()));
  if (key == Key::MaxParticles) after.rate.reset();
  if (key == Key::Life) after.rate = std::min(limits::kBirthsPerSecond, rateOf(before));
  return after;
}

fxgate::Result<double> get(const fxgate_definition* definition, const char* name) {
  const auto key = numberKey(definition, name);
  if (!key) return {key.error()};
  const Emitter& emitter = effectOf(*definition).emitters.front();
  if (*key == Key::EmissionRate) return {{}, rateOf(emitter)};
  // Only the extras know the values that do not show in the emitter, such as those of the other mode.
  const Value* kept = emitter.extras.find(legacy::kExtrasName);
  if (kept == nullptr || kept->find(name) == nullptr)
    return {{}, legacy::toKeyValues(emitter, kMeaning).number(*key)};
  const Value keys = legacy::writeKeys(emitter, kMeaning, "");
  const std::string& text = keys.find(name)->text;
  return {{}, text == "true" ? 1 : legacy::readLikeAtof(text)};
}

fxgate::Result<fxgate::Definition> set(const fxgate_definition* definition, const char* name, double number) {
  const auto key = numberKey(definition, name);
  if (!key) return {key.error()};
  if (!legacy::fitsFloat(number)) return {refusal(*definition, runtime::notFinite(name).message)};
  Effect effect = effectOf(*definition);
  Emitter& emitter = effect.emitters.front();
  if (*key >= Key::BlendSource || *key == Key::SourceX || *key == Key::SourceY || !fitsPlist(emitter)) {
    return {
        refusal(*definition,
                fmt::format("{} cannot be set as in a plist here; use a key of the effect format", name))};
  }
  auto changed = withNumber(emitter, *key, number);
  if (!changed) return {refusal(*definition, changed.error().message)};
  emitter = *std::move(changed);
  // With its extras, so that a number which has no say yet is there when another gives it one.
  return {
      {},
      runtime::hostDefinition(definition->info().name, std::make_shared<const Effect>(std::move(effect)))};
}

}  // namespace
}  // namespace fx::plist

bool fxgate_plist_get(const fxgate_definition* definition, const char* key, double* value,
                      fxgate_error* error) {
  const auto number = fx::runtime::guarded([&] { return fx::plist::get(definition, key); });
  if (number) *value = number.value;
  return fx::runtime::deliver(number, error);
}

fxgate_definition* fxgate_plist_set(const fxgate_definition* definition, const char* key, double value,
                                    fxgate_error* error) {
  return fx::runtime::deliverDefinition(
      fx::runtime::guarded([&] { return fx::plist::set(definition, key, value); }), error);
}
