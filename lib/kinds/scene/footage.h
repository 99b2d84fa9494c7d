#pragma once

#include <memory>

#include "gate/kind.h"
#include "kinds/scene/loading.h"
#include "render/footage.h"

namespace fx::scene {

/// What the scene's camera sees under the profile: the grid, lights, particles and sprites, over a line of
/// what was granted and asked for. Its highlight is the frame that asks for the most particles. Faults of
/// textures are added to `findings`, and do not stop it.
OrFindings<std::unique_ptr<render::Footage>> sceneFootage(const gate::Subject& subject,
                                                          const PlayChoices& choices,
                                                          const render::PictureOptions& options,
                                                          Findings& findings);

/// The same for a scene that is loaded already.
OrFindings<std::unique_ptr<render::Footage>> productionFootage(Production production,
                                                               textures::TextureLibrary& textures,
                                                               const render::PictureOptions& options,
                                                               Findings& findings);

}  // namespace fx::scene
