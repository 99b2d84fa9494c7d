#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "effect/effect_file.h"
#include "effect/target.h"
#include "formats/creator/hierarchy.h"

/// What Creator's 2D and 3D particle components have in common.
namespace fx::creator {

/// What the classes of all particle components start with.
inline constexpr std::string_view kParticleClass = "cc.ParticleSystem";

enum class ParticleClass : std::uint8_t { None, Flat, Spatial };

/// Creator 2 and 3 use one name for different classes, so `isCreator2` decides where the fields do not.
ParticleClass particleClassOf(const Value& fields, bool isCreator2);

/// A field that names an asset.
struct AssetField {
  /// Empty if it names none.
  std::string uuid;
  std::string name;
  Span span;
};

/// A component, and what the project has for the assets that it names. `ParsedFile::component` holds it, as a
/// `Particles2d` or a `Particles3d`.
struct ParticleComponent : Component {
  ParticleComponent(Component component, ParticleClass itsClass)
      : Component(std::move(component)), particleClass(itsClass) {}

  ParticleClass particleClass;
  /// It is read for this engine whenever the run's is no Creator.
  Target home = Target::Creator3;

  // The rest is set where the project is known.

  /// The absolute paths of its plist and its materials.
  std::vector<std::string> linkedPaths;
  /// Of those links.
  Findings faults;

  /// Empty if the field is absent.
  std::optional<bool> flag(std::string_view bare) const;

  bool isSpatial() const { return particleClass == ParticleClass::Spatial; }
  Target targetFor(Target wanted) const { return traitsOf(wanted).creatorRules ? wanted : home; }
};

}  // namespace fx::creator
