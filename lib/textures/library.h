#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/finding.h"
#include "effect/effect_file.h"
#include "image/texture.h"
#include "project/asset_index.h"
#include "project/discovery.h"
#include "project/settings.h"

/// The way into this layer: the textures of an effect, as its target engine would find them.
/// docs/reference/textures.md has the order of lookup.
namespace fx::textures {

/// A file that embeds other pixels under the same name as another file of its folder.
struct NameClash {
  project::InputFile file;
  Finding finding;
};

/// Finds and decodes textures for one run. Threads may share it; each distinct image is decoded once, as far
/// as 256 MiB hold them. It lists a folder once, so it does not see files that are written later.
class TextureLibrary {
 public:
  /// The arguments must outlive it.
  TextureLibrary(os::Files& files, const project::Settings& settings, const project::Games& games,
                 const project::AssetIndex& assetIndex);
  ~TextureLibrary();

  /// One texture for each emitter of `file`, which lies at `place`, as the target finds them. What is
  /// missing, corrupt or doubtful is added to `findings`.
  std::vector<image::Texture> resolve(const project::InputFile& place, const EffectFile& file,
                                      const ReadOptions& reading, Findings& findings);

  /// Among the inputs resolved so far, by folder, name and path: the same for any order of the calls.
  std::vector<NameClash> nameClashes() const;

  /// Whether an input resolved so far looks for an image at `path`, there or not. A file written there would
  /// become its texture.
  bool isLookedFor(const std::string& path) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fx::textures
