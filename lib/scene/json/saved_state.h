#pragma once

#include <cstdint>
#include <optional>

#include "base/finding.h"
#include "base/value.h"
#include "scene/logic/state.h"
#include "scene/scene.h"

/// The logic's state as a document of schemas/scene-state-1.schema.json. It holds what has changed since the
/// start; the level comes again from the scene and the seed.
namespace fx::scene {

inline constexpr std::uint32_t kStateFormat = 1;

Value saveState(const Scene& scene, const LogicState& state);

/// Empty after an error. A state that contradicts itself, or was saved from other logic, is refused.
std::optional<LogicState> loadState(const Scene& scene, const Value& root, Reporter& reporter);

}  // namespace fx::scene
