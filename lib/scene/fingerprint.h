#pragma once

#include <cstdint>
#include <span>

#include "scene/scene.h"

/// Whether a scene was edited. How its file is laid out or spelt does not count, nor do seed and duration.
/// Baselines and saved states store these values, so what goes into them cannot change.
namespace fx::scene {

/// Of all that logic reads.
std::uint64_t logicFingerprint(const Scene& scene);

/// Of what only presentation reads: camera, places, priorities, and which file plays where.
std::uint64_t stagingFingerprint(const Scene& scene);

/// The same in full, with the colours of materials and each actor apart. In place of its path, each of
/// `Scene::effects` counts by its entry in `effects`. Nothing stores this one, so it may learn new keys.
std::uint64_t presentationFingerprint(const Scene& scene, std::span<const std::uint64_t> effects);

}  // namespace fx::scene
