#pragma once

#include <optional>

#include "base/finding.h"
#include "base/value.h"
#include "scene/scene.h"

namespace fx::scene {

inline constexpr std::uint32_t kSceneFormat = 2;

/// Reads a complete document of the reporter's source. Empty after an error.
std::optional<Scene> readScene(const Value& root, Reporter& reporter);

}  // namespace fx::scene
