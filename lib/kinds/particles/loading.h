#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "effect/effect_file.h"
#include "effect/target.h"
#include "gate/comparison.h"
#include "image/texture.h"
#include "kinds/particles/parameter_words.h"

/// What an engine takes from an effect's file besides the model, which no replay shows: its textures, the
/// values that only a game gives a meaning, and whether it loads at all.
namespace fx::particles {

/// What is known of an emitter's texture without its pixels. Its name is in the emitter's `Look`.
struct TextureIdentity {
  enum class State : std::uint8_t { NotFound, Unreadable, Bytes, Pixels };

  State state = State::NotFound;
  /// Of the pixels, or else of the bytes, as far as there are any.
  std::uint64_t fingerprint = 0;
  // Only with pixels.
  std::uint64_t drawnFingerprint = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
};
inline constexpr Names<TextureIdentity::State, 4> kTextureStateNames{
    {"not-found", "unreadable", "bytes", "pixels"}};

struct Loading {
  /// One for each emitter.
  std::vector<TextureIdentity> textures;
  /// Of a legacy file or a component, such as `positionType`, unless they have their defaults.
  std::vector<ParameterInWords> engineValues;
  /// The rules, sorted, by which the target refuses the file or an image that fxgate can still read.
  std::vector<std::string> faults;
  /// The file's own, which a chosen seed hides.
  std::uint32_t seed = 0;
  /// It has a say in how textures are drawn, whatever the file's format.
  Target target = ReadOptions().target;
};

/// Among the findings of reading `file` and of resolving its `textures`, those of `Loading::faults`.
Findings loadFaultsIn(const EffectFile& file, std::span<const image::Texture> textures,
                      const Findings& ofTextures);

Loading loadingOf(const EffectFile& file, const ReadOptions& reading,
                  std::span<const image::Texture> textures, const Findings& ofTextures);

/// The findings of resolving the textures that say why a baseline cannot hold their pixels, as warnings.
Findings unseenTextures(const Effect& effect, const Loading& loading, Findings ofTextures);

/// `simulation` is the earlier of the two sides'.
std::vector<gate::ParameterChange> engineValueChanges(const Loading& before, const Loading& after,
                                                      std::uint32_t simulation);

/// Empty if an edit of that engine value fails a check. Otherwise it passes with this note, since the game
/// decides whether it shows.
std::string_view remarkOn(std::string_view engineValue);

/// Whether this release knows an engine value of that name.
bool isEngineValue(std::string_view name);

}  // namespace fx::particles
