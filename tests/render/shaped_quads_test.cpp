#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "os/parallel.h"
#include "particles.h"
#include "render/appearance.h"
#include "render/drawing.h"
#include "render/renderer.h"
#include "render/sight.h"

namespace fx::render {
namespace {

const image::Image kOneWhiteTexel{1, 1, {255, 255, 255, 255}};
const Camera kSquareCamera{64, 64};
const Look kAddedTrail{.blend = kAdditiveBlend, .facing = Facing::Trail};

image::Image pictureOf(Frame frame, std::span<const EmitterMaterial> materials,
                       const DrawOptions& options = {}) {
  image::Image picture = filledPicture(64, 64, {});
  Renderer().draw(picture, frame, materials, kSquareCamera, options);
  return picture;
}

TEST(Trails, ColourAndTextureRunAlongThem) {
  const auto frame = [](float red) {
    return std::vector<TestParticle>{{.x = -32, .r = red}, {.x = 0, .r = (1 + red) / 2}, {.x = 32}};
  };
  const image::Image fading =
      pictureOf(TestFrame(frame(0)).linked(), materialWith(kOneWhiteTexel, kAddedTrail));
  const image::Image textured = pictureOf(TestFrame(frame(1)).linked(),
                                          materialWith({2, 1, {255, 0, 0, 255, 0, 0, 0, 255}}, kAddedTrail));
  for (std::uint32_t x = 0; x < 64; ++x) {
    const double share = (x + 0.5) / 64;
    for (std::uint32_t y = 30; y < 34; ++y) EXPECT_NEAR(fading.at(x, y)[0], 255 * share, 1) << x;
    EXPECT_EQ(fading.at(x, 29)[1] + fading.at(x, 34)[1], 0);
    // The texture's left side is at the newest point.
    EXPECT_NEAR(textured.at(x, 32)[0], 255 * std::clamp(2 * share - 0.5, 0.0, 1.0), 1) << x;
  }
}

TEST(Trails, LeaveNoGapAndDoubleNoPixel) {
  // Three quarters of a ring from radius 14 to 26, in uneven steps.
  std::vector<TestParticle> arc;
  for (int i = 0; i <= 70; ++i) {
    const float angle = static_cast<float>(i) / 15 + static_cast<float>(i % 3) / 90;
    arc.push_back({.x = 20 * std::cos(angle), .y = 20 * std::sin(angle), .size = 12, .a = 0.4F});
  }
  TestFrame frame(arc);
  const auto materials = materialWith(kOneWhiteTexel, kAddedTrail);
  const image::Image picture = pictureOf(frame.linked(), materials);
  const std::vector<std::uint32_t> counts = quadsPerPixel(frame, materials, kSquareCamera);
  for (std::uint32_t i = 0; i < counts.size(); ++i) {
    const std::uint32_t row = i / 64;
    const double x = i % 64 - 31.5, y = 31.5 - row;
    ASSERT_LE(counts[i], 1U);
    ASSERT_EQ(picture.at(i % 64, row)[0], 102 * counts[i]);
    if (y > 1 || x < -3) {
      ASSERT_TRUE(std::abs(std::hypot(x, y) - 20) > 5.8 || counts[i] == 1) << x << " " << y;
    }
  }
}

TEST(Trails, EdgesThroughPixelCentresBelongToOnePiece) {
  TestFrame frame({{.x = -8.5F, .y = 0.5F}, {.x = -4.5F, .y = 0.5F}, {.x = -0.5F, .y = 0.5F}});
  const auto counts = quadsPerPixel(frame.linked(), materialWith(kOneWhiteTexel, kAddedTrail), kSquareCamera);
  EXPECT_EQ(std::ranges::count(counts, 1U), 8 * 4);
  EXPECT_EQ(std::ranges::max(counts), 1U);
}

TEST(Trails, EmptyAndBrokenPiecesDrawNothingAndTwistedOnesStayInTheirBox) {
  const auto materials = materialWith(kOneWhiteTexel, kAddedTrail);
  const image::Image blank = filledPicture(64, 64, {});
  EXPECT_EQ(pictureOf(TestFrame({{}, {}, {}}).linked(), materials), blank);
  EXPECT_EQ(pictureOf(TestFrame({{}, {.x = NAN}, {.x = 9}, {.y = INFINITY}}).linked(), materials), blank);
  const auto counts =
      quadsPerPixel(TestFrame({{.size = 8}, {.x = 16, .size = -8}}).linked(), materials, kSquareCamera);
  // Each triangle is half of the box of 16 x 8, and a quarter of that box lies in both.
  EXPECT_EQ(std::accumulate(counts.begin(), counts.end(), 0U), 128U);
  EXPECT_EQ(std::ranges::count(counts, 2U), 32);
}

TEST(Trails, AreTheSameForAnyNumberOfJobs) {
  std::vector<TestParticle> zigzag;
  for (int i = 0; i < 400; ++i) {
    const auto n = [&](int step, int range) { return static_cast<float>(i * step % range); };
    zigzag.push_back({.x = n(37, 61) - 30, .y = n(11, 53) - 26, .size = 30, .r = n(3, 10) / 9, .a = 0.3F});
  }
  TestFrame frame(zigzag);
  const auto materials = materialWith(kOneWhiteTexel, {.facing = Facing::Trail});
  ASSERT_GT(fillOf(frame.linked(), materials, kSquareCamera), 100'000U) << "threads take only so much";
  EXPECT_EQ(pictureOf(frame, materials, {.threads = {3, os::runSideBySide}}), pictureOf(frame, materials));
}

TEST(Tint, AboveOneBrightensAfterTheTextureAndIsClampedBeforeTheBlend) {
  const auto materials = materialWith({1, 1, {50, 200, 100, 51}}, {.tint = {2, 2, 0.2F, 2}});
  const image::Image picture = pictureOf(TestFrame({TestParticle()}), materials);
  // Each is times an alpha of 0.4.
  EXPECT_EQ((std::array{picture.at(32, 32)[0], picture.at(32, 32)[1], picture.at(32, 32)[2]}),
            (std::array<std::uint8_t, 3>{40, 102, 8}));
}

TEST(Mirroring, ANegativeWidthSwapsLeftAndRight) {
  const auto materials = materialWith({2, 1, {255, 0, 0, 255, 0, 255, 0, 255}});
  const image::Image picture = pictureOf(TestFrame({{.size = -2}}).withHeight(8), materials);
  EXPECT_EQ(picture.at(32, 28)[0], 255);
  EXPECT_EQ(picture.at(31, 35)[1], 255);
  EXPECT_EQ(picture.at(31, 36)[1], 0);
}

TEST(Flipbooks, ALargeSheetKeepsItsDetailAndAHugeOneDoesNotBleed) {
  // 64 tiles in a row. The odd ones are green, and the even ones have red stripes that are one texel wide.
  const auto drawn = [](std::uint32_t width, float size) {
    image::Image sheet = filledPicture(width, 2, {});
    for (std::uint32_t i = 0; i < 2 * width; ++i) {
      const bool isGreen = i / (width / 64) % 2 == 1;
      sheet.rgba[4 * i + (isGreen ? 1 : 0)] = isGreen || i % 2 == 0 ? 255 : 0;
    }
    return pictureOf(TestFrame({{.size = size}}).withCell(6), materialWith(sheet, {.tileColumns = 64}));
  };
  const image::Image large = drawn(2048, 32);
  for (std::uint32_t x = 16; x < 48; ++x) EXPECT_EQ(large.at(x, 32)[0], x % 2 == 0 ? 255 : 0);
  const image::Image huge = drawn(4160, 64);
  for (std::uint32_t x = 0; x < 64; ++x) EXPECT_EQ(huge.at(x, 32)[1], 0) << x;
}

TEST(Flipbooks, AStandInIsAWholeDot) {
  const Effect effect{.emitters = {{.look = {.tileColumns = 4, .tileRows = 4}}}};
  EXPECT_EQ(pictureOf(TestFrame({{.size = 40}}).withCell(3), materialsOf(effect, {})),
            pictureOf(TestFrame({{.size = 40}}), {}));
}

TEST(Flipbooks, AreJudgedByATile) {
  // Four glows on black, whose middles lie where a single glow would be dark.
  image::Image sheet = filledPicture(64, 64, {});
  for (const int at : {4, 36}) {
    for (const int other : {4, 36}) fillRect(sheet, {at + 4, other + 4, 16, 16}, {255, 255, 255});
  }
  EXPECT_EQ(alphaFaultOf({.tileColumns = 2, .tileRows = 2}, sheet), AlphaFault::SolidBox);
  EXPECT_EQ(alphaFaultOf({}, sheet), AlphaFault::None);
}

TEST(WashOut, CountsTheTint) {
  const TestFrame many(std::vector(5, TestParticle{.g = 0.5F, .b = 0.2F}));
  EXPECT_EQ(washedOutShare(many, materialWith(kOneWhiteTexel, {kAdditiveBlend})), 1);
  EXPECT_EQ(
      washedOutShare(many, materialWith(kOneWhiteTexel, {.blend = kAdditiveBlend, .tint = {1, 1, 1, 0.5F}})),
      0);
}

TEST(Framing, HoldsTheWholeOfAStreak) {
  Framing framing;
  framing.add(TestFrame({{.size = 0.02F}}).withHeading({0, 10, 0}),
              materialWith(kOneWhiteTexel, {.facing = Facing::Stretched, .stretch = 0.198F}));
  const Camera camera = framing.camera(216, 216);
  EXPECT_NEAR(camera.center[1], -1, 1e-5);
  EXPECT_NEAR(camera.zoom, 100, 1e-2);
}

TEST(Framing, LooksDownOnFlatQuads) {
  const auto flat = materialWith(kOneWhiteTexel, {.facing = Facing::Flat});
  Framing framing;
  framing.add(TestFrame({{}, {.x = 9}}), flat);
  EXPECT_EQ(framing.bestView(), View::Top);
  framing.add(TestFrame({TestParticle()}));
  EXPECT_EQ(framing.bestView(), View::Angled);
}

TEST(Sight, GoesByTheTrueQuad) {
  const auto showing = [](const Look& look, Frame frame, View view = View::Front) {
    Sight sight(materialWith(kOneWhiteTexel, look), Background::Dark);
    sight.camera = Camera::of(view, 64, 64);
    sight.ground = 0;
    return sight.survey(frame).best;
  };
  const Look streak{.facing = Facing::Stretched, .stretch = 1};
  EXPECT_EQ(showing(streak, TestFrame({{.y = 100}}).withHeading({0, 150, 0})), Showing::Seen);
  EXPECT_EQ(showing(streak, TestFrame({{.y = 100}}).withHeading({0, -150, 0})), Showing::OutOfView);
  EXPECT_EQ(showing({}, TestFrame({{.y = -9}}).withHeight(20)), Showing::Seen);
  EXPECT_EQ(showing({}, TestFrame({TestParticle()}).withHeight(0)), Showing::Sizeless);
  EXPECT_EQ(showing({.tint = {1, 1, 1, 0}}, TestFrame({TestParticle()})), Showing::Transparent);
  EXPECT_EQ(showing({.facing = Facing::Flat}, TestFrame({TestParticle()})), Showing::EdgeOn);
  EXPECT_EQ(showing({.facing = Facing::Flat}, TestFrame({TestParticle()}), View::Top), Showing::Seen);
}

}  // namespace
}  // namespace fx::render
