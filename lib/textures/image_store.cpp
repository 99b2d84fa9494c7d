#include "textures/image_store.h"

#include <fmt/core.h>

#include "base/fingerprint.h"
#include "image/deflate.h"

namespace fx::textures {
namespace {

std::string contentKey(std::string_view kind, std::string_view bytes) {
  return fmt::format("{} {} {}", kind, bytes.size(), fingerprint(bytes));
}

StoredImage storedAs(image::Codec codec, image::Image pixels) {
  const std::uint64_t print = image::fingerprintOf(pixels);
  return {codec, std::make_shared<const image::Image>(std::move(pixels)), print};
}

bool mayBePremultiplied(const image::Image& image) {
  for (std::size_t i = 0; i < image.rgba.size(); ++i) {
    if (image.rgba[i] > image.rgba[i | 3]) return false;
  }
  return true;
}

StoredImage cutFrame(const StoredImage& sheet, const SpriteFrame& frame) {
  const image::Rect area = frame.areaInSheet();
  const image::Image& whole = *sheet.image;
  if (area.x < 0 || area.y < 0 || area.width < 1 || area.height < 1 ||
      area.x + area.width > std::int64_t{whole.width} || area.y + area.height > std::int64_t{whole.height}) {
    return {.fault = image::DecodeError{
                fmt::format("its frame of {} x {} at {}, {} lies outside its {} x {} pixels", area.width,
                            area.height, area.x, area.y, whole.width, whole.height)}};
  }
  const image::Rect& full = frame.untrimmed;
  if (std::cmp_greater(std::max(full.width, full.height), limits::kTextureSide)) {
    return {.fault =
                image::DecodeError{fmt::format("its frame has {} x {} pixels; the limit for a side is {}",
                                               full.width, full.height, limits::kTextureSide),
                                   true}};
  }
  image::Image part = image::cropped(whole, area);
  if (frame.rotated) part = image::turnedLeft(part);
  return storedAs(sheet.codec,
                  full.width > 0 && full.height > 0 ? image::cropped(part, full) : std::move(part));
}

}  // namespace

StoredImage ImageStore::fromFile(const std::string& path) {
  return *images_.get(path, [&] {
    const auto bytes = files_.read(path);
    if (bytes) return fromBytes(*bytes);
    return StoredImage{.fault = image::DecodeError{bytes.error().message, bytes.error().tooLarge}};
  });
}

StoredImage ImageStore::fromEmbedded(std::string_view text) {
  return *images_.get(contentKey("embedded", text), [&] {
    const auto unpacked = image::unpack(text);
    if (!unpacked) return StoredImage{.fingerprint = fingerprint(text), .fault = unpacked.error()};
    StoredImage stored = fromBytes(unpacked->fileBytes);
    stored.uncompressed = !unpacked->compressed;
    return stored;
  });
}

StoredImage ImageStore::frameOf(const StoredImage& sheet, const SpriteFrame& frame) {
  const auto words = [](const image::Rect& r) {
    return fmt::format("{} {} {} {}", r.x, r.y, r.width, r.height);
  };
  const std::string key = fmt::format("frame {} {} {} {}", sheet.fingerprint, words(frame.area),
                                      frame.rotated, words(frame.untrimmed));
  if (!sheet.image)
    return {.codec = sheet.codec, .fingerprint = fingerprint(key), .lacksAlpha = sheet.lacksAlpha};
  StoredImage part =
      *images_.get(key, [&] { return shared(key, sheet.codec, [&] { return cutFrame(sheet, frame); }); });
  part.codec = sheet.codec;
  part.storage = sheet.storage;
  return part;
}

StoredImage ImageStore::asCocos2dxLoads(const StoredImage& stored) {
  const bool isTga = stored.codec == image::Codec::Tga;
  if (!stored.image || (!isTga && stored.storage != image::Storage::Unmarked)) return stored;
  const std::string key = fmt::format("loaded {}", stored.origin);
  StoredImage loaded = *images_.get(key, [&] {
    if (!isTga && !mayBePremultiplied(*stored.image)) return stored;
    StoredImage made = shared(key, stored.codec, [&] {
      image::Image pixels = isTga ? image::upsideDown(*stored.image) : *stored.image;
      if (!isTga) image::unpremultiply(pixels);
      return storedAs(stored.codec, std::move(pixels));
    });
    made.storage = isTga ? stored.storage : image::Storage::Premultiplied;
    made.oddity = stored.oddity;
    return made;
  });
  loaded.uncompressed = stored.uncompressed;
  return loaded;
}

StoredImage ImageStore::fromBytes(std::string_view bytes) {
  const image::Codec codec = image::codecOf(bytes);
  const bool isBitmap = codec == image::Codec::Tga || codec == image::Codec::Bmp;
  if (codec != image::Codec::Unknown && !image::canDecode(bytes))
    return {.codec = codec, .fingerprint = fingerprint(bytes), .lacksAlpha = image::isOpaqueGpuImage(bytes)};
  StoredImage stored = shared(contentKey("bytes", bytes), codec, [&] {
    auto decoded = image::decode(bytes);
    return decoded ? storedAs(codec, *std::move(decoded))
                   : StoredImage{.codec = codec, .fingerprint = fingerprint(bytes), .fault = decoded.error()};
  });
  if (isBitmap) stored.ofBytes = fingerprint(bytes);
  if (!stored.image) return stored;
  stored.storage = image::storageOf(bytes);
  stored.oddity = image::oddityOf(bytes);
  return stored;
}

StoredImage ImageStore::shared(const std::string& key, image::Codec codec,
                               const std::function<StoredImage()>& make) {
  std::unique_lock lock(madeMutex_);
  StoredImage stored{codec, made_[key].image.lock(), made_[key].fingerprint};
  if (!stored.image) {
    lock.unlock();
    stored = make();
    lock.lock();
    // Another thread may have been quicker.
    if (auto same = made_[key].image.lock()) stored.image = std::move(same);
    made_[key] = {stored.image, stored.fingerprint};
  }
  stored.origin = fingerprint(key);
  return stored;
}

}  // namespace fx::textures
