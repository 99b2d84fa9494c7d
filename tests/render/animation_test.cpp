#include "render/footage.h"

#include <gtest/gtest.h>

namespace fx::render {
namespace {

TEST(Animation, AHeavyOneGetsSmallerUnlessItsSizeWasChosen) {
  const auto side = [](double fill, const PictureOptions& options = {}) {
    return affordableForAnimation({.frames = 200, .fill = fill}, options).width;
  };
  EXPECT_EQ(side(5e6), 512U);
  EXPECT_EQ(side(2e7), 256U);
  EXPECT_EQ(side(1e12), 128U);
  EXPECT_EQ(side(1e12, {.sizeChosen = true}), 512U);
}

}  // namespace
TEST(Footage, ThatWouldBeRefusedIsNotDrawnAtAll) {
  int drawn = 0;
  const Footage footage{{.frames = 60},
                        [&](std::uint32_t) {
                          ++drawn;
                          return image::blankImage(512, 512);
                        },
                        [](std::span<const std::uint32_t>) { return std::optional(Finding()); }};
  EXPECT_FALSE(animationOf(footage, AnimationFormat::Gif, {}));
  EXPECT_FALSE(contactSheet(footage, 4, {}));
  EXPECT_EQ(drawn, 0);
}

}  // namespace fx::render
