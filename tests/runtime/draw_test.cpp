#include <gtest/gtest.h>

#include "playing.h"

namespace fx::test {
namespace {

std::string cloud(const std::string& id, const std::string& more) {
  return R"("id": ")" + id +
         R"(", "maxParticles": 100, "burst": 100, "shape": "sphere", "shapeParams": [50], )" + more;
}

struct Drawn {
  explicit Drawn(const std::vector<std::string>& emitters, const fxgate::View& view = {},
                 std::size_t most = 1000)
      : effect(*valueOf(owner.load(fileOf(emitters, "", 3)))), vertices(4 * most) {
    play(effect, 1);
    batches = effect.draw(vertices.data(), most, view);
    vertices.resize(4 * std::min(most, effect.particleCount()));
  }

  bool rises(float fxgate::Vertex::*axis) const {
    return std::is_sorted(vertices.begin(), vertices.end(),
                          [&](const auto& a, const auto& b) { return a.*axis < b.*axis; });
  }

  fxgate::Owner owner;
  fxgate::Effect& effect;
  std::vector<fxgate::Vertex> vertices;
  std::vector<fxgate::Batch> batches;
};

TEST(RuntimeDraw, NeighboursWithOneTextureAndBlendShareABatch) {
  const Drawn drawn({cloud("a", R"("texture": "x")"), R"("id": "idle", "maxParticles": 1)",
                     cloud("b", R"("texture": "x")"), cloud("c", R"("texture": "x", "blend": "additive")"),
                     cloud("d", R"("texture": {"file": "x"}, "blend": "additive")")});
  ASSERT_EQ(drawn.batches.size(), 3);
  EXPECT_EQ(drawn.batches[0].quads, 200);
  EXPECT_STREQ(drawn.batches[0].texture.name, "x");
  EXPECT_EQ(drawn.batches[0].blend_destination, 771);
  EXPECT_EQ(drawn.batches[1].first_quad, 200);
  EXPECT_EQ(drawn.batches[1].blend_destination, 1);
  EXPECT_TRUE(drawn.batches[2].texture.is_file);
}

TEST(RuntimeDraw, SortsFromBackToFrontOnlyWhereTheBlendNeedsIt) {
  const std::vector<std::string> two{cloud("a", R"("color": [1, 0, 0, 1])"),
                                     cloud("b", R"("color": [0, 0, 0, 1])")};
  const Drawn drawn(two);
  EXPECT_TRUE(drawn.rises(&fxgate::Vertex::z));
  EXPECT_EQ(
      std::count_if(drawn.vertices.begin(), drawn.vertices.end(), [](const auto& v) { return v.r == 255; }),
      400);
  EXPECT_TRUE(Drawn(two, {.right = {0, 0, -1}, .forward = {-1, 0, 0}}).rises(&fxgate::Vertex::x));
  EXPECT_FALSE(Drawn({cloud("a", R"("blend": "additive")")}).rises(&fxgate::Vertex::z));
  EXPECT_FALSE(Drawn({cloud("a", R"("drawOrder": "birth")")}).rises(&fxgate::Vertex::z));
}

TEST(RuntimeDraw, TheHostPlacesImagesInItsAtlas) {
  const auto findTexture = [](void*, fxgate_texture* texture) {
    *texture = {texture->name, false, false, 7, {0.5F, 0.25F, 0.5F, 0.25F}, 4};
  };
  const std::string one =
      R"("maxParticles": 1, "burst": 1, "size": 8, "keepAspect": true, "subTexture": [0.5, 0, 0.5, 1], )";
  Drawn drawn({one + R"("id": "a", "texture": "x")", one + R"("id": "b", "texture": "y")"},
              {.find_texture = findTexture});
  ASSERT_EQ(drawn.batches.size(), 1);
  const fxgate::Vertex& bottomLeft = drawn.vertices[0];
  EXPECT_EQ((std::vector{bottomLeft.x, bottomLeft.y, bottomLeft.u, bottomLeft.v}),
            (std::vector{-4.0F, -2.0F, 0.75F, 0.5F}));
  drawn.effect.move(10, 0, 0, "b");
  drawn.effect.draw(drawn.vertices.data(), 2);
  EXPECT_EQ(drawn.vertices[4].x - drawn.vertices[0].x, 10);
}

TEST(RuntimeDraw, TilesCutTheRegionOfTheAtlas) {
  const auto findTexture = [](void*, fxgate_texture* texture) {
    *texture = {texture->name, false, false, 7, {0.5F, 0.25F, 0.5F, 0.25F}, 4};
  };
  const Drawn drawn(
      {R"("id": "a", "maxParticles": 1, "burst": 1, "size": 8, "keepAspect": true, "texture": "x",
                        "tileColumns": 4, "tileRows": 2, "cell": 5)"},
      {.find_texture = findTexture});
  const fxgate::Vertex& topLeft = drawn.vertices[2];
  const fxgate::Vertex& bottomRight = drawn.vertices[1];
  EXPECT_EQ((std::vector{topLeft.u, topLeft.v, bottomRight.u, bottomRight.v}),
            (std::vector{0.625F, 0.375F, 0.75F, 0.5F}));
  EXPECT_EQ((std::vector{topLeft.x, topLeft.y}), (std::vector{-4.0F, 2.0F}));
}

TEST(RuntimeDraw, SortsThePiecesOfTrailsByTheirMiddles) {
  Drawn drawn(
      {R"("id": "a", "maxParticles": 9, "burst": 9, "speed": [50, 500], "blend": "additive")",
       R"("id": "t", "maxParticles": 200, "parent": "a", "bornOn": "path", "rate": 60, "facing": "trail")"});
  play(drawn.effect, 9);
  drawn.vertices.resize(4 * drawn.effect.particleCount());
  const fxgate::Batch trails = drawn.effect.draw(drawn.vertices.data(), drawn.effect.particleCount()).at(1);
  ASSERT_EQ(trails.quads, 9 * 11);
  float before = -1e9F;
  for (std::size_t quad = trails.first_quad; quad < trails.first_quad + trails.quads; ++quad) {
    const float middle = (drawn.vertices[4 * quad].z + drawn.vertices[4 * quad + 1].z) / 2;
    EXPECT_GE(middle, before);
    before = middle;
  }
}

TEST(RuntimeDraw, StopsAtTheEndOfTheBuffer) {
  const std::vector<std::string> three{cloud("a", R"("texture": "x")"), cloud("b", R"("texture": "y")"),
                                       cloud("c", R"("texture": "z")")};
  const Drawn drawn(three, {}, 130);
  ASSERT_EQ(drawn.batches.size(), 2);
  EXPECT_EQ(drawn.batches[1].quads, 30);
  EXPECT_TRUE(Drawn(three, {}, 0).batches.empty());
}

}  // namespace
}  // namespace fx::test
