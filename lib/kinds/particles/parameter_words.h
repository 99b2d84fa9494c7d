#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "effect/effect.h"

/// An effect as lines that an artist can read, such as "size.start 58 +- 12", and back. Diffs show these
/// words, and baselines store and fingerprint them, so a spelling never changes. They come from the effect's
/// version 2 document, and so from the table of parameters.
namespace fx::particles {

/// A parameter or a part of one, by its name in version 2, such as "size.start", with its value in words.
struct ParameterInWords {
  /// Empty for the effect as a whole.
  std::string emitter;
  std::string name;
  std::string value;

  bool operator==(const ParameterInWords&) const = default;
};

/// The entry that lists the emitters' ids.
inline constexpr std::string_view kEmitterList = "emitters";

std::string valueInWords(const Value& value);

/// Those of the effect, `kEmitterList`, and then each emitter's. Defaults are left out, so a parameter that
/// joins the table later changes no existing effect's words. So are the seed, the generator and textures.
std::vector<ParameterInWords> inWords(const Effect& effect);

/// The way back, exact to the bit. It also takes "version", "seed" and "rng", and passes over textures. Empty
/// if a name or a value is unknown.
std::optional<Effect> effectFrom(std::span<const ParameterInWords> parameters);

}  // namespace fx::particles
