#include "sim/quads.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <random>

#include "base/bit_cast.h"
#include "sim/extent.h"
#include "sim/play.h"

namespace fx::sim {
namespace {

Quad quadOf(float rotation, const Look& look, const QuadOptions& options = {}) {
  Emitter emitter = puff(1);
  emitter.position = {100, 200, 0};
  emitter.size = OverLife<1>::constant(20);
  emitter.rotation = OverLife<1>::constant(rotation);
  emitter.color = OverLife<4>::constant(0.5F);
  Quad quad{};
  const std::uint32_t slot = 0;
  writeQuads(played(emitter, 1).frame()[0], {&slot, 1}, look, options, {&quad, 1});
  return quad;
}

/// Particles that a test writes out, a column at a time.
class Written {
 public:
  explicit Written(std::uint32_t count = 1) { view.count = count; }

  Column column(std::vector<float> values) {
    values.resize(view.count + kLanes);
    return Column::varying(columns_.emplace_back(std::move(values)).data());
  }
  void set(Attribute attribute, std::vector<float> values) {
    view.columns[static_cast<std::size_t>(attribute)] = column(std::move(values));
  }
  void head(const Vec3& way) { view.heading = {column({way[0]}), column({way[1]}), column({way[2]})}; }

  Quad quad(const Look& look, const QuadOptions& options = {}, std::uint32_t slot = 0) const {
    Quad quad{};
    writeQuads(view, {&slot, 1}, look, options, {&quad, 1});
    return quad;
  }

  ParticleView view;

