#pragma once

#include <string>
#include <vector>

#include "effect/effect_file.h"

namespace fx::particles {

/// Something of an effect that does not change its look, and that its plist does not have.
struct LostExtra {
  std::string key;
  std::string text;
  Severity severity = Severity::Warning;
};

/// Holds the name and the extras of an emitter against its plist, as that was read back. The first emitter
/// also answers for the extras of the effect.
std::vector<LostExtra> extrasLostBy(const EffectFile& plist, const Effect& effect, std::size_t emitter);

}  // namespace fx::particles
