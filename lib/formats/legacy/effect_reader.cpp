#include "formats/legacy/effect_reader.h"

#include <fmt/core.h>

#include <bitset>
#include <cmath>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/legacy.h"
#include "base/rules/reading.h"
#include "base/text.h"
#include "base/utf8.h"
#include "formats/legacy/key_values.h"
#include "formats/legacy/keys.h"
#include "formats/legacy/legacy_file.h"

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
  // The point keeps it a <real> on the way back.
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
  copy.children.reserve(value.children.size());
  for (const Value& child : value.children) copy.add(validUtf8(child.key), asJson(child));
  return copy;
}

/// Whether the emitter alone gives the key its original value again.
bool writesBack(const KeyInfo& info, double original, std::optional<double> written, Target target) {
  if (!written) return false;
  if (info.type == KeyType::Double) return original == *written;
  // What Creator rounds away from a colour is not worth keeping.
  if (traitsOf(target).creatorRules && isColor(info.key))
    return std::abs(original - *written) < 1.0 / 255 &&
           colorLevelOf(original, target) == colorLevelOf(*written, target);
  return static_cast<float>(original) == static_cast<float>(*written);
}

Value numberFor(KeyType type, double number) {
  if (type == KeyType::Flag) return Value::boolean(number != 0);
  Value value = type == KeyType::Float ? Value::real(static_cast<float>(number)) : Value::real(number);
  if (const std::optional<std::int64_t> whole = parseInteger(value.text)) return Value::integer(*whole);
  return value;
}

/// What export-plist needs, besides the emitter, to write the file's values back. Null if there is nothing.
Value extrasOf(const Emitter& emitter, const KeyValues& values, const LegacyFile& file, UnreadKeys unread) {
  const KeyValues written = toKeyValues(emitter, file.target);
  Value kept = Value::object();
  for (const KeyInfo& info : allKeys()) {
    const Value* member = file.members[info.key];
    if (member == nullptr || info.key == Key::TextureFileName || info.key == Key::TextureImageData) continue;
    const std::optional<double> original = values[info.key];
    if (info.type == KeyType::Text) {
      if (unread == UnreadKeys::Dropped && !member->children.empty()) continue;
      if (info.key != Key::ConfigName || !values.configName.empty()) kept.add(info.name, asJson(*member));
    } else if (original ? !writesBack(info, *original, written[info.key], file.target) : !written[info.key]) {
      kept.add(info.name, numberFor(info.type, original.value_or(0)));
    }
  }
  if (unread == UnreadKeys::Kept) {
    kept.children.reserve(kept.children.size() + file.members.unknown.size());
    for (const Value* member : file.members.unknown) kept.add(validUtf8(member->key), asJson(*member));
  }
  if (kept.children.empty()) return {};
  Value extras = Value::object();
  extras.add(kExtrasName, std::move(kept));
  return extras;
}

constexpr double kShortestStarlingLife = 0.01;
constexpr double kShortestSolar2dLife = 0.05;

/// A batch whose size is a quotient becomes negative with a rate that is negative or NaN.
bool crashesOnOddRate(const LegacyFile& file) {
  return traitsOf(file.engine().timing).births == BirthRule::Quotient && homeEngineOf(file.format).empty();
}

/// False if the engine cannot play the values.
bool checkRanges(const LegacyFile& file, const KeyValues& values) {
  bool playable = true;
  const auto refuse = [&](const Rule& rule, Key key, std::string_view outcome, std::string help) {
    file.report(rule, key, fmt::format("{} is {}, {}", infoOf(key).name, values.number(key), outcome),
                std::move(help));
    playable = false;
  };
  const std::int32_t count = values.integer(Key::MaxParticles);
  if (count < 0) {
    refuse(rules::kOutOfRange, Key::MaxParticles,
           file.isCreator() ? "so no particle is ever born" : "so the effect fails to load",
           "write 1 or more");
  }
  if (count > static_cast<std::int32_t>(limits::kParticles)) {
    refuse(rules::kLimitExceeded, Key::MaxParticles,
           fmt::format("above the limit of {} particles an effect", limits::kParticles), "");
  }
  if (values.number(Key::Life) < 0) {
    refuse(rules::kOutOfRange, Key::Life,
           crashesOnOddRate(file) ? "which crashes the engine" : "which is no length of time",
           "write 0 or more");
  }
  if (count == 0 && values.number(Key::Life) == 0 && crashesOnOddRate(file)) {
    file.report(rules::kOutOfRange, Key::MaxParticles,
                fmt::format("maxParticles and particleLifespan are both 0, which crashes {}",
                            kTargetNames.of(file.target)),
                "raise both, or remove the file");
  }
  if (const std::int32_t mode = values.integer(Key::EmitterType); mode != 0 && mode != 1) {
    refuse(rules::kOutOfRange, Key::EmitterType, "so the effect fails to load",
           "write 0 for gravity mode or 1 for radius mode");
  }
  if (file.isCreator() && values.number(Key::EmissionRate) < 0) {
    refuse(rules::kOutOfRange, Key::EmissionRate, "which is no rate",
           "write how many particles a second, or remove the key");
  }
  return playable;
}

/// Turns the motion over the x axis.
void mirror(KeyValues& values) {
  for (const Key key : {Key::GravityY, Key::Tangential, Key::AngularSpeed}) {
    if (values.number(key) != 0) values[key] = -values.number(key);
  }
  const double angle = values.number(Key::Angle);
  values[Key::Angle] = (angle > 0 ? 360 : 0) - angle;
}

