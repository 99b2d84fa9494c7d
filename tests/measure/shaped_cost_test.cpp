#include <gtest/gtest.h>

#include <memory>

#include "measure/cost.h"

namespace fx::measure {
namespace {

/// One particle of size 10 that flies along x.
Emitter bullet(float speed) {
  return {.id = "a",
          .maxParticles = 1,
          .burst = 1,
          .life = Random::constant(5),
          .angle = Random(),
          .speed = Random::constant(speed),
          .size = OverLife<1>::constant(10)};
}

Cost costOfASecond(std::vector<Emitter> emitters, std::span<const image::Texture> textures = {}) {
  return *measureCost("a", {.emitters = std::move(emitters)}, textures, {.frames = 60, .framesChosen = true},
                      {}, 1);
}

TEST(ShapedCost, AFlatOblongCountsAsIfItFacedTheCamera) {
  Emitter emitter = bullet(0);
  emitter.height = OverLife<1>::constant(40);
  emitter.look.facing = Facing::Flat;
  const Cost cost = costOfASecond({emitter});
  EXPECT_DOUBLE_EQ(cost.coveredArea, 400);
  EXPECT_DOUBLE_EQ(cost.overdraw, 1);
  EXPECT_EQ(cost.bounds.value().max, (Vec3{5, 0, 20}));
}

TEST(ShapedCost, AStreakCountsWithItsLengthAsFarAsAScreenHoldsIt) {
  Emitter emitter = bullet(600);
  emitter.look.facing = Facing::Stretched;
  emitter.look.stretch = 0.5F;
  const Cost cost = costOfASecond({emitter});
  EXPECT_NEAR(cost.coveredArea, 10 * (300 + 10), 0.1);
  EXPECT_NEAR(cost.bounds.value().min[0], 10 - 310, 0.01);
  emitter.look.stretch = 50;
  EXPECT_NEAR(costOfASecond({emitter}).coveredArea, 10 * 1280, 0.1);
}

TEST(ShapedCost, ATrailCountsWithItsRibbonWhosePiecesDoNotOverlap) {
  Emitter head = bullet(120);
  head.size = OverLife<1>::constant(0);
  const Cost cost = costOfASecond({head,
                                   {.id = "trail",
                                    .maxParticles = 99,
                                    .rate = 60,
                                    .life = Random::constant(5),
                                    .size = OverLife<1>::constant(30),
                                    .look = {.blend = kAdditiveBlend, .facing = Facing::Trail},
                                    .descent = {"a", BornOn::Path}}});
  EXPECT_NEAR(cost.coveredArea, 120 * 30, 0.1);
  EXPECT_NEAR(cost.overdraw, 1, 1e-3);
  EXPECT_EQ(cost.peakCount, 1U + 61);
  EXPECT_EQ(cost.drawCalls, 2U);
}

TEST(ShapedCost, TwoBarsThatCrossOverlapOnlyInTheMiddle) {
  Emitter one = bullet(0);
  one.height = OverLife<1>::constant(100);
  one.rotation = OverLife<1>::constant(30);
  Emitter other = one;
  other.id = "b";
  other.rotation = OverLife<1>::constant(120);
  EXPECT_NEAR(costOfASecond({one, other}).overdraw, 2000.0 / 1900, 0.002);
}

TEST(ShapedCost, AFlipbookHasTheProportionsOfATileAndTheBytesOfItsSheet) {
  Emitter emitter = bullet(0);
  emitter.look = {.keepAspect = true, .tileColumns = 8, .tileRows = 2};
  image::Texture sheet;
  sheet.image = std::make_shared<const image::Image>(image::blankImage(64, 32));
  const Cost cost = costOfASecond({emitter}, {&sheet, 1});
  EXPECT_DOUBLE_EQ(cost.coveredArea, 5 * 10);
  EXPECT_EQ(cost.textureBytes, 64U * 32 * 4);
}

}  // namespace
}  // namespace fx::measure
