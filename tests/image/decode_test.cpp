#include "image/decode.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>

#include "image/deflate.h"
#include "image/png.h"
#include "os/parallel.h"
#include "support/files.h"

namespace fx::image {
namespace {

constexpr std::array kEveryFixture{"rgba.png",      "palette.png",    "interlaced.png",  "cgbi.png",
                                   "strips.tiff",   "subsampled.jpg", "progressive.jpg", "lzw.tiff",
                                   "lossless.webp", "palette.bmp",    "bit-fields.bmp"};

std::string imageFixture(std::string_view name) {
  return test::sourceBytes(std::string("tests/fixtures/images/").append(name));
}

Image decodedFixture(std::string_view name) {
  const auto image = decode(imageFixture(name));
  EXPECT_TRUE(image) << name << ": " << image.error().message;
  return image ? *image : Image{};
}

using Pixel = std::array<int, 4>;

/// What write_fixtures.py draws.
Pixel patternAt(int x, int y) {
  return {20 + 25 * x, 250 - 40 * y, 10 * x + 20 * y, 255 - 24 * x - 3 * y};
}

Pixel opaquePatternAt(int x, int y) {
  const Pixel pixel = patternAt(x, y);
  return {pixel[0], pixel[1], pixel[2], 255};
}

Pixel greyPatternAt(int x, int y) {
  const Pixel pixel = patternAt(x, y);
  return {pixel[0], pixel[0], pixel[0], pixel[3]};
}

int largestError(const Image& image, Pixel (*expected)(int, int)) {
  if (image.width != 9 || image.height != 5) return 999;
  int largest = 0;
  for (int i = 0; i < 9 * 5 * 4; ++i) {
    largest = std::max(largest, std::abs(image.rgba[i] - expected(i / 4 % 9, i / 36)[i % 4]));
  }
  return largest;
}

std::string pngOf(std::uint32_t width, std::uint32_t height, std::string_view rows, char depth = 8) {
  std::string png(kPngSignature);
  appendChunk(png, "IHDR", bigEndian(width) + bigEndian(height) + std::string{depth, 6, 0, 0, 0});
  appendChunk(png, "IDAT", deflated(rows, Wrapper::Zlib));
  appendChunk(png, "IEND", "");
  return png;
}

DecodeError decodeErrorOf(std::string_view bytes) {
  const auto image = decode(bytes);
  return image ? DecodeError{"it decoded"} : image.error();
}

TEST(Decode, LosslessContainersGiveTheExactPixels) {
  for (const char* name :
       {"rgba.png", "palette.png", "16-bit.png", "interlaced.png", "strips.tiff", "bottom-up.tiff",
        "lzw.tiff", "lossless.webp", "packed.tga", "rgba.bmp", "bit-fields.bmp"}) {
    EXPECT_EQ(largestError(decodedFixture(name), patternAt), 0) << name;
  }
  for (const char* name : {"rgb.png", "rgb.tiff", "rgb.bmp", "palette.bmp", "top-down.tga"})
    EXPECT_EQ(largestError(decodedFixture(name), opaquePatternAt), 0);
  for (const char* name : {"grey-alpha.png", "grey-alpha.tiff", "grey-packed.tga"}) {
    EXPECT_EQ(largestError(decodedFixture(name), greyPatternAt), 0) << name;
  }
}

TEST(Decode, SmallPixelsOfTgaAndBmp) {
  using namespace std::string_literals;
  // A run of two pixels of pure red, in five bits a channel.
  const std::string tga = "\0\0\x0A\0\0\0\0\0\0\0\0\0\2\0\1\0\x10\0\x81\0\x7C"s;
  EXPECT_EQ(*decode(tga), (Image{2, 1, {255, 0, 0, 255, 255, 0, 0, 255}}));
  EXPECT_EQ(decodeErrorOf(tga.substr(0, tga.size() - 1)).message, "the TGA data is cut short");
  // The bits 0 and 1, and a palette of blue and green.
  const std::string bmp = "BM\x42\0\0\0\0\0\0\0\x3E\0\0\0\x28\0\0\0\2\0\0\0\1\0\0\0\1\0\1\0"s +
                          std::string(24, '\0') + "\xFF\0\0\0\0\xFF\0\0\x40\0\0\0"s;
  EXPECT_EQ(*decode(bmp), (Image{2, 1, {0, 0, 255, 255, 0, 255, 0, 255}}));
}

TEST(Decode, PremultipliedContainersGiveStraightAlpha) {
  // At the pattern's least alpha, 51, half a step of premultiplied colour is 2.5 steps of straight colour.
  EXPECT_LE(largestError(decodedFixture("cgbi.png"), patternAt), 3);
  EXPECT_EQ(decodedFixture("cgbi.png"), decodedFixture("premultiplied.tiff"));
  EXPECT_EQ(codecOf(imageFixture("cgbi.png")), Codec::Cgbi);
}

TEST(Decode, JpegGivesTheRecordedPixelsOnEveryMachine) {
  const Image image = decodedFixture("subsampled.jpg");
  EXPECT_EQ(std::string(image.rgba.begin(), image.rgba.end()), imageFixture("subsampled.rgba"));
  EXPECT_EQ(decodedFixture("progressive.jpg"), image);
  EXPECT_LE(largestError(image, opaquePatternAt), 24);
}

TEST(Decode, ThreadsDoNotDisturbEachOther) {
  std::vector<Image> alone(kEveryFixture.size());
  std::transform(kEveryFixture.begin(), kEveryFixture.end(), alone.begin(), decodedFixture);
  std::atomic<int> different = 0;
  const auto check = [&](std::size_t i) {
    different += decodedFixture(kEveryFixture[i % alone.size()]) == alone[i % alone.size()] ? 0 : 1;
  };
  os::runInOrder(500, 4, check, [](std::size_t) {});
  EXPECT_EQ(different, 0);
}

TEST(Decode, AFileCutAnywhereIsRefusedOrStillWhole) {
  for (const char* name : kEveryFixture) {
    const std::string bytes = imageFixture(name);
    const Image whole = decodedFixture(name);
    for (std::size_t length = 0; length < bytes.size(); ++length) {
      const auto image = decode(bytes.substr(0, length));
      // The last field of a TIFF says what its alpha is, and libtiff forgives a lost tail.
      if (image && length + 20 < bytes.size())
        ADD_FAILURE() << name << " decodes from " << length << " bytes";
      if (image) ASSERT_EQ(image->rgba.size(), whole.rgba.size());
    }
  }
}

TEST(Decode, ADamagedByteNeverGivesAMalformedImage) {
  for (const char* name : kEveryFixture) {
    const std::string bytes = imageFixture(name);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      std::string damaged = bytes;
      damaged[i] ^= 0x41;
      if (const auto image = decode(damaged))
        ASSERT_EQ(image->rgba.size(), std::size_t{4} * image->width * image->height);
    }
  }
}

TEST(Decode, SaysWhatIsWrong) {
  std::string png = imageFixture("rgba.png");
  EXPECT_EQ(decodeErrorOf(png.substr(0, 60)).message, "the PNG data is cut short");
  png[50] ^= 1;
  EXPECT_EQ(decodeErrorOf(png).message, "the checksum of its IDAT chunk is wrong");
  EXPECT_EQ(decodeErrorOf(pngOf(2, 2, std::string(9, '\0'))).message, "the PNG data is damaged");
  EXPECT_EQ(decodeErrorOf(pngOf(0, 2, "")).message, "it has no pixels");
  EXPECT_EQ(decodeErrorOf("").message, "it is empty");
  EXPECT_NE(decodeErrorOf("version https://git-lfs.github.com/spec/v1\n").message.find("LFS"),
            std::string::npos);
}

TEST(Decode, LimitsAreCheckedFromTheHeader) {
  EXPECT_TRUE(decode(pngOf(8192, 1, std::string(8192 * 4 + 1, '\0'))));
  EXPECT_TRUE(decodeErrorOf(pngOf(8193, 1, "")).tooLarge);
  EXPECT_TRUE(decodeErrorOf(pngOf(1, 0x7FFFFFFF, "")).tooLarge);
  EXPECT_TRUE(decodeErrorOf(pngOf(8192, 8192, "", 16)).tooLarge);
  EXPECT_EQ(decodeErrorOf(pngOf(1, 1, std::string(2 << 20, '\0'))).message,
            "it holds far more data than its size needs");

  std::string jpeg = imageFixture("subsampled.jpg");
  jpeg[jpeg.find("\xFF\xC0") + 5] = 0x40;
  EXPECT_TRUE(decodeErrorOf(jpeg).tooLarge);
  std::string tiff = imageFixture("strips.tiff");
  tiff[tiff.find(std::string_view("\x01\0\0\x03\0\0\0\x01", 8)) + 8] = 0x40;
  EXPECT_TRUE(decodeErrorOf(tiff).tooLarge);
}

TEST(Decode, RefusesTheTiffCompressionsThatOnlySomeBuildsHave) {
  for (const auto& [number, name] : {std::pair("\x87\x65", "JBIG"),
                                     {"\x88\x47", "LERC"},
                                     {"\x88\x6D", "LZMA"},
                                     {"\xC3\x50", "Zstandard"},
                                     {"\xC3\x51", "WebP"}}) {
    std::string tiff = imageFixture("strips.tiff");
    tiff.replace(tiff.find(std::string_view("\x01\x03\0\x03\0\0\0\x01", 8)) + 8, 2, number);
    EXPECT_EQ(decodeErrorOf(tiff).message,
              std::string("it is a TIFF with ") + name + " compression, which engines do not read");
  }
}

}  // namespace
}  // namespace fx::image
