// Many effects in one mesh, in the host's own vertices.
#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include "playing.h"

namespace fx::test {
namespace {

std::string layerOf(const std::string& id, const std::string& texture) {
  return R"("id": ")" + id + R"(", "maxParticles": 2, "burst": 2, "color": [1, 0.5, 0, 1], "texture": ")" +
         texture + '"';
}

class RuntimeMergedDraw : public testing::Test {
 protected:
  /// An emitter for each letter, which names its texture.
  void add(const std::string& textures, float z = 0) {
    std::vector<std::string> emitters;
    for (const char letter : textures) emitters.push_back(layerOf(std::to_string(emitters.size()), {letter}));
    effects_.push_back(valueOf(owner_.load(fileOf(emitters), {.origin = {0, 0, z}})));
    play(*effects_.back(), 1);
  }

  /// Each batch as its texture and its count.
  std::string drawn(std::size_t most = 10'000) {
    vertices_.resize(4 * most);
    fxgate::Mesh mesh{vertices_.data(), most};
    must(owner_.draw(effects_.data(), effects_.size(), mesh));
    std::string text;
    std::size_t quads = 0;
    for (const fxgate::Batch& batch : std::span(mesh.batches, mesh.batch_count)) {
      EXPECT_EQ(batch.first_quad, std::exchange(quads, quads + batch.quads));
      text += batch.texture.name + std::to_string(batch.quads) + ' ';
    }
    EXPECT_EQ(mesh.quads, quads);
    return text;
  }

  fxgate::Owner owner_;
  std::vector<fxgate::Effect*> effects_;
  std::vector<fxgate::Vertex> vertices_;
};

TEST_F(RuntimeMergedDraw, AThousandFiresAreThreeBatches) {
  for (int i = 0; i < 1000; ++i) add("sfe");
  EXPECT_EQ(drawn(), "s2000 f2000 e2000 ");
  EXPECT_EQ(drawn(2001), "s2000 f1 ");
  EXPECT_EQ(drawn(0), "");
}

TEST_F(RuntimeMergedDraw, EachEffectKeepsTheOrderOfItsEmitters) {
  add("ab");
  add("ba");
  add("aba");
  EXPECT_EQ(drawn(), "a4 b6 a4 ");
}

TEST_F(RuntimeMergedDraw, FilesOfOneNameAreOneTextureOnlyInOneFolder) {
  const std::string file = fileOf({R"("id": "a", "maxParticles": 2, "burst": 2, "texture": {"file": "x"})"});
  for (const char* name : {"fx/a.json", "ui/a.json", "fx/b.json"}) {
    effects_.push_back(valueOf(owner_.load(file, {.name = name})));
    play(*effects_.back(), 1);
  }
  EXPECT_EQ(drawn(), "x4 x2 ");
  EXPECT_STREQ(effects_[1]->draw(vertices_.data(), 2).at(0).texture.effect, "ui/a.json");
}

TEST_F(RuntimeMergedDraw, ABatchIsSortedAcrossEffects) {
  for (const float z : {5.0F, -3.0F, 1.0F}) add("a", z);
  ASSERT_EQ(drawn(6), "a6 ");
  EXPECT_EQ((std::array{vertices_[0].z, vertices_[8].z, vertices_[16].z}), (std::array{-3.0F, 1.0F, 5.0F}));
}

TEST_F(RuntimeMergedDraw, ALargePoolIsDrawnInTheOrderOfBirthInAnyLayout) {
  // A particle's x is its age, since all fly alike, and lives differ so that slots change hands.
  effects_.push_back(
      valueOf(owner_.load(fileOf({R"("id": "a", "maxParticles": 900, "rate": 600, "life": [0.2, 1.2],
      "angle": 0, "speed": 60, "drawOrder": "birth")"}))));
  play(*effects_[0], 200);
  const std::size_t count = effects_[0]->particleCount();
  const fxgate::Layout flat{.stride = sizeof(fxgate::Vertex), .uv = 12, .color = 20, .flat = true};
  for (const fxgate::Layout* layout : {static_cast<const fxgate::Layout*>(nullptr), &flat}) {
    vertices_.assign(4 * count, {});
    fxgate::Mesh mesh{vertices_.data(), count - 1, layout};
    must(owner_.draw(effects_.data(), 1, mesh));
    const std::vector<fxgate::Particle> byId = particlesOf(*effects_[0]);
    for (std::size_t i = 0; i + 1 < count; ++i)
      ASSERT_NEAR(vertices_[4 * i].x, byId[i].x - byId[i].size / 2, 1e-4);
    EXPECT_EQ(vertices_.back().u, 0);
  }
}

TEST_F(RuntimeMergedDraw, TheHostsLayoutGetsTheSameValues) {
  struct Own {
    std::array<float, 4> color;
    float untouched = 7;
    std::array<float, 2> uv;
    std::array<float, 2> position;
  };
  add("a");
  drawn(2);
  std::array<Own, 8> own{};
  fxgate::Layout layout{sizeof(Own), offsetof(Own, position), offsetof(Own, uv), 0, FXGATE_RGBA_FLOAT, true,
                        true};
  fxgate::Mesh mesh{own.data(), 2, &layout};
  must(owner_.draw(effects_.data(), 1, mesh));
  for (std::size_t i = 0; i < own.size(); ++i) {
    EXPECT_EQ(own[i].position, (std::array{vertices_[i].x, vertices_[i].y}));
    EXPECT_EQ(own[i].uv, (std::array{vertices_[i].u, 1 - vertices_[i].v}));
    EXPECT_EQ(own[i].color, (std::array{1.0F, 127 / 255.0F, 0.0F, 1.0F}));
    EXPECT_EQ(own[i].untouched, 7);
  }

  layout = {sizeof(fxgate::Vertex), 0, offsetof(fxgate::Vertex, u), offsetof(fxgate::Vertex, r),
            FXGATE_BGRA8};
  mesh.vertices = vertices_.data();
  must(owner_.draw(effects_.data(), 1, mesh));
  EXPECT_EQ((std::array<int, 3>{vertices_[0].r, vertices_[0].g, vertices_[0].b}), (std::array{0, 127, 255}));
  layout.color_format = FXGATE_RGBA_FLOAT;
  EXPECT_EQ(owner_.draw(effects_.data(), 1, mesh).code, FXGATE_BAD_ARGUMENT);
  EXPECT_EQ(mesh.quads, 0);
}

}  // namespace
}  // namespace fx::test
