#pragma once

#include "effect/json/field.h"
#include "scene/scene.h"

namespace fx::scene {

/// Reads the value of `fire`. The effects and signals that it names are added to `scene`.
FireGrid readFireGrid(const json::Field& field, Scene& scene);

}  // namespace fx::scene
