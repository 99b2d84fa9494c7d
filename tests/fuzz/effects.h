#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "effect/effect_file.h"
#include "effect/target.h"

/// What the targets for the formats of effects share.
namespace fx::fuzz {

EffectFile loadBytes(std::string_view name, std::string_view bytes, Target target = Target::Cocos2dx3);

/// The hash of the first frames. Empty for an effect that would take long, and for values that are not
/// finite.
std::optional<std::uint64_t> briefHash(const Effect& effect);

/// Loads a file. A refusal must have a reason, and an effect must play the same after it is written and read.
bool runEffect(std::string_view name, std::string_view bytes, Target target);

/// Chosen by the size, so that an input stays a plain file.
inline Target targetFor(std::string_view bytes) {
  return static_cast<Target>(bytes.size() % kTargetNames.all.size());
}

}  // namespace fx::fuzz
