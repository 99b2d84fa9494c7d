#include "base/base64.h"
#include "fuzz/targets.h"
#include "image/decode.h"
#include "image/deflate.h"
#include "image/png.h"

namespace fx::fuzz {
namespace {

Inputs imageSeeds() {
  Inputs seeds = filesIn({"tests/fixtures/images"}, {".png", ".tiff", ".jpg", ".webp", ".tga", ".bmp"});
  for (const std::string& file : filesIn({"tests/fixtures/images"}, {"rgba.png", "rgb.tiff"})) {
    seeds.push_back(encodeBase64(file));
    seeds.push_back(image::embed(file));
    seeds.push_back(encodeBase64(image::deflated(file, image::Wrapper::Zlib)));
  }
  return seeds;
}

/// Otherwise nearly every change to a PNG would end at a checksum.
std::string withTrueChecksums(std::string_view png) {
  constexpr std::size_t kFraming = 12;
  std::string mended(image::kPngSignature);
  png.remove_prefix(mended.size());
  while (png.size() >= kFraming && image::bigEndianAt(png) <= png.size() - kFraming) {
    const std::size_t length = image::bigEndianAt(png);
    image::appendChunk(mended, png.substr(4, 4), png.substr(8, length));
    png.remove_prefix(length + kFraming);
  }
  return mended.append(png);
}

bool runImageFile(std::string_view bytes) {
  const auto picture = image::decode(bytes);
  require(!image::isOpaqueGpuImage(bytes) || bytes.size() >= 8, "a GPU format has a header");
  if (!picture) {
    require(!picture.error().message.empty(), "a refusal has a reason");
    return false;
  }
  const std::size_t pixels = std::size_t{picture->width} * picture->height;
  require(pixels > 0 && picture->rgba.size() == 4 * pixels, "an image has four bytes a pixel");
  const image::Oddity oddity = image::oddityOf(bytes);
  require(!oddity.losesOnlyAlpha || !oddity.what.empty(), "an oddity has a name");
  if (pixels > 1024) return true;
  const auto copy = image::decode(image::encodePng(*picture));
  require(copy && *copy == *picture, "a PNG keeps the pixels");
  return true;
}

bool runImage(std::string_view bytes) {
  const auto copy = decodeBase64(encodeBase64(bytes));
  require(copy && *copy == bytes, "base64 keeps the bytes");
  if (const auto unpacked = image::unpack(bytes)) return runImageFile(unpacked->fileBytes);
  return runImageFile(bytes) ||
         (bytes.starts_with(image::kPngSignature) && runImageFile(withTrueChecksums(bytes)));
}

}  // namespace

Fuzzer imageFuzzer() {
  return {"image", imageSeeds, runImage};
}

}  // namespace fx::fuzz
