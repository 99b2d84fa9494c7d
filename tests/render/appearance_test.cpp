#include "render/appearance.h"

#include <gtest/gtest.h>

#include "particles.h"

namespace fx::render {
namespace {

using Texel = std::array<int, 4>;

/// `texelOf` gets a strength that falls from 255 in the middle to 0 at the edge.
image::Image radialTexture(Texel (*texelOf)(int)) {
  image::Image texture = pixelsOf({});
  for (std::size_t i = 0; i < texture.rgba.size(); i += 4) {
    const Texel texel = texelOf(texture.rgba[i + 3]);
    std::copy(texel.begin(), texel.end(), &texture.rgba[i]);
  }
  return texture;
}

const image::Image kStraightGlow = radialTexture([](int s) { return Texel{255, 255, 255, s}; });
const image::Image kPremultipliedGlow = radialTexture([](int s) { return Texel{s, s, s, s}; });
const image::Image kGlowOnBlack = radialTexture([](int s) { return Texel{s, s, s, 255}; });
const image::Image kCutOut = radialTexture([](int s) {
  return s > 60 ? Texel{255, 255, 255, 255} : Texel{};
});
const image::Image kConfetti = radialTexture([](int) { return Texel{255, 0, 0, 255}; });
const image::Image kBlackSquare = radialTexture([](int) { return Texel{0, 0, 0, 255}; });

TEST(AlphaFault, AMarginThatGetsDrawnIsABox) {
  EXPECT_EQ(alphaFaultOf({kAlphaBlend}, kGlowOnBlack), AlphaFault::SolidBox);
  EXPECT_EQ(alphaFaultOf({{gl::kOne, gl::kOne}}, kStraightGlow), AlphaFault::SolidBox);
  EXPECT_EQ(alphaFaultOf({{gl::kOne, gl::kZero}, true}, kStraightGlow), AlphaFault::SolidBox);
  EXPECT_EQ(alphaFaultOf({kAdditiveBlend}, kGlowOnBlack), AlphaFault::None);
  EXPECT_EQ(alphaFaultOf({{gl::kOne, gl::kOne}, true}, kStraightGlow), AlphaFault::None);
  EXPECT_EQ(alphaFaultOf({kAlphaBlend}, kConfetti), AlphaFault::None);
  EXPECT_EQ(alphaFaultOf({kAlphaBlend}, kBlackSquare), AlphaFault::None);
}

TEST(AlphaFault, AlphaThatIsAppliedTwiceOrBleedsIsAFringe) {
  EXPECT_EQ(alphaFaultOf({kAlphaBlend, true}, kStraightGlow), AlphaFault::DarkFringe);
  EXPECT_EQ(alphaFaultOf({kAlphaBlend}, kPremultipliedGlow), AlphaFault::DarkFringe);
  EXPECT_EQ(alphaFaultOf({kPremultipliedBlend, true}, kPremultipliedGlow), AlphaFault::DarkFringe);
  EXPECT_EQ(alphaFaultOf({kAlphaBlend}, kCutOut), AlphaFault::DarkFringe);
  EXPECT_EQ(alphaFaultOf({kAlphaBlend}, kStraightGlow), AlphaFault::None);
  EXPECT_EQ(alphaFaultOf({kPremultipliedBlend, true}, kStraightGlow), AlphaFault::None);
  EXPECT_EQ(alphaFaultOf({kAdditiveBlend, true}, kStraightGlow), AlphaFault::None);
}

TEST(WashOut, NeedsColouredLightThatPilesUp) {
  EXPECT_EQ(
      washedOutShare(TestFrame(std::vector(5000, TestParticle{})), materialWith(kConfetti, {kAdditiveBlend})),
      0)
      << "pure red never turns white";

  const auto white = materialWith({1, 1, {255, 255, 255, 255}}, {kAdditiveBlend});
  const TestParticle orange{.g = 0.5F, .b = 0.2F};
  EXPECT_EQ(washedOutShare(TestFrame(std::vector(4, orange)), white), 0);
  EXPECT_EQ(washedOutShare(TestFrame(std::vector(5, orange)), white), 1);
  EXPECT_EQ(washedOutShare(TestFrame(std::vector(5000, orange)), white), 1);
  EXPECT_EQ(washedOutShare(TestFrame(std::vector(5, TestParticle{})), white), 0) << "white is meant";
  EXPECT_EQ(washedOutShare(TestFrame(std::vector(5, orange)), {}), 0) << "not additive";

  std::vector<TestParticle> half(5, orange);
  half.push_back({.x = 4});
  EXPECT_EQ(washedOutShare(TestFrame(half), white), 0.5F);
}

}  // namespace
}  // namespace fx::render
