#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "base/finding.h"
#include "image/image.h"
#include "project/input.h"
#include "project/settings.h"

namespace fx::project {

/// What an emitter is drawn with, on the target.
struct Texture {
  enum class Source : std::uint8_t { None, File, Embedded, SheetFrame };

  Source source = Source::None;
  /// The image file or sprite sheet, absolute; empty for an embedded image.
  std::string path;
  /// Upright, and cut out of its sheet, but before `Look::subTexture`. Null when the source is `None`.
  std::shared_ptr<const image::Image> image;
  /// Of the size and pixels alone, whatever the container; 0 without an image.
  std::uint64_t fingerprint = 0;
};

/// Finds and decodes textures for one run. Threads may share it; each distinct image is decoded once.
class TextureLibrary {
 public:
  explicit TextureLibrary(const Settings& settings);
  ~TextureLibrary();

  /// One texture for each emitter of `input`, which must hold an effect. What is missing, corrupt or doubtful
  /// is added to `findings`.
  std::vector<Texture> resolve(const Input& input, Findings& findings);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fx::project