/// Turns the values of a pex or Designer JSON file into those of the plist that looks as its author saw it.
void importValues(const LegacyFile& file, YAxis axis, KeyValues& values) {
  // No yCoordFlipped, or -1, marks a file that was made for Starling or Solar2D, where y points down.
  const bool foreign = !values[Key::Flip] || values.integer(Key::Flip) == -1;
  if (axis == YAxis::Down || (axis == YAxis::Auto && foreign)) mirror(values);
  if (!foreign) return;
  const bool pex = file.format == Format::Pex;
  values[Key::Flip] = 1;
  values[Key::Life] = std::max(values.number(Key::Life), pex ? kShortestStarlingLife : kShortestSolar2dLife);
  // Urho2D plays these for ever, and so does Starling unless the game passes the duration on.
  if (pex && values.number(Key::Duration) <= 0) values[Key::Duration] = kEndless;
  if (axis != YAxis::Auto) return;
  file.report(
      rules::kAxisAssumed, Key::Flip,
      fmt::format("fxgate takes y to point down in this effect, as it does in {}", homeEngineOf(file.format)),
      "if its pictures are upside down, pass --y-axis up");
}

/// Only Apple's parser reads a plist that is no 8-bit text.
void checkPlistEncoding(const LegacyFile& file) {
  const Encoding encoding = file.reporter.source().encoding;
  if (encoding == Encoding::Utf8) return;
  const bool binary = encoding == Encoding::Binary;
  const std::string_view form = binary ? "a binary plist" : "a plist in UTF-16";
  const bool never = !traitsOf(file.target).usesApplePlists;
  Finding& finding = file.reporter.add(
      binary ? rules::kPlistBinary : rules::kPlistUtf16, {}, "",
      never
          ? fmt::format("{} cannot load {}", kTargetNames.of(file.target), form)
          : fmt::format("{} loads on macOS and iOS only; on Android, Windows and Linux the effect is missing",
                        form),
      binary ? "convert it to XML with fxgate export-plist" : "save it as UTF-8");
  if (never) finding.severity = Severity::Error;
}

}  // namespace

bool isEffect(const Document& document) {
  if (document.root.key == kPexRoot) return true;
  if (!document.root.isObject()) return false;
  std::bitset<kKeyCount> known;
  std::bitset<kKeyCount> telling;
  for (const Value& member : document.root.children) {
    const std::optional<Key> key = findKey(member.key);
    if (!key) continue;
    known.set(static_cast<std::size_t>(*key));
    telling.set(static_cast<std::size_t>(*key), infoOf(*key).telling);
  }
  // A game's own settings may well have a "maxParticles". In a broken file the last key may be cut short.
  const std::size_t keys = document.root.children.size();
  const bool mostlyKnown =
      document.complete ? known.count() >= 2 && 2 * known.count() > keys : 2 * known.count() >= keys;
  return telling.count() >= 3 || (telling.any() && mostlyKnown);
}

void readEffect(EffectFile& file, const ReadOptions& options, UnreadKeys unread) {
  Reporter reporter(file.source(), file.findings);
  LegacyFile legacy{reporter, file.format, options.target, options.simulation};
  if (file.format == Format::XmlPlist || file.format == Format::BinaryPlist) checkPlistEncoding(legacy);
  if (file.format == Format::XmlPlist && !legacy.isCreator()) dropCdata(file, reporter);
  // Simulation 1 played such a file, and its baselines still do.
  const bool loads = file.format != Format::XmlPlist || !legacy.isCreator() ||
                     checkCreatorParses(file.root(), legacy) || options.simulation == 1;
  sortMembers(file.root(), legacy);
  std::optional<KeyValues> values = readKeyValues(legacy);
  const bool misspelt = reportUnknownKeys(legacy, values.value_or(KeyValues{}));
  if (!values || !checkRanges(legacy, *values) || !loads) return;
  if (!homeEngineOf(file.format).empty()) {
    // Whoever says that y points up plays it in neither home engine. A misspelt key would be told again as
    // absent.
    if (options.yAxis != YAxis::Up && !misspelt) checkInHomeEngine(legacy, *values);
    importValues(legacy, options.yAxis, *values);
  }
  reportIgnoredKeys(legacy, *values);
  Effect& effect = file.effect.emplace(Effect{.timing = timingOf(options)});
  Emitter& emitter = effect.emitters.emplace_back(toEmitter(*values, options.target));
  if (!traitsOf(effect.timing).keepsDoubles) emitter.exactLife = emitter.exactDuration = 0;
  if (hasZeroRateAsText(legacy)) {
    legacy.report(rules::kNumberInvalid, Key::EmissionRate,
                  "emissionRate is a text, which Creator takes for a rate of 0, so no particle is ever born",
                  "remove the key to get maxParticles / particleLifespan, or write a rate as a <real>");
    if (options.simulation > 1) emitter.rate = 0.0;
  }
  emitter.extras = extrasOf(emitter, *values, legacy, unread);
}

void addIfKnown(Value& root, std::string_view name) {
  if (findKey(name) && root.find(name) == nullptr) root.add(name, {});
}

void salvageKeys(Document& document, std::string_view bytes, std::string_view suffix) {
  if (isEffect(document)) return;
  // Particle files hold their keys before or after one embedded image, and are far smaller than this.
  bytes = bytes.substr(0, std::size_t{2} << 20);
  Document found{.root = Value::object()};
  for (const KeyInfo& info : allKeys()) {
    if (bytes.find(std::string(info.name).append(suffix)) != std::string_view::npos)
      found.root.add(info.name, {});
  }
  if (found.root.children.size() >= 3 && isEffect(found)) document = std::move(found);
}

}  // namespace fx::legacy
