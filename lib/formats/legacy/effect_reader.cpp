#include "formats/legacy/effect_reader.h"

#include <fmt/core.h>

#include <bitset>

#include "base/limits.h"
#include "base/rules/legacy.h"
#include "base/rules/reading.h"
#include "formats/legacy/extras.h"
#include "formats/legacy/members.h"
#include "formats/legacy/pex.h"
#include "formats/legacy/scalars.h"

namespace fx::legacy {
namespace {

constexpr double kShortestStarlingLife = 0.01;
constexpr double kShortestSolar2dLife = 0.05;

/// False if the engine cannot play the values.
bool checkRanges(const Reading& reading, const Parameters& parameters) {
  bool playable = true;
  const auto refuse = [&](const Rule& rule, Key key, std::string_view outcome, std::string help) {
    reading.report(rule, key, fmt::format("{} is {}, {}", infoOf(key).name, parameters.number(key), outcome),
                   std::move(help));
    playable = false;
  };
  const std::int32_t count = parameters.integer(Key::MaxParticles);
  if (count < 0)
    refuse(rules::kOutOfRange, Key::MaxParticles, "so the effect fails to load", "write 1 or more");
  if (count > static_cast<std::int32_t>(limits::kParticles)) {
    refuse(rules::kLimitExceeded, Key::MaxParticles,
           fmt::format("above the limit of {} particles an effect", limits::kParticles), "");
  }
  if (parameters.number(Key::Life) < 0) {
    refuse(rules::kOutOfRange, Key::Life,
           reading.isCreator() ? "which makes the rate negative" : "which crashes the engine",
           "write 0 or more");
  }
  if (const std::int32_t mode = parameters.integer(Key::EmitterType); mode != 0 && mode != 1) {
    refuse(rules::kOutOfRange, Key::EmitterType, "so the effect fails to load",
           "write 0 for gravity mode or 1 for radius mode");
  }
  if (reading.isCreator() && parameters.number(Key::EmissionRate) < 0) {
    refuse(rules::kOutOfRange, Key::EmissionRate, "which is no rate",
           "write births a second, or remove the key");
  }
  return playable;
}

void mirror(Parameters& parameters) {
  for (const Key key : {Key::GravityY, Key::Tangential, Key::AngularSpeed}) {
    if (parameters.number(key) != 0) parameters[key] = -parameters.number(key);
  }
  const double angle = parameters.number(Key::Angle);
  parameters[Key::Angle] = (angle > 0 ? 360 : 0) - angle;
}

/// Turns the values of a pex or Designer JSON file into those of the plist that looks as its author saw it.
void importValues(const Reading& reading, YAxis axis, Parameters& parameters) {
  const bool foreign = !parameters[Key::Flip] || parameters.integer(Key::Flip) == -1;
  if (axis == YAxis::Down || (axis == YAxis::Auto && foreign)) mirror(parameters);
  if (!foreign) return;
  const bool pex = reading.format == Format::Pex;
  parameters[Key::Flip] = 1;
  parameters[Key::Life] =
      std::max(parameters.number(Key::Life), pex ? kShortestStarlingLife : kShortestSolar2dLife);
  // Urho2D plays these for ever, and so does Starling unless the game passes the duration on.
  if (pex && parameters.number(Key::Duration) <= 0) parameters[Key::Duration] = kEndless;
  if (axis != YAxis::Auto) return;
  reading.report(rules::kAxisAssumed, Key::Flip,
                 fmt::format("y is taken to point down, as in {}, so the effect is mirrored on reading",
                             pex ? "Starling" : "Solar2D"),
                 "if it plays upside down, pass --y-axis up");
}

/// Only Apple's parser reads a plist that is no 8-bit text.
void checkPlistEncoding(const Reading& reading) {
  const Encoding encoding = reading.reporter.source().encoding;
  if (encoding == Encoding::Utf8) return;
  const bool binary = encoding == Encoding::Binary;
  const std::string_view form = binary ? "a binary plist" : "a plist in UTF-16";
  Finding& finding = reading.reporter.add(
      binary ? rules::kPlistBinary : rules::kPlistUtf16, {}, "",
      reading.isCreator()
          ? fmt::format("creator-3 cannot load {}", form)
          : fmt::format("{} loads on macOS and iOS only; on Android, Windows and Linux the effect is missing",
                        form),
      binary ? "convert it to XML with fxgate export-plist" : "save it as UTF-8");
  if (reading.isCreator()) finding.severity = Severity::Error;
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

void readEffect(EffectFile& file, const ReadOptions& options) {
  if (file.format != Format::XmlPlist && file.format != Format::BinaryPlist && file.format != Format::Pex) {
    file.format = Format::DesignerJson;
  }
  Reporter reporter(file.source, file.findings);
  Reading reading{reporter, file.format, options.target};
  if (file.format == Format::XmlPlist || file.format == Format::BinaryPlist) checkPlistEncoding(reading);
  if (file.format == Format::XmlPlist && !reading.isCreator()) dropCdata(file.document.root, reporter);
  sortMembers(file.document.root, reading);
  std::optional<Parameters> parameters = readParameters(reading);
  reportUnknownKeys(reading, parameters.value_or(Parameters{}));
  if (!parameters || !checkRanges(reading, *parameters)) return;
  if (file.format == Format::Pex || file.format == Format::DesignerJson) {
    importValues(reading, options.yAxis, *parameters);
  }
  reportIgnoredKeys(reading, *parameters);
  Effect& effect = file.effect.emplace(Effect{.timing = timingOf(options.target)});
  Emitter& emitter = effect.emitters.emplace_back(toEmitter(*parameters, options.target));
  emitter.extras = extrasOf(emitter, *parameters, reading);
}

std::string_view keyOfField(std::string_view field) {
  for (const KeyInfo& info : allKeys()) {
    if (field.empty() || !info.field.starts_with(field)) continue;
    if (info.field.size() == field.size() || info.field[field.size()] == '/') return info.name;
  }
  return {};
}

}  // namespace fx::legacy
