#include "gate/convert/picture.h"

#include <fmt/core.h>

#include "base/text.h"
#include "formats/legacy/keys.h"
#include "image/decode.h"
#include "image/deflate.h"
#include "image/png.h"
#include "os/paths.h"

namespace fx::convert {
namespace {

/// Empty for a format that some target does not read.
std::string_view portableExtension(image::Codec codec) {
  if (codec == image::Codec::Jpeg) return ".jpg";
  if (codec == image::Codec::Webp) return ".webp";
  return codec == image::Codec::Png ? ".png" : "";
}

/// Engines tell a packed texture, such as "a.pvr.ccz", by both of its extensions.
std::string extensionsOf(const std::string& path) {
  const std::string last = paths::extension(path);
  return last == ".ccz" || last == ".gz" ? paths::extension(paths::stem(path)) + last : last;
}

Result<Picture> checkedPicture(std::string bytes, std::string_view extension, std::uint64_t fingerprint) {
  if (!showsPixels(bytes, fingerprint)) return Error{"the texture would not keep its pixels"};
  return Picture{std::make_shared<const std::string>(std::move(bytes)), std::string(extension), fingerprint};
}

/// An embedded image that we do not decode, byte for byte.
Result<Picture> undecodedPicture(const EffectFile& file, std::uint64_t fingerprint) {
  auto unpacked = image::unpack(embeddedText(file));
  if (!unpacked) return Error{"its embedded image cannot be unpacked"};
  const image::Codec codec = image::codecOf(unpacked->fileBytes);
  // Engines tell one GPU format from another by content.
  std::string extension = codec == image::Codec::Gpu ? ".pvr" : "." + lowerCase(image::kCodecNames.of(codec));
  return Picture{std::make_shared<const std::string>(std::move(unpacked->fileBytes)), std::move(extension),
                 fingerprint};
}

}  // namespace

/// Encoding is slow, so it happens outside the lock. Two threads may then both make a picture, with equal
/// bytes.
template <typename Make>
Result<Picture> PictureStore::once(std::uint64_t fingerprint, const std::string& source, const Make& make) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = made_.find({fingerprint, source}); found != made_.end()) return found->second;
  }
  Result<Picture> picture = make();
  const std::scoped_lock lock(mutex_);
  if (picture) made_.try_emplace({fingerprint, source}, *picture);
  return picture;
}

Result<Picture> PictureStore::encode(const image::Image& image, image::Storage storage) {
  const std::uint64_t fingerprint = image::fingerprintOf(image);
  // With colour channels, the engine would premultiply it.
  const bool grey = storage == image::Storage::Grey;
  return once(fingerprint, grey ? "grey" : "", [&] {
    return checkedPicture(grey ? image::encodeGreyPng(image) : image::encodePng(image), ".png", fingerprint);
  });
}

Result<Picture> PictureStore::copy(const image::Texture& texture, const EffectFile& user) {
  if (texture.source == image::Texture::Source::Embedded && !texture.image)
    return undecodedPicture(user, texture.fingerprint);
  if (texture.source != image::Texture::Source::File)
    return texture.image ? encode(*texture.image, texture.storage) : Picture{};
  return once(texture.fingerprint, texture.path + (isLegacy(user.format) ? "" : " as it is"),
              [&]() -> Result<Picture> {
                auto bytes = files_.read(texture.path);
                if (!bytes)
                  return Error{fmt::format("its texture cannot be read: {}", bytes.error().message)};
                if (!texture.image) {
                  return Picture{std::make_shared<const std::string>(*std::move(bytes)),
                                 extensionsOf(texture.path), texture.fingerprint};
                }
                // A JSON effect keeps its look as written, so its image must stay one that the loader treats
                // alike.
                if (!isLegacy(user.format) && (texture.storage == image::Storage::Straight ||
                                               texture.storage == image::Storage::Unmarked)) {
                  const auto stored = image::decode(*bytes);
                  if (stored)
                    return checkedPicture(*std::move(bytes), extensionsOf(texture.path),
                                          image::fingerprintOf(*stored));
                }
                const std::string_view extension = portableExtension(image::codecOf(*bytes));
                if (extension.empty()) return encode(*texture.image);
                return checkedPicture(*std::move(bytes), extension, texture.fingerprint);
              });
}

std::string_view embeddedText(const EffectFile& file) {
  const Value* data = file.root().find(legacy::infoOf(legacy::Key::TextureImageData).name);
  return data != nullptr ? trimmed(data->text) : std::string_view();
}

bool showsPixels(std::string_view bytes, std::uint64_t fingerprint) {
  const auto decoded = image::decode(bytes);
  return decoded && image::fingerprintOf(*decoded) == fingerprint;
}

}  // namespace fx::convert
