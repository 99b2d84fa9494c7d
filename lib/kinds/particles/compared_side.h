#pragma once

#include <memory>
#include <optional>

#include "gate/asset.h"
#include "kinds/particles/baseline.h"

/// Brings effects, dumps and baselines into one form, so that any two of them can be compared.
namespace fx::particles {

/// One side of a comparison of particles: an effect or a dump that can be played, or a baseline.
struct ComparedSide {
  /// A baseline has all of it; anything else only the inputs.
  Baseline known;
  /// Null for a baseline.
  std::unique_ptr<measure::FrameSource> source;
  /// Only for an effect. Its `effect` has the seed and generator that it is played with.
  std::optional<EffectFile> file;
  std::vector<image::Texture> textures;
  /// Its length if none were chosen.
  std::uint32_t ownFrames = 0;

  const measure::ReplaySettings& settings() const { return known.inputs.settings; }
  bool isDump() const { return !known.inputs.identity; }

  /// Null for a dump or a baseline.
  const Effect* effect() const { return file && file->effect ? &*file->effect : nullptr; }
};

/// Whether a baseline's length carries over even though nobody chose it. It does in a check, so that the
/// frames can be compared, and not in a new recording, which should show the whole of an effect that has
/// grown.
enum class Length : std::uint8_t { Own, Baselines };

inline bool isDump(const gate::Asset& asset) {
  return asset.parsed->syntax == Syntax::Table;
}

/// Prepares an effect or a dump. Settings that the user left open come from `recorded`, which may be null.
OrFindings<ComparedSide> openSide(const gate::Asset& asset, const ReplayInputs* recorded = nullptr,
                                  Length length = Length::Own);

OrFindings<ComparedSide> openSide(const SourceText& baseline);

/// Plays a side that has a source, and notes all that a baseline holds.
OrFinding<Baseline> recordBaseline(ComparedSide& side);

}  // namespace fx::particles
