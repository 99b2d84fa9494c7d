#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/assignment.h"
#include "effect/effect_file.h"
#include "effect/target.h"
#include "formats/creator/particle_component.h"
#include "formats/legacy/keys.h"

/// Creator's 2D particle component. Its fields are mapped to the keys of a plist, so that all which serves a
/// plist serves it too, and findings are put back into its own words at the end.
namespace fx::creator {

/// Whether the field of this bare name has a say in what a 2D component shows.
bool isParticleField(std::string_view bare);

/// Whether no other component or script is likely to have a field of this bare name.
bool isOnlyParticleField(std::string_view bare);

struct Particles2d : ParticleComponent {
  explicit Particles2d(Component component);

  bool custom = false;
  AssetField file;
  AssetField frame;
  AssetField material;

  // The rest is set where the project is known. A `frame` that is not drawn is cleared there too.

  /// Null unless it gives the numbers or the texture.
  std::shared_ptr<const ParsedFile> plist;
  std::string plistPath;
  std::string materialPath;
  std::optional<Blend> materialBlend;
  /// False if a fault leaves its numbers unknown.
  bool plays = true;

  bool hasOwnNumbers() const { return custom || !plist; }
  bool hasPlistTexture() const { return plist && frame.uuid.empty(); }
};

/// Null unless the file is a 2D component.
const Particles2d* flatComponentOf(const ParsedFile& file);

/// `formats::readEffect` for a component. The keys of the parsed file's document win over all others.
void readParticles(EffectFile& file, ReadOptions options);

/// The same assignment with a plist's key, if it names a field.
Assignment withPlistKey(Assignment assignment);

/// What the component calls a key of a plist. Empty if the key is not its own.
std::string fieldNameOf(const Particles2d& component, std::string_view name);

/// Puts the value of a plist's key into `fields`, which began as the component's, in the units of its field.
/// With null it takes the key away. Fails where that is not for the component to say, and tells whose it is.
Status putField(const Particles2d& component, legacy::Key key, const Value* value, Value& fields);

/// Why the prefab has no say in a key; else empty.
std::string otherOwnerOf(const Particles2d& component, legacy::Key key);

/// Whether the component's own fields or material give this key of a plist.
bool ownsKey(const Particles2d& component, std::string_view key);

/// Gives a finding about a component its line and the names of its fields, and takes the fix away, since a
/// value may stand for another file's. A remedy stays if the values are the component's own.
void inOwnWords(const ParsedFile& parsed, Finding& finding);

}  // namespace fx::creator
