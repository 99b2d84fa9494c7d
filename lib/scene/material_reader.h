#pragma once

#include <optional>
#include <string_view>

#include "effect/json/field.h"
#include "scene/scene.h"

namespace fx::scene {

/// Reads `effects` and `priority` over `look`. The grid's default look must name a `burning` effect.
void readLook(json::ObjectReader& object, Scene& scene, FireLook& look, bool isDefault = false);

/// Reads what an actor is like, and adds that kind to `grid`. Returns its place.
std::uint16_t readActorKind(json::ObjectReader& object, Scene& scene, FireGrid& grid);

/// Changes and extends the grid's table. The floor holds the look that materials and actors start with.
void readMaterials(const json::Field& table, Scene& scene, FireGrid& grid);

/// The material called `name`. If there is none, `field` fails.
std::optional<MaterialIndex> materialNamed(const json::Field& field, std::string_view name,
                                           const FireGrid& grid);
/// The material that the field's text names.
std::optional<MaterialIndex> readMaterialName(const json::Field& field, const FireGrid& grid);

}  // namespace fx::scene
