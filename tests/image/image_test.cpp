#include "image/image.h"

#include <gtest/gtest.h>

#include "image/gif.h"
#include "image/numbered.h"

namespace fx::image {
namespace {

TEST(Image, CropsAndTurns) {
  const Image image = numberedImage(3, {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(cropped(image, {1, 1, 2, 1}), numberedImage(2, {5, 6}));
  EXPECT_EQ(cropped(image, {-1, 1, 2, 2}), numberedImage(2, {0, 4, 0, 0}));
  EXPECT_EQ(cropped(image, {7, 0, 1, 1}), numberedImage(1, {0}));
  EXPECT_EQ(turnedLeft(image), numberedImage(2, {3, 6, 2, 5, 1, 4}));
  EXPECT_EQ(subImage(image, {1.0F / 3, 0, 2.0F / 3, 0.5F}), numberedImage(2, {2, 3}));
  EXPECT_EQ(subImage(image, {2, 2, 0, 0}), numberedImage(1, {6}));
}

TEST(Image, TheFingerprintIsXxh3OfThePixelsSeededWithTheSize) {
  // From XXH3_64bits_withSeed of libxxhash, over these 24 bytes with the seed 3 << 32 | 2.
  EXPECT_EQ(fingerprintOf(numberedImage(3, {1, 2, 3, 4, 5, 6})), 0xFCEC7BA0106EC677U);
  EXPECT_NE(fingerprintOf(numberedImage(2, {1, 2, 3, 4, 5, 6})), 0xFCEC7BA0106EC677U);
}

TEST(Image, HiddenColourAndRoundingLookAlike) {
  const Image image{2, 1, {255, 0, 0, 0, 200, 100, 50, 255}};
  EXPECT_TRUE(looksAlike(image, {2, 1, {0, 0, 255, 0, 201, 99, 50, 255}}));
  EXPECT_FALSE(looksAlike(image, {2, 1, {255, 0, 0, 0, 200, 110, 50, 255}}));
  EXPECT_FALSE(looksAlike(image, {1, 2, image.rgba}));
}

TEST(Palette, KeepsFewColoursExactly) {
  const Image image = numberedImage(4, {0, 17, 255, 17});
  const IndexedImage result = indexed(image);
  ASSERT_EQ(result.palette.size(), 3U);
  for (std::uint32_t x = 0; x < 4; ++x) EXPECT_EQ(result.palette[result.indices[x]][1], image.at(x, 0)[1]);
}

}  // namespace
}  // namespace fx::image
