#pragma once

#include <vector>

#include "effect/json/field.h"
#include "scene/scene.h"

namespace fx::scene {

/// The table that every fire grid starts with: the floor, then the built-in materials.
std::vector<GridMaterial> builtInMaterials();

/// Reads the value of `fire`. The effects and signals that it names are added to `scene`.
FireGrid readFireGrid(const json::Field& field, Scene& scene);

}  // namespace fx::scene
