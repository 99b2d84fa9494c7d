#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "base/result.h"
#include "textures/library.h"

/// The image files that go with converted effects.
namespace fx::convert {

using Bytes = std::shared_ptr<const std::string>;

/// An image file to be written.
struct Picture {
  /// Null for no picture.
  Bytes bytes;
  /// With its dot.
  std::string extension;
  /// As `image::Texture` has it.
  std::uint64_t fingerprint = 0;
  /// The texture's name in the source, from which the file's is made.
  std::string name;
  /// Whether the file must have that name, because the effect keeps it as its atlas key.
  bool isAtlasKey = false;
};

/// Makes image files, each once, and checks that they decode to the pixels that went in. Threads may share
/// it.
class PictureStore {
 public:
  explicit PictureStore(os::Files& files) : files_(files) {}

  Result<Picture> encode(const image::Image& image, image::Storage storage = image::Storage::Color);

  /// The texture's own file if every engine reads it, or if we do not; otherwise a PNG. No picture for a
  /// missing texture, or for a frame of a sheet that we do not decode. `user` is the file that has it.
  Result<Picture> copy(const image::Texture& texture, const EffectFile& user);

 private:
  template <typename Make>
  Result<Picture> once(std::uint64_t fingerprint, const std::string& source, const Make& make);

  os::Files& files_;
  std::mutex mutex_;
  std::map<std::pair<std::uint64_t, std::string>, Picture> made_;
};

/// A legacy file's `textureImageData`; empty if it has none.
std::string_view embeddedText(const EffectFile& file);

/// Whether `bytes` are an image file with these pixels.
bool showsPixels(std::string_view bytes, std::uint64_t fingerprint);

}  // namespace fx::convert
