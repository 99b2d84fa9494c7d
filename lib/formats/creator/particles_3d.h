#pragma once

#include <array>
#include <string>
#include <string_view>

#include "effect/effect_file.h"
#include "formats/creator/field_reader.h"
#include "formats/creator/particle_component.h"

/// Creator's 3D particle component, as an effect with the timing `creator-3d`. Its first emitter has the
/// particles, and a second one their trails.
namespace fx::creator {

/// What a material makes of the particles, or of their trails.
struct Surface {
  AssetField material;
  /// Has the blend, the tint and the part of the texture.
  Look look{.blend = kAdditiveBlend};
  /// A uuid, `kGreyTexture`, or empty if it is not known.
  std::string texture;
  /// In words; empty for the first techniques of Creator's own shaders for particles, which `look` describes.
  std::string shader;
  /// What of the material is not drawn, as the subject of a sentence. May be empty.
  std::string standIn;
};

/// What Creator's shaders for particles draw where a material has no texture.
inline constexpr std::string_view kGreyTexture = "grey";
/// The member of an emitter in `EffectFile::root` that holds `Surface::texture`.
inline constexpr std::string_view kTextureIdKey = "textureUuid";

struct Particles3d : ParticleComponent {
  explicit Particles3d(Component component);

  /// One for each emitter. All but their materials' names is set where the project is known.
  std::array<Surface, 2> surfaces;
  /// Is drawn in place of the built-in material's texture.
  AssetField mainTexture;
};

/// Null unless the file is a 3D component.
const Particles3d* spatialComponentOf(const ParsedFile& file);

/// `formats::readEffect` for a 3D component. What the model has no place for becomes a member of the root, in
/// words, unless it has its default.
void readParticles3d(EffectFile& file);

/// The module with this name if it is switched on; else an absent field.
SavedField moduleOf(const SavedField& component, std::string_view name);

/// Whether the class is one of those that Creator 2 and the early Creator 3 saved.
bool hasOldClass(const SavedField& component);

}  // namespace fx::creator
