#pragma once

#include "gate/preview.h"
#include "kinds/scene/loading.h"
#include "kinds/scene/record.h"
#include "render/material.h"

/// What `render` and the pages show of a scene.
namespace fx::scene {

/// Those of all emitters, effect by effect, and where each effect's begin.
struct SceneMaterials {
  std::vector<render::EmitterMaterial> all;
  std::vector<std::size_t> firsts;

  /// For each view, its index in `all`.
  std::vector<std::size_t> indicesIn(const PresentedFrame& shown) const;
};

SceneMaterials materialsOf(const LoadedScene& loaded, const Textures& textures);

/// What the scene's camera sees under the profile: the grid, lights, particles and sprites, over a line of
/// what was granted and asked for. Its highlight is the frame that asks for the most particles. Faults of
/// textures are added to `findings`, and do not stop it.
OrFindings<render::Footage> footageOf(LoadedScene loaded, const render::PictureOptions& options,
                                      Findings& findings);

/// Charts of what was asked for and granted, and flat pictures of the whole grid, or without one what the
/// camera sees. Empty if the run fails.
std::optional<gate::Illustration> illustrateRun(LoadedScene loaded);

/// The charts that a baseline can give; empty if it has no presentation.
std::optional<gate::Illustration> illustrateRecord(const Record& record);

}  // namespace fx::scene
