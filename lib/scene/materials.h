#pragma once

#include <cstdint>
#include <vector>

#include "base/names.h"
#include "scene/scene.h"

namespace fx::scene {

/// The table that every fire grid starts with: the floor, then the built-in materials.
std::vector<Material> builtInMaterials();

enum class Theme : std::uint8_t { DryCellar, DampCave };
inline constexpr Names<Theme, 2> kThemeNames{{"dry-cellar", "damp-cave"}};

/// Its materials are places in the built-in table.
Generation generationFor(Theme theme);

}  // namespace fx::scene
