#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "effect/effect.h"
#include "gate/comparison.h"
#include "textures/library.h"

/// What an effect is, apart from how it plays. Baselines store these fingerprints, so their definitions never
/// change.
namespace fx::particles {

/// A parameter or a part of one, by its name in version 2, such as "size.start", with its value in words.
struct ParameterInWords {
  /// Empty for the effect as a whole.
  std::string emitter;
  std::string name;
  std::string value;
};

struct EffectIdentity {
  /// Of every parameter but the seed, the generator, extras and the names of textures.
  std::uint64_t effect = 0;
  /// Of texture pixels, blending and whatever else decides how a given particle is drawn.
  std::uint64_t look = 0;
  /// The same with the pixels as the target draws them. Empty in a baseline that does not hold it.
  std::optional<std::uint64_t> drawnLook;
  /// Of the first random numbers that each emitter draws.
  std::uint64_t streams = 0;
  std::uint32_t seed = 0;
  Generator generator = Generator::Counter;
  /// Those that `effect` covers, and each emitter's texture. Empty in a baseline of an effect that has very
  /// many.
  std::vector<ParameterInWords> parameters;
};

/// `textures` has one entry for each emitter.
EffectIdentity identityOf(const Effect& effect, std::span<const image::Texture> textures);

/// The replay hash of a small copy of the effect that draws no random number. It shows a change of arithmetic
/// exactly, even when the random streams changed with it.
std::uint64_t steadyHash(const Effect& effect, std::uint32_t frames);

/// The edits that lead from one to the other. A parameter that one side leaves out is shown with its default.
std::vector<gate::ParameterChange> changesBetween(const EffectIdentity& before, const EffectIdentity& after);

}  // namespace fx::particles
