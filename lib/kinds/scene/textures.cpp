#include "kinds/scene/textures.h"

#include <fmt/core.h>

#include <set>

#include "base/limits.h"
#include "base/rules/reading.h"

namespace fx::scene {

Result<Textures, Finding> resolveTextures(const Production& production, textures::TextureLibrary& library,
                                          Findings& findings) {
  Textures textures;
  std::set<const image::Image*> held;
  std::size_t heldBytes = 0;
  for (const project::Input& input : production.inputs) {
    for (const image::Texture& texture : textures.emplace_back(library.resolve(input, findings))) {
      if (texture.image && held.insert(texture.image.get()).second) heldBytes += texture.image->rgba.size();
    }
    if (heldBytes > limits::kInflatedBytes) {
      return fileFinding(rules::kLimitExceeded, production.path,
                         fmt::format("the textures of its effects take more than the limit of {} bytes",
                                     limits::kInflatedBytes),
                         "use smaller images");
    }
  }
  return textures;
}

}  // namespace fx::scene
