#include "render/renderer.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "os/parallel.h"
#include "particles.h"
#include "render/drawing.h"
#include "render/srgb.h"

namespace fx::render {
namespace {

using Rgb = std::array<int, 3>;

const image::Image kWhiteTexture{1, 1, {255, 255, 255, 255}};
const Camera kSmallCamera{8, 8};

image::Image drawnOn(Color background, const std::vector<TestParticle>& particles,
                     std::span<const EmitterMaterial> materials, const DrawOptions& options = {},
                     const Camera& camera = kSmallCamera) {
  image::Image picture = filledPicture(camera.width, camera.height, background);
  Renderer().draw(picture, TestFrame(particles), materials, camera, options);
  return picture;
}

Rgb rgbAt(const image::Image& picture, std::uint32_t x = 4, std::uint32_t y = 4) {
  return {picture.at(x, y)[0], picture.at(x, y)[1], picture.at(x, y)[2]};
}

TEST(Renderer, TheTextureIsUprightAndTurnsClockwise) {
  const auto materials = materialWith({2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 9, 9, 9, 255}});
  const image::Image upright = drawnOn({}, {{.x = 1, .y = 2, .size = 2}}, materials);
  EXPECT_EQ(rgbAt(upright, 4, 1), (Rgb{255, 0, 0}));
  EXPECT_EQ(rgbAt(upright, 5, 1), (Rgb{0, 255, 0}));
  EXPECT_EQ(rgbAt(upright, 4, 2), (Rgb{0, 0, 255}));
  EXPECT_EQ(rgbAt(upright, 3, 2), (Rgb{0, 0, 0}));
  EXPECT_EQ(rgbAt(drawnOn({}, {{.size = 2, .rotation = 90}}, materials), 4, 3), (Rgb{255, 0, 0}));
}

TEST(Renderer, CocosAppliesATexturesAlphaTwiceUnderTheUsualBlend) {
  const image::Image half{1, 1, {255, 255, 255, 128}};
  const auto red = [&](Blend blend, bool premultiply, float alpha) {
    return rgbAt(drawnOn({}, {{.a = alpha}}, materialWith(half, {blend, premultiply})))[0];
  };
  EXPECT_EQ(red(kAlphaBlend, false, 1), 128);
  EXPECT_EQ(red(kAlphaBlend, true, 1), 64);
  EXPECT_EQ(red(kPremultipliedBlend, true, 1), 128);
  EXPECT_EQ(red(kPremultipliedBlend, true, 0.25F), 32);
  EXPECT_EQ(red({gl::kOne, gl::kOne}, true, 0.25F), 128);
}

TEST(Renderer, BlendsByTheGlEquation) {
  const image::Image texture{1, 1, {51, 102, 255, 51}};
  const auto result = [&](Blend blend) {
    return rgbAt(drawnOn({100, 200, 50}, {{}}, materialWith(texture, {blend})));
  };
  EXPECT_EQ(result({gl::kOne, gl::kOne}), (Rgb{151, 255, 255}));
  EXPECT_EQ(result({gl::kDstColor, gl::kZero}), (Rgb{20, 80, 50}));
  EXPECT_EQ(result({gl::kZero, gl::kOneMinusSrcColor}), (Rgb{80, 120, 0}));
  EXPECT_EQ(result({gl::kSrcAlphaSaturate, gl::kDstAlpha}), (Rgb{100, 200, 50}));
  EXPECT_EQ(result({2, 4}), result(kPremultipliedBlend));
}

TEST(Renderer, ALinearEffectBlendsInLinearLight) {
  // A fifth of white is 0.2 in linear light, which is 0.4845 in sRGB.
  EXPECT_EQ(rgbAt(drawnOn({}, {{.a = 0.2F}}, materialWith(kWhiteTexture, {}, ColorSpace::Linear)))[0], 124);
  const SrgbTables& tables = SrgbTables::get();
  for (int byte = 0; byte < 256; ++byte) {
    const float srgb = static_cast<float>(byte) / 255;
    EXPECT_NEAR(tables.toLinear(srgb), srgb <= 0.04045 ? srgb / 12.92 : std::pow((srgb + 0.055) / 1.055, 2.4),
                1e-6);
    EXPECT_NEAR(tables.toSrgb(tables.toLinear(srgb)), srgb, 1e-6);
  }
}

TEST(Renderer, TheGroundCutsHardParticlesAndFadesSoftOnes) {
  const auto column = [&](bool soft) {
    const image::Image picture =
        drawnOn({}, {{.size = 8}}, materialWith(kWhiteTexture, {.softParticle = soft}), {.ground = 0});
    return std::array{rgbAt(picture, 4, 1)[0], rgbAt(picture, 4, 2)[0], rgbAt(picture, 4, 3)[0],
                      rgbAt(picture, 4, 4)[0]};
  };
  EXPECT_EQ(column(false), (std::array{255, 255, 255, 0}));
  EXPECT_EQ(column(true), (std::array{255, 191, 64, 0}));
}

TEST(Renderer, QuadsThatShareAnEdgeCoverEachPixelOnce) {
  const TestFrame frame({{.x = -1.5F, .y = 0.5F}, {.x = 2.5F, .y = 0.5F}, {.x = -1.5F, .y = -3.5F}});
  const std::vector<std::uint32_t> counts = quadsPerPixel(frame, {}, {16, 16});
  EXPECT_EQ(std::count(counts.begin(), counts.end(), 1U), 48);
  EXPECT_EQ(std::count(counts.begin(), counts.end(), 0U), 256 - 48);
}

TEST(Renderer, MoreSamplesShowAParticleBetweenPixelCentres) {
  const std::vector<TestParticle> speck{{.x = 0.25F, .y = -0.25F, .size = 0.4F}};
  EXPECT_EQ(rgbAt(drawnOn({}, speck, materialWith(kWhiteTexture)))[0], 0);
  EXPECT_EQ(rgbAt(drawnOn({}, speck, materialWith(kWhiteTexture), {.samples = 2}))[0], 64);
}

TEST(Renderer, ValuesThatAreNotFiniteDrawNothing) {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  const float nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(
      drawnOn({}, {{.x = nan}, {.size = kInfinity}, {.rotation = nan}, {.y = 3e38F}, {.a = nan}, {.size = 0}},
              {}),
      filledPicture(8, 8, {}));
  EXPECT_EQ(rgbAt(drawnOn({}, {{.size = 1e30F}}, materialWith(kWhiteTexture)))[0], 255);
}

TEST(Renderer, EveryMachineAndEveryNumberOfJobsDrawsTheSamePixels) {
  std::vector<TestParticle> particles;
  for (int i = 0; i < 120; ++i) {
    const auto n = [&](int step, int range) { return static_cast<float>(i * step % range); };
    particles.push_back(
        {n(37, 61) - 30, n(11, 53) - 26, n(5, 17), 20 + n(7, 31), n(47, 360), n(3, 10) / 9, 0.5F, 1, 0.3F});
  }
  const Camera camera = Camera::of(View::Angled, 96, 64);
  const std::array<EmitterMaterial, 1> linear{
      EmitterMaterial{{.softParticle = true}, nullptr, ColorSpace::Linear}};
  std::uint64_t recorded = 0;
  for (const std::span<const EmitterMaterial> materials :
       {std::span<const EmitterMaterial>(), std::span<const EmitterMaterial>(linear)}) {
    const image::Image picture = drawnOn({}, particles, materials, {.ground = -20}, camera);
    EXPECT_EQ(drawnOn({}, particles, materials, {.ground = -20, .threads = {3, os::runSideBySide}}, camera),
              picture);
    recorded ^= image::fingerprintOf(picture);
  }
  // Recorded from this code: it shows that machines agree, while the tests above show that it is right.
  EXPECT_EQ(recorded, 0xE92BBCEBF14E00B9U);
}

TEST(Framing, FitsTheParticlesAndLeavesOutAStray) {
  std::vector<TestParticle> particles(1000, {.x = 100, .y = 10, .size = 20});
  particles.resize(2000, {.x = 280, .y = 30, .size = 20});
  particles.push_back({.x = 9000, .size = 20});
  Framing framing;
  for (int i = 0; i < 20; ++i) framing.add(TestFrame(particles));
  const Camera camera = framing.camera(216, 216);
  EXPECT_EQ(camera.center, (std::array{190.0F, 20.0F}));
  EXPECT_FLOAT_EQ(camera.zoom, 1);
  EXPECT_EQ(camera.up, (Vec3{0, 1, 0}));
  framing.add(TestFrame(std::vector<TestParticle>(100, {.z = 5})));
  EXPECT_EQ(framing.camera(216, 216).up, Camera::of(View::Angled, 1, 1).up);
}

TEST(Framing, LeavesOutAPointAtInfinity) {
  Framing framing;
  framing.include({10, 0, 0});
  framing.include({30, 0, 0});
  framing.include({HUGE_VALF, 0, 0});
  EXPECT_EQ(framing.camera(100, 100).center[0], 20);
}

TEST(Framing, ComesCloseToSpecksButNotIntoARing) {
  std::vector<TestParticle> trail;
  std::vector<TestParticle> ring;
  for (float i = 0; trail.size() < 1000; ++i) {
    trail.push_back({.y = i * i});
    ring.push_back({.x = 9000 * std::cos(i), .y = 9000 * std::sin(i)});
  }
  const auto gain = [](const std::vector<TestParticle>& particles) {
    Framing framing;
    framing.add(TestFrame(particles));
    return framing.closeUp(256, 256).zoom / framing.camera(256, 256).zoom;
  };
  EXPECT_GT(gain(trail), 1.5F);
  EXPECT_EQ(gain(ring), 1);
}

TEST(Drawing, ShapesAndLabelsStayInsideThePicture) {
  image::Image picture = filledPicture(8, 8, {});
  fillRect(picture, {-5, 7, 100, 100}, {255, 0, 0, 51});
  drawLine(picture, {-1e9F, 0.5F}, {1e9F, 0.5F}, {0, 255, 0});
  drawDot(picture, {7.5F, 3.5F}, 1, {0, 0, 255});
  drawLabel(picture, -2, 1, "T\xFF", {9, 9, 9});
  EXPECT_EQ(rgbAt(picture, 3, 7), (Rgb{51, 0, 0}));
  EXPECT_EQ(rgbAt(picture, 3, 0), (Rgb{0, 255, 0}));
  EXPECT_EQ(rgbAt(picture, 7, 3), (Rgb{0, 0, 255}));
  EXPECT_EQ(rgbAt(picture, 0, 5), (Rgb{9, 9, 9}));
  EXPECT_EQ(labelWidth("火a", 2), 24);
}

}  // namespace
}  // namespace fx::render
