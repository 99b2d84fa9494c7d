#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "image/decode.h"
#include "os/once_cache.h"
#include "textures/sprite_frames.h"

/// The decoded images of a run. Many effects share a texture, so they are kept by content as well as by path.
namespace fx::textures {

/// What became of an image file's bytes. Without `image` and `fault`, the codec is one that we do not decode.
struct StoredImage {
  image::Codec codec = image::Codec::Unknown;
  std::shared_ptr<const image::Image> image;
  std::uint64_t fingerprint = 0;
  std::optional<image::DecodeError> fault;
  /// An embedded image without gzip or zlib around it.
  bool uncompressed = false;
  /// Equal for those that share one `image`. Equal pixels from other bytes or another frame are held twice.
  std::uint64_t origin = 0;
  image::Storage storage = image::Storage::Color;
  image::Oddity oddity;
  /// See `image::Texture`.
  bool lacksAlpha = false;
  /// The fingerprint of a TGA's or BMP's bytes, by which simulation 1 knows it.
  std::uint64_t ofBytes = 0;

  std::size_t weight() const { return sizeof(StoredImage) + (image ? image->rgba.size() : 0); }
};

/// Decodes each distinct image once. Threads may share it.
class ImageStore {
 public:
  explicit ImageStore(os::Files& files) : files_(files) {}

  StoredImage fromFile(const std::string& path);
  StoredImage fromEmbedded(std::string_view text);

  /// A frame of `sheet`, which has no fault: upright, and with the margins that were trimmed off it.
  StoredImage frameOf(const StoredImage& sheet, const SpriteFrame& frame);

  /// As the loaders of Cocos2d-x and Axmol hand it on. They leave a TGA's rows running upward, so it shows
  /// upside down. An unmarked TIFF whose colours never exceed its alpha is premultiplied, as they suppose.
  StoredImage asCocos2dxLoads(const StoredImage& stored);

 private:
  struct Made {
    std::weak_ptr<const image::Image> image;
    std::uint64_t fingerprint = 0;
  };

  StoredImage fromBytes(std::string_view bytes);
  /// The image that was made under `key` if it is still in use, and else a new one.
  StoredImage shared(const std::string& key, image::Codec codec, const std::function<StoredImage()>& make);

  os::Files& files_;
  OnceCache<StoredImage> images_{limits::kInflatedBytes};
  /// By content. An image that has left the cache but is still in use must not be held twice.
  std::map<std::string, Made> made_;
  std::mutex madeMutex_;
};

}  // namespace fx::textures
