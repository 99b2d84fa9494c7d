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

/// What an emitter is drawn with, on the target. Where the target would fail on an image that is plainly the
/// one meant (a name in the wrong case, a TIFF), it is that image, and an error says so.
struct Texture {
  enum class Source : std::uint8_t { None, File, Embedded, SheetFrame };

  Source source = Source::None;
  /// The image file or sprite sheet, absolute; empty for an embedded image.
  std::string path;
  /// Upright, and cut out of its sheet, but before `Look::subTexture`. Null when the source is `None`, and
  /// for a format that engines read and we do not, such as PVR.
  std::shared_ptr<const image::Image> image;
  /// Of the size and pixels alone, whatever the container; of the bytes if they are not decoded; else 0.
  std::uint64_t fingerprint = 0;
};

/// A file that embeds other pixels under the same name as another file of its folder.
struct NameClash {
  InputFile file;
  Finding finding;
};

/// Finds and decodes textures for one run. Threads may share it; each distinct image is decoded once, as far
/// as 256 MiB hold them. It lists a folder once, so it does not see files that are written later.
class TextureLibrary {
 public:
  explicit TextureLibrary(const Settings& settings);
  ~TextureLibrary();

  /// One texture for each emitter of `input`, which must hold an effect. What is missing, corrupt or doubtful
  /// is added to `findings`.
  std::vector<Texture> resolve(const Input& input, Findings& findings);

  /// Among the inputs resolved so far, by folder, name and path: the same for any order of the calls.
  std::vector<NameClash> nameClashes() const;

  /// Whether an input resolved so far looks for an image at `path`, there or not. A file written there would
  /// become its texture.
  bool isLookedFor(const std::string& path) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace fx::project
