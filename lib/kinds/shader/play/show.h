#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "image/image.h"
#include "kinds/shader/play/render_state.h"
#include "kinds/shader/read/setup.h"

namespace fx::shader {

struct UniformValue {
  std::string name;
  bool whole = false;
  std::vector<float> numbers;
  /// For each of the numbers.
  std::vector<Decay> decays;
};

struct TextureBinding {
  std::string name;
  /// Null for a sampler that is not 2D.
  std::shared_ptr<const image::Image> picture;
  bool repeats = false;
};

struct DrawPass {
  std::string vertex;
  std::string fragment;
  RenderState state;
  std::vector<UniformValue> uniforms;
  std::vector<TextureBinding> textures;
};

/// All that it takes to draw a shader on a sprite.
struct Show {
  std::string path;
  Dialect dialect = Dialect::Creator3;
  std::shared_ptr<const image::Image> sprite;
  std::uint32_t grid = 1;
  std::optional<double> bounds;
  std::vector<DrawPass> passes;
  /// The switches that the file itself tests, and that are on or off.
  std::vector<std::string> ownSwitches;
  /// Whether the user chose how many frames to play, which lifts the limit on the time for all of them.
  bool framesChosen = false;
};

/// Compiles the passes that would draw a sprite, with the switches of a new material and USE_TEXTURE. `flags`
/// win over the file's own setup. On failure, the errors that stand in the way.
Result<Show, Findings> prepareShow(const SourceText& source, const Site& site,
                                   std::span<const SetupFlag> flags);

}  // namespace fx::shader
