#pragma once

#include "effect/json/field.h"
#include "scene/scene.h"

/// The key `played` of a scene file, which a game writes.
namespace fx::scene {

/// Call it when the fire is read. It adds the spawned files to `scene.effects`.
PlayThrough readPlayThrough(const json::Field& field, Scene& scene);

Value writePlayThrough(const PlayThrough& played, const Scene& scene);

}  // namespace fx::scene
