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
  /// Null for a baseline, unless `replayBaseline` has given it one.
  std::unique_ptr<measure::FrameSource> source;
  /// Only for an effect that is read from its file.
  std::optional<EffectFile> file;
  std::vector<image::Texture> textures;
  /// Of resolving those.
  Findings textureFindings;
  /// Its length if none were chosen.
  std::uint32_t ownFrames = 0;
  /// A baseline's, for the findings of its replay.
  std::string path;

  const measure::ReplaySettings& settings() const { return known.inputs.settings; }
  bool isDump() const { return !known.inputs.identity; }

  /// With the seed and generator that it is played with. Null for a dump, and for a baseline without a
  /// source.
  const Effect* effect() const { return source && !isDump() ? known.inputs.identity->model.get() : nullptr; }
};

/// How long an effect is played if nobody chose a length.
enum class Length : std::uint8_t {
  Own,
  /// As the baseline says, so that a check can compare the frames.
  Baselines,
  /// Its own, and longer if an emitter has no particle by then: for a new baseline.
  Recording,
};

inline bool isDump(const gate::Asset& asset) {
  return asset.parsed->syntax == Syntax::Table;
}

/// Prepares an effect or a dump. Settings that the user left open come from `recorded`, which may be null.
OrFindings<ComparedSide> openSide(const gate::Asset& asset, const ReplayInputs* recorded = nullptr,
                                  Length length = Length::Own);

OrFindings<ComparedSide> openSide(const SourceText& baseline);

/// Makes an effect's baseline a side that can be played, if it holds the whole effect and that still plays to
/// its hash. Otherwise the simulator has changed, and what the baseline stored must speak for it.
void replayBaseline(ComparedSide& side);

/// For a dump that ends after its header. It can be played, but to record it or let it in would gate nothing.
std::optional<Finding> lackOfRows(const ComparedSide& side);

/// Plays a side that has a source, and notes all that a baseline holds.
OrFinding<Baseline> recordBaseline(ComparedSide& side);

}  // namespace fx::particles
