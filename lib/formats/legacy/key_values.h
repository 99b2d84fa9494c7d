#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "effect/effect.h"
#include "effect/target.h"
#include "formats/legacy/keys.h"

/// The step between a legacy file's keys and an emitter, in both directions. All that an engine makes of a
/// value is decided here, so that reading and exporting cannot disagree.
namespace fx::legacy {

/// An emitter's `extras` hold, under this name, the keys that its members would not write back as they were.
inline constexpr std::string_view kExtrasName = "plist";
/// There a plist's data and dates, which JSON lacks, are objects with one member of these names.
inline constexpr std::string_view kDataName = "$data";
inline constexpr std::string_view kDateName = "$date";

/// The end size or end radius that means "as at the start".
inline constexpr float kSameAsStart = -1;

/// The GL factor of each value of Cocos Creator's own enumeration.
/// GCC 12 can lose the const of a `std::array name{...}`, and MinGW then fails to link the files that share
/// it.
inline constexpr auto kCreatorBlendFactors = std::to_array(
    {gl::kZero, gl::kOne, gl::kSrcAlpha, gl::kDstAlpha, gl::kOneMinusSrcAlpha, gl::kOneMinusDstAlpha,
     gl::kSrcColor, gl::kDstColor, gl::kOneMinusSrcColor, gl::kOneMinusDstColor, gl::kSrcAlphaSaturate});

/// OpenGL's four factors of the constant blend colour. See `EngineTraits::hasBlendColor`.
constexpr bool usesBlendColor(std::int32_t factor) {
  return factor >= 0x8001 && factor <= 0x8004;
}

inline bool fitsFloat(double value) {
  return std::isfinite(static_cast<float>(value));
}

/// A file's values by key, before the target gives them a meaning. Numbers are finite as floats; a flag is 0
/// or 1.
struct KeyValues {
  std::array<std::optional<double>, kKeyCount> numbers;
  std::string configName;
  std::string textureFileName;

  std::optional<double>& operator[](Key key) { return numbers[static_cast<std::size_t>(key)]; }
  const std::optional<double>& operator[](Key key) const { return numbers[static_cast<std::size_t>(key)]; }

  /// 0 when absent.
  double number(Key key) const { return (*this)[key].value_or(0); }
  /// Cut toward zero, and clamped.
  std::int32_t integer(Key key) const;
  bool isRadiusMode() const { return integer(Key::EmitterType) == 1; }
};

/// The byte that a colour setting becomes on a target that keeps colours in bytes.
double colorLevelOf(double setting, Target target);

/// Whether the target's simulation depends on `key`, given the mode and the other values.
bool isInUse(Key key, const KeyValues& values, Target target);

/// The emitter that the target plays, without extras. Values that look alike give equal emitters.
Emitter toEmitter(const KeyValues& values, Target target);

/// The way back, for an emitter that `toEmitter` can give: every key that the target reads, and those of the
/// unused mode as 0. Fields that a plist does not have are passed over.
KeyValues toKeyValues(const Emitter& emitter, Target target);

}  // namespace fx::legacy
