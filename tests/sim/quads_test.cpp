#include "sim/quads.h"

#include <gtest/gtest.h>

#include <algorithm>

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

}  // namespace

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