 private:
  std::deque<std::vector<float>> columns_;
};

/// One particle at (1, 2, 3).
Written oblong(float width, float height) {
  Written one;
  one.set(Attribute::X, {1});
  one.set(Attribute::Y, {2});
  one.set(Attribute::Z, {3});
  one.set(Attribute::Size, {width});
  one.view.height = one.column({height});
  return one;
}

/// From (0, 0) to (10, 0) and on to (10, 10), in slots 2, 0 and 1.
Written bentTrail() {
  Written trail(3);
  trail.set(Attribute::X, {10, 10, 0});
  trail.set(Attribute::Y, {0, 10, 0});
  trail.set(Attribute::Size, {2 * std::sqrt(2.0F), 4, 6});
  trail.set(Attribute::Red, {0.2F, 1, 0});
  trail.view.links = {trail.column({2, 0, 2}), trail.column({1, 1, 0}), trail.column({0.5F, 0, 1})};
  return trail;
}

void expectCorners(const Quad& quad, const std::array<Vec3, 4>& wanted) {
  for (std::size_t corner = 0; corner < 4; ++corner) {
    const Vec3 place{quad[corner].x, quad[corner].y, quad[corner].z};
    for (std::size_t axis = 0; axis < 3; ++axis)
      EXPECT_NEAR(place[axis], wanted[corner][axis], 1e-4) << "corner " << corner << ", axis " << axis;
  }
}

/// It looks along -x, and down at an angle whose sine is 0.6.
constexpr QuadOptions kFromAbove{.right = {0, 0, -1}, .up = {-0.6F, 0.8F, 0}};

}  // namespace

TEST(Quads, HaveTheirOwnHeightWhateverTheTexturesAspect) {
  expectCorners(oblong(8, 2).quad({.keepAspect = true}, {.aspect = 0.1F}),
                {{{-3, 1, 3}, {5, 1, 3}, {-3, 3, 3}, {5, 3, 3}}});
}

TEST(Quads, AreMirroredByANegativeWidth) {
  expectCorners(oblong(-8, 2).quad({}), {{{5, 1, 3}, {-3, 1, 3}, {5, 3, 3}, {-3, 3, 3}}});
}

TEST(Quads, FaceTheCameraOrStandUprightOrLieFlat) {
  const Written one = oblong(8, 10);
  expectCorners(one.quad({}, kFromAbove), {{{4, -2, 7}, {4, -2, -1}, {-2, 6, 7}, {-2, 6, -1}}});
  expectCorners(one.quad({.facing = Facing::Upright}, kFromAbove),
                {{{1, -3, 7}, {1, -3, -1}, {1, 7, 7}, {1, 7, -1}}});
  expectCorners(one.quad({.facing = Facing::Flat}, kFromAbove),
                {{{-3, 2, 8}, {5, 2, 8}, {-3, 2, -2}, {5, 2, -2}}});
}

TEST(Quads, TurnTheirRightSideAlongTheVelocityAndThenByTheirRotation) {
  Written one = oblong(10, 20);
  one.head({30, 40, 500});
  // Half the width is (3, 4), and half the height (-8, 6).
  expectCorners(one.quad({.facing = Facing::Velocity}), {{{6, -8, 3}, {12, 0, 3}, {-10, 4, 3}, {-4, 12, 3}}});
  one.set(Attribute::Rotation, {90});
  // Now they are (4, -3) and (6, 8).
  expectCorners(one.quad({.facing = Facing::Velocity}), {{{-9, -3, 3}, {-1, -9, 3}, {3, 13, 3}, {11, 7, 3}}});
}

TEST(Quads, StretchBackFromTheParticleByItsSpeedAndItsHeight) {
  const Look look{.facing = Facing::Stretched, .stretch = 0.1F, .lengthScale = 2.5F};
  Written one = oblong(10, 4);
  one.head({30, 40, 0});
  // 0.1 x 50 + 2.5 x 4 long, which is (9, 12), and half the width is (4, -3).
  expectCorners(one.quad(look), {{{-3, 5, 3}, {-12, -7, 3}, {5, -1, 3}, {-4, -13, 3}}});
  one.head({0, 0, 0});
  expectCorners(one.quad(look), {{{-4, 2, 3}, {-4, -8, 3}, {6, 2, 3}, {6, -8, 3}}});
}

TEST(Quads, ShowOneTileOfThePartInUseAndKeepItsAspect) {
  Written one;
  one.set(Attribute::Size, {8});
  one.view.cell = one.column({6});
  const Quad quad =
      one.quad({.subTexture = {0.5F, 0, 0.5F, 0.5F}, .keepAspect = true, .tileColumns = 4, .tileRows = 2},
               {.aspect = 1});
  EXPECT_EQ(std::tuple(quad[2].u, quad[2].v, quad[1].u, quad[1].v), std::tuple(0.75F, 0.25F, 0.875F, 0.5F));
  EXPECT_EQ(std::tuple(quad[3].x, quad[3].y), std::tuple(2, 4));
}

TEST(Quads, AreTintedBeforeTheyAreClampedAndPremultiplied) {
  using Bytes = std::array<std::uint8_t, 4>;
  const std::array<float, 4> tint{0.5F, 1, 4, 0.5F};
  EXPECT_EQ(quadOf(0, {.tint = tint})[0].rgba, (Bytes{63, 127, 255, 63}));
  EXPECT_EQ(quadOf(0, {.blend = kPremultipliedBlend, .premultiplyTexture = true, .tint = tint})[0].rgba,
            (Bytes{15, 31, 127, 63}));
}

TEST(Quads, OfATrailMeetOnTheBisectorWithEachPointsOwnWidthAndColour) {
  const Written trail = bentTrail();
  const Look look{.facing = Facing::Trail};
  const Quad first = trail.quad(look, {}, 0);
  const Quad second = trail.quad(look, {}, 1);
  expectCorners(first, {{{9, 1, 0}, {0, 3, 0}, {11, -1, 0}, {0, -3, 0}}});
  expectCorners(second, {{{8, 10, 0}, {9, 1, 0}, {12, 10, 0}, {11, -1, 0}}});
  EXPECT_EQ(std::tuple(first[0].x, first[0].y, first[2].x),
            std::tuple(second[1].x, second[1].y, second[3].x));
  EXPECT_EQ(std::tuple(second[0].u, second[1].u, first[1].u), std::tuple(0, 0.5F, 1));
  EXPECT_EQ(std::tuple(second[0].rgba[0], second[1].rgba[0], first[1].rgba[0]), std::tuple(255, 51, 0));
  EXPECT_FALSE(Extent::of(trail.quad(look, {}, 2))) << "the oldest point has no piece";
}

TEST(Quads, InARunAreThoseOfEachSlotAloneAndEndWithTheLast) {
  std::mt19937 random(3);
  for (const std::uint32_t count : {1U, 3U, 4U, 17U, 64U, 131U}) {
    Written cloud(count);
    const auto drawn = [&](float most) {
      std::vector<float> values(count);
      for (float& value : values) value = std::floor(static_cast<float>(random() % 1000) * most / 250) / 4;
      return cloud.column(values);
    };
    for (std::size_t a = 0; a < kAttributeCount; ++a) cloud.view.columns[a] = drawn(a < 5 ? 400 : 1.5F);
    cloud.view.heading = {drawn(9), drawn(9), drawn(9)};
    cloud.view.cell = drawn(6);
    cloud.view.links = {drawn(static_cast<float>(count + 2)), drawn(static_cast<float>(count)), drawn(1)};
    const Carrying carrying{
        {{{0, 2, 0}, {-2, 0, 0}, {0, 0, 2}}}, {1, 2, 3}, {{drawn(50), drawn(50), drawn(50)}}};
    for (const Facing facing : {Facing::Camera, Facing::Velocity, Facing::Stretched, Facing::Trail}) {
      const Look look{.tileColumns = count % 3 + 1, .facing = facing, .stretch = 0.5F};
      std::vector<Quad> run(count + 1);
      writeQuadRun(cloud.view, 0, count, look, {.carrying = &carrying, .order = VertexOrder::ColorBeforeUv},
                   run.data());
      using Words = std::array<std::uint32_t, 6>;
      for (std::uint32_t slot = 0; slot <= count; ++slot) {
        const Quad alone = slot < count ? cloud.quad(look, {.carrying = &carrying}, slot) : Quad{};
        for (std::size_t corner = 0; corner < 4; ++corner) {
          const auto [x, y, z, u, v, color] = bitCast<Words>(alone[corner]);
          ASSERT_EQ(bitCast<Words>(run[slot][corner]), (Words{x, y, z, color, u, v})) << count << ' ' << slot;
        }
      }
    }
  }
}

TEST(Extent, HasTheAreaOfAQuadWhicheverWayItFaces) {
  Written one = oblong(-8, 2);
  one.head({0, 30, 40});
  for (const Facing facing : {Facing::Camera, Facing::Velocity, Facing::Upright, Facing::Flat}) {
    const Extent extent = extentOf(one.view, 0, {.facing = facing}).value();
    EXPECT_NEAR(extent.area, 16, 1e-4);
    EXPECT_EQ(extent.middle, (Vec3{1, 2, 3}));
  }
  const Extent streak = extentOf(one.view, 0, {.facing = Facing::Stretched, .stretch = 0.16F}).value();
  EXPECT_NEAR(streak.area, 8 * (8 + 2), 1e-3);
  EXPECT_NEAR(streak.middle[2], 3 - 4, 1e-4);
  EXPECT_NEAR(streak.reachAlong({0, 1, 0}), 3, 1e-4);
  EXPECT_NEAR(streak.fromFront().uprightSides()[1], 10, 1e-4);
  // By the shoelace formula.
  EXPECT_NEAR(extentOf(bentTrail().view, 0, {.facing = Facing::Trail}).value().area, 40, 1e-4);
  EXPECT_FALSE(extentOf(oblong(INFINITY, 2).view, 0, {}));
}

TEST(Quads, AreUprightSquaresThatTurnClockwise) {
  const Vertex bottomLeft = quadOf(0, {.subTexture = {0.25F, 0.5F, 0.5F, 0.25F}}, {.aspect = 2})[0];
  EXPECT_EQ(std::tuple(bottomLeft.x, bottomLeft.y, bottomLeft.u, bottomLeft.v),
            std::tuple(90, 190, 0.25F, 0.75F));
  const Vertex turned = quadOf(90, {})[0];
  EXPECT_NEAR(turned.x, 90, 1e-4);
  EXPECT_NEAR(turned.y, 210, 1e-4);
}

TEST(Quads, KeepTheTexturesAspectOnRequest) {
  const Vertex topRight = quadOf(0, {.keepAspect = true}, {.aspect = 2, .offset = {1, 2, 3}})[3];
  EXPECT_EQ(std::tuple(topRight.x, topRight.y, topRight.z), std::tuple(111, 207, 3));
}

TEST(Quads, TruncateColoursAndPremultiplyAsTheEngineDoes) {
  using Bytes = std::array<std::uint8_t, 4>;
  EXPECT_EQ(quadOf(0, {.blend = kAdditiveBlend, .premultiplyTexture = true})[0].rgba,
            (Bytes{127, 127, 127, 127}));
  EXPECT_EQ(quadOf(0, {.blend = kPremultipliedBlend, .premultiplyTexture = true})[0].rgba,
            (Bytes{63, 63, 63, 127}));
}

TEST(Quads, BirthOrderUndoesTheShuffleOfRemovals) {
  const Player player =
      played({.id = "a", .maxParticles = 99, .rate = 60, .life = Random::range(0.1F, 1)}, 99);
  std::vector<std::uint32_t> slots(player.frame()[0].count);
  const auto byId = [ids = idsOf(player)](std::uint32_t a, std::uint32_t b) { return ids[a] < ids[b]; };
  listInDrawOrder(player.frame()[0], DrawOrder::Pool, slots);
  EXPECT_FALSE(std::is_sorted(slots.begin(), slots.end(), byId));
  listInDrawOrder(player.frame()[0], DrawOrder::Birth, slots);
  EXPECT_TRUE(std::is_sorted(slots.begin(), slots.end(), byId));
}

}  // namespace fx::sim
