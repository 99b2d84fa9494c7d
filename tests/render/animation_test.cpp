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
}  // namespace fx::render
