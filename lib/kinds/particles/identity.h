#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "effect/effect.h"
#include "gate/comparison.h"
#include "kinds/particles/loading.h"
#include "kinds/particles/parameter_words.h"

/// What an effect is, apart from how it plays. Baselines store these fingerprints, so their definitions never
/// change.
namespace fx::particles {

struct EffectIdentity {
  /// Of every parameter but the seed, the generator, extras and the names of textures.
  std::uint64_t effect = 0;
  /// Of texture pixels, blending and whatever else decides how a given particle is drawn, and of the
  /// emitters that are only drawn.
  std::uint64_t look = 0;
  /// The same with the pixels as the target draws them, and all that is known of a texture without pixels.
  std::optional<std::uint64_t> drawnLook;
  /// The `drawnLook` of a conversion, if that differs: `migrate` spells out that the loader leaves a texture
  /// straight, and `export-plist` leaves it to the loader again. No baseline has it.
  std::optional<std::uint64_t> convertedLook;
  /// Of the first random numbers that each emitter draws.
  std::uint64_t streams = 0;
  /// Those that it is played with.
  std::uint32_t seed = 0;
  Generator generator = Generator::Counter;
  /// Those that `effect` covers, and each emitter's texture. Empty in a format 1 baseline of an effect that
  /// has very many.
  std::vector<ParameterInWords> parameters;
  /// With that seed and generator, and no extras. A format 1 baseline has none until `recoverModel`.
  std::shared_ptr<const Effect> model;
  /// Like `drawnLook`, empty for a format 1 baseline.
  std::optional<Loading> loading;
};

/// Without `streams`, which belong to the simulator that plays or played it.
EffectIdentity identityOf(Effect effect, Loading loading);

/// Whether it has tiles, a facing or a tint.
bool hasModernLook(const Look& look);

/// Of all that moves the emitters that no hash sees; 0 if there are none.
std::uint64_t onlyDrawnFingerprint(const Effect& effect);

std::uint64_t streamsFingerprint(const Effect& effect);

/// Gives a format 1 baseline its model, if its words are whole and have its fingerprint.
void recoverModel(EffectIdentity& identity);

/// Whether particles that are alike are drawn differently.
bool looksDiffer(const EffectIdentity& one, const EffectIdentity& other);

/// The replay hash of a small copy of the effect that draws no random number. It shows a change of arithmetic
/// exactly, even when the random streams changed with it.
std::uint64_t steadyHash(const Effect& effect, std::uint32_t frames);

/// The edits that lead from one to the other. A parameter that one side leaves out is shown with its default.
std::vector<gate::ParameterChange> changesBetween(const EffectIdentity& before, const EffectIdentity& after);

/// For a file that lists an effect without being its baseline: all that can change how it plays or loads, in
/// words, and the edits between two such lists. `identity` needs its model and loading.
std::vector<ParameterInWords> allInWords(const EffectIdentity& identity);
std::vector<gate::ParameterChange> changesBetweenWords(std::vector<ParameterInWords> before,
                                                       std::vector<ParameterInWords> after);

}  // namespace fx::particles
