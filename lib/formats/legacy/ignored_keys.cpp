#include <fmt/core.h>

#include <cmath>

#include "base/rules/legacy.h"
#include "formats/legacy/members.h"

namespace fx::legacy {
namespace {

/// Editors round the rate that they store, and a smaller difference cannot be seen.
constexpr double kRateSlack = 0.05;

void checkEmissionRate(const Reading& reading, const Parameters& parameters) {
  const double asked = parameters.number(Key::EmissionRate);
  const double life = parameters.number(Key::Life);
  const double count = parameters.integer(Key::MaxParticles);
  // With no life, either rate fills the pool at once if it does so within a frame.
  const bool same = life == 0 ? asked >= 60 * count : std::abs(asked * life - count) <= kRateSlack * count;
  if (asked <= 0 || count == 0 || same) return;
  reading.report(
      rules::kKeyIgnored, Key::EmissionRate,
      fmt::format("emissionRate asks for {:g} a second, but {} never reads it and emits {}", asked,
                  kTargetNames.of(reading.target),
                  life == 0 ? "the whole pool at once" : fmt::format("{:.4g}", count / life)),
      life == 0 ? "remove the key, or set the rate from code"
                : fmt::format("the rate is maxParticles / particleLifespan, so set maxParticles to {:.0f}",
                              std::max(1.0, asked * life)));
}

void checkOnCocos2dx(const Reading& reading, const Parameters& parameters) {
  checkEmissionRate(reading, parameters);
  if (parameters.integer(Key::PositionType) != 0) {
    reading.report(rules::kKeyIgnored, Key::PositionType,
                   fmt::format("{} never reads positionType, so particles trail a moving emitter",
                               kTargetNames.of(reading.target)),
                   "call setPositionType from code");
  }
}

void checkOnCreator(const Reading& reading, const Parameters& parameters) {
  if (parameters[Key::Flip] && parameters.integer(Key::Flip) != 1) {
    reading.report(rules::kKeyIgnored, Key::Flip,
                   "creator-3 never reads yCoordFlipped, so particles move as they would with 1",
                   "turn the angle and gravity instead");
  }
  for (const Key key : {Key::BlendSource, Key::BlendDestination}) {
    const Value* value = reading.members[key];
    if (value == nullptr || !value->isNumber() || parameters[key]) continue;
    reading.report(rules::kKeyIgnored, key,
                   fmt::format("creator-3 takes {} 0 for absent, and blends as usual", infoOf(key).name),
                   "write it as the text \"0\", which every engine reads as zero");
  }
}

}  // namespace

void reportIgnoredKeys(const Reading& reading, const Parameters& parameters) {
  if (reading.isCreator()) {
    checkOnCreator(reading, parameters);
  } else {
    checkOnCocos2dx(reading, parameters);
  }
  if (parameters.integer(Key::BlendAdditive) != 0 && parameters.integer(Key::BlendDestination) != gl::kOne) {
    reading.report(rules::kKeyIgnored, Key::BlendAdditive,
                   "no engine reads blendAdditive, and the blend factors do not add light",
                   "set blendFuncSource to 770 and blendFuncDestination to 1");
  }
}

}  // namespace fx::legacy
