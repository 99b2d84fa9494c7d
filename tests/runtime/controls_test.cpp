// Definitions, and what a host can change while an effect plays.
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <limits>

#include "playing.h"

namespace fx::test {
namespace {

/// One particle a step, which flies along x at 60 units a second.
constexpr const char* kStream =
    R"("id": "a", "maxParticles": 200, "rate": 60, "life": 2, "angle": 0, "speed": 60, "size": 2, "burst": 0)";
constexpr const char* kSpray =
    R"("id": "a", "maxParticles": 90, "rate": 80, "burst": 4, "life": [0.3, 0.9], "angle": [0, 90], "speed": [9, 60])";

fxgate::Definition parsed(const std::vector<std::string>& emitters, int version = 2) {
  return valueOf(fxgate::Definition::parse(fileOf(emitters, "", version), "a.fx.json"));
}

/// A quarter turn counter-clockwise, and a scale.
std::array<float, 16> turnedLeft(float scale, float x, float y) {
  return {0, scale, 0, 0, -scale, 0, 0, 0, 0, 0, scale, 0, x, y, 0, 1};
}

class RuntimeControls : public testing::Test {
 protected:
  fxgate::Effect& spawn(const std::string& members, const fxgate::Options& options = {}) {
    return *valueOf(owner_.spawn(parsed({members}), options));
  }

  fxgate::Owner owner_;
};

TEST_F(RuntimeControls, SpawnsPlayAsALoadDoesAndOutliveTheirDefinition) {
  fxgate::Effect& loaded = *valueOf(owner_.load(fileOf({kSpray})));
  EXPECT_EQ(play(spawn(kSpray), 40), play(loaded, 40));
  EXPECT_EQ(owner_.spawn({}).code, FXGATE_BAD_ARGUMENT);
}

TEST_F(RuntimeControls, ADefinitionListsItsEmittersAndEachTextureOnce) {
  const fxgate::Definition definition =
      parsed({R"("id": "a", "maxParticles": 3, "texture": "x")", R"("id": "b", "maxParticles": 4)",
              R"("id": "c", "maxParticles": 5, "texture": "x")",
              R"("id": "d", "maxParticles": 6, "texture": {"file": "x"})"});
  const fxgate::Info& info = definition.info();
  EXPECT_STREQ(info.name, "a.fx.json");
  EXPECT_EQ(info.capacity, 18);
  ASSERT_EQ(info.emitter_count, 4);
  EXPECT_STREQ(info.emitters[2], "c");
  ASSERT_EQ(info.texture_count, 2);
  EXPECT_TRUE(!info.textures[0].is_file && info.textures[1].is_file);
}

TEST_F(RuntimeControls, CapacityCountsWhatDrains) {
  fxgate::Effect& effect = spawn(kStream);
  play(effect, 30);
  must(effect.redefine(parsed({R"("id": "b", "maxParticles": 7)"})));
  EXPECT_EQ(effect.capacity(), 207);
  play(effect, 130);
  EXPECT_EQ(effect.capacity(), 7);
}

TEST_F(RuntimeControls, ARestartPlaysTheSameFramesInTheSamePools) {
  Ledger ledger;
  fxgate::Owner owner(ledger.allocator());
  fxgate::Effect& effect = *valueOf(owner.spawn(parsed({kSpray}), {.world_space = true}));
  const std::uint64_t first = play(effect, 50);
  effect.stop();
  effect.pause();
  must(effect.triggerAt(5, 5, 0));
  must(effect.restart());
  EXPECT_EQ(effect.particleCount(), 0);
  EXPECT_EQ(play(effect, 50), first);
  must(effect.restart(7));
  EXPECT_EQ(play(effect, 50), play(spawn(kSpray, {.has_seed = true, .seed = 7}), 50));
  EXPECT_EQ(ledger.allocations, 1);
}

TEST_F(RuntimeControls, APauseTakesNoTime) {
  fxgate::Effect& paused = spawn(kSpray);
  fxgate::Effect& steady = spawn(kSpray);
  play(paused, 10);
  paused.pause();
  play(paused, 25);
  paused.resume();
  play(steady, 10);
  EXPECT_EQ(play(paused, 10), play(steady, 10));
}

TEST_F(RuntimeControls, TwoHitsInOneFrameAreTwoHits) {
  for (const std::string more : {"", R"(, "smoothBirths": true)", R"(, "motion": "polar", "radius": 0)"}) {
    const std::string hit =
        R"("id": "a", "maxParticles": 50, "rate": 0, "burst": 3, "position": [1, 0])" + more;
    fxgate::Effect& effect = *valueOf(owner_.spawn(parsed({hit}, 3), {.world_space = true}));
    effect.stop();
    must(effect.triggerAt(100, 0, 0));
    must(effect.triggerAt(0, 200, 0));
    EXPECT_FALSE(effect.finished());
    play(effect, 1);
    const auto born = particlesOf(effect);
    ASSERT_EQ(born.size(), 6) << more;
    for (std::size_t i = 0; i < born.size(); ++i) {
      EXPECT_NEAR(born[i].x, i < 3 ? 101 : 1, 2) << more;
      EXPECT_NEAR(born[i].y, i < 3 ? 0 : 200, 2) << more;
    }
  }
}

TEST_F(RuntimeControls, ATriggerAtAPlaceSaysWhyItCannot) {
  EXPECT_NE(spawn(kSpray).triggerAt(1, 2, 3).message.find("world_space"), std::string::npos);
  fxgate::Effect& effect = spawn(kSpray, {.world_space = true});
  EXPECT_NE(effect.triggerAt(1, 2, 3, "b").message.find("no emitter \"b\""), std::string::npos);
  for (int i = 0; i < 4096; ++i) must(effect.triggerAt(1, 2, 3));
  EXPECT_EQ(effect.triggerAt(1, 2, 3).message, "4096 triggers wait for the next step already");
}

TEST_F(RuntimeControls, ATransformCarriesTheWholeEffectAndChangesNoLocalHash) {
  const std::string falling = std::string(kSpray) + R"(, "gravity": [0, -50, 0], "rotation": [0, 90])";
  for (const bool inWorld : {false, true}) {
    fxgate::Effect& plain = spawn(falling);
    fxgate::Effect& carried = spawn(falling, {.world_space = inWorld});
    ASSERT_TRUE(carried.setTransform(turnedLeft(2, 100, 10).data()));
    EXPECT_EQ(play(carried, 30) == play(plain, 30), !inWorld);
    const std::vector<fxgate::Vertex> was = verticesOf(plain);
    const std::vector<fxgate::Vertex> is = verticesOf(carried);
    ASSERT_EQ(is.size(), was.size());
    for (std::size_t i = 0; i < is.size(); ++i) {
      EXPECT_NEAR(is[i].x, 100 - 2 * was[i].y, 1e-2);
      EXPECT_NEAR(is[i].y, 10 + 2 * was[i].x, 1e-2);
    }
    EXPECT_NEAR(particlesOf(carried)[0].y, 10 + 2 * particlesOf(plain)[0].x, 1e-2);
  }
}

TEST_F(RuntimeControls, ParticlesInWorldSpaceStayBehindUnderAnyTransform) {
  for (const bool atBirthplace : {false, true}) {
    fxgate::Effect& effect = spawn(kStream, {.world_space = true, .turn_at_birthplace = atBirthplace});
    effect.setTransform(turnedLeft(2, 0, 0).data());
    play(effect, 10);
    effect.setTransform(turnedLeft(2, 300, 0).data());
    play(effect, 10);
    // The first has flown 20 steps from the old place, and the last one step from the new.
    EXPECT_NEAR(particlesOf(effect).front().x, 0, 1e-3);
    EXPECT_NEAR(particlesOf(effect).front().y, 40, 1e-3);
    EXPECT_NEAR(particlesOf(effect).back().x, 300, 1e-3);
    effect.setTransform(turnedLeft(1, 300, 0).data());
    EXPECT_NEAR(particlesOf(effect).front().x, atBirthplace ? 0 : 150, 1e-3);
    EXPECT_NEAR(particlesOf(effect).front().y, 20, 1e-3);
  }
}

TEST_F(RuntimeControls, AnEffectComesBackFromAScaleOfZero) {
  fxgate::Effect& effect = spawn(kStream, {.world_space = true});
  effect.setTransform(turnedLeft(0, 50, 0).data());
  play(effect, 5);
  effect.setTransform(turnedLeft(1, 50, 0).data());
  EXPECT_NEAR(particlesOf(effect).front().x, 50, 1e-3);
  EXPECT_NEAR(particlesOf(effect).front().y, 5, 1e-3);
}

TEST_F(RuntimeControls, QuadsFaceTheCameraAfterATurnAboutY) {
  fxgate::Effect& effect = spawn(kStream);
  const float c = std::sqrt(0.5F);
  effect.setTransform(std::array<float, 16>{c, 0, -c, 0, 0, 1, 0, 0, c, 0, c, 0, 0, 0, 0, 1}.data());
  play(effect, 1);
  const std::vector<fxgate::Vertex> quad = verticesOf(effect);
  EXPECT_NEAR(quad[1].x - quad[0].x, 2, 1e-5);
  for (const fxgate::Vertex& vertex : quad) EXPECT_NEAR(vertex.z, -c, 1e-5);
}

TEST_F(RuntimeControls, AnAimTurnsBirthsAndLeavesGravityAndTheLiving) {
  fxgate::Effect& effect = spawn(std::string(kStream) + R"(, "gravity": [0, 0, -3600])");
  play(effect, 1);
  ASSERT_TRUE(effect.aim(90 + 3600));
  play(effect, 1);
  const auto flying = particlesOf(effect);
  EXPECT_NEAR(flying[0].x, 2, 1e-5);
  EXPECT_NEAR(flying[0].y, 0, 1e-5);
  EXPECT_NEAR(flying[1].x, 0, 1e-5);
  EXPECT_NEAR(flying[1].y, 1, 1e-5);
  EXPECT_NEAR(flying[1].z, -1, 1e-5);
  for (const std::string flip : {"1", "-1"}) {
    const std::string circle =
        R"("id": "a", "maxParticles": 1, "burst": 1, "motion": "polar", "radius": 10, "angle": 30, "flip": )" +
        flip;
    fxgate::Effect& plain = spawn(circle);
    fxgate::Effect& aimed = spawn(circle);
    aimed.aim(90);
    play(plain, 1);
    play(aimed, 1);
    EXPECT_NEAR(particlesOf(aimed)[0].x, -particlesOf(plain)[0].y, 1e-4) << flip;
    EXPECT_NEAR(particlesOf(aimed)[0].y, particlesOf(plain)[0].x, 1e-4) << flip;
  }
}

TEST_F(RuntimeControls, OpacityFadesUnderEveryBlend) {
  const auto colorUnder = [&](const std::string& blend) {
    fxgate::Effect& effect = spawn(std::string(kStream) + R"(, "color": [1, 1, 1, 1], "blend": )" + blend);
    play(effect, 1);
    const std::uint64_t hash = effect.frameHash();
    EXPECT_TRUE(effect.setTint(1, 0.5F, 0) && effect.setOpacity(0.5F));
    EXPECT_EQ(effect.frameHash(), hash);
    const fxgate::Vertex vertex = verticesOf(effect)[0];
    return std::array<int, 4>{vertex.r, vertex.g, vertex.b, vertex.a};
  };
  EXPECT_EQ(colorUnder(R"("additive")"), (std::array{255, 127, 0, 127}));
  EXPECT_EQ(colorUnder("[1, 1]"), (std::array{127, 63, 0, 127}));
}

TEST_F(RuntimeControls, ARateScaleAndALimitSetTheCount) {
  for (const float scale : {0.0F, 0.5F, 3.0F}) {
    fxgate::Effect& effect = spawn(kStream);
    ASSERT_TRUE(effect.setRateScale(scale));
    play(effect, 60);
    EXPECT_EQ(effect.particleCount(), 60 * scale);
  }
  fxgate::Effect& effect = spawn(kStream);
  play(effect, 60);
  effect.setParticleLimit(25);
  EXPECT_EQ(effect.particleCount(), 25);
  play(effect, 5);
  EXPECT_EQ(effect.particleCount(), 25);
  effect.setParticleLimit(UINT32_MAX);
  play(effect, 5);
  EXPECT_EQ(effect.particleCount(), 30);
}

TEST_F(RuntimeControls, ThinningLeavesASingleParticleItsPlace) {
  fxgate::Effect& effect =
      *valueOf(owner_.spawn(parsed({R"("id": "a", "maxParticles": 1, "rate": 0, "burst": 1)",
                                    R"("id": "b", "maxParticles": 99, "rate": 0, "burst": 99)"})));
  effect.setRateScale(0.5F);
  effect.setParticleLimit(30);
  play(effect, 1);
  EXPECT_EQ(particlesOf(effect, "a").size(), 1);
  EXPECT_EQ(particlesOf(effect, "b").size(), 29);
}

TEST_F(RuntimeControls, AnEffectThatTurnsOnItsRoundsStaysExact) {
  fxgate::Effect& effect = spawn(kStream, {.world_space = true});
  // Facing along each side of a square in turn, so that the simulation only ever goes forward.
  const auto go = [&](float dx, float dy, float x, float y) {
    effect.setTransform(std::array<float, 16>{dx, dy, 0, 0, -dy, dx, 0, 0, 0, 0, 1, 0, x, y, 0, 1}.data());
  };
  for (int round = 0; round < 20'000; ++round) {
    go(1, 0, 500, 0);
    go(0, 1, 500, 500);
    go(-1, 0, 0, 500);
    go(0, -1, 0, 0);
  }
  go(1, 0, 0, 0);
  play(effect, 10);
  EXPECT_NEAR(particlesOf(effect).front().x, 10, 0.01);
  for (int leg = 1; leg <= 20; ++leg) {
    effect.setTransform(turnedLeft(0.5F, 500.0F * static_cast<float>(leg), 0).data());
    play(effect, 1);
    // Each is left where it was born, half a unit a step along y.
    EXPECT_NEAR(particlesOf(effect).at(10).x, 500, 0.01);
    EXPECT_NEAR(particlesOf(effect).at(10).y, 0.5 * leg, 0.01);
  }
}

TEST_F(RuntimeControls, AValueByItsKeyIsAnEditOfOneEffect) {
  const fxgate::Definition definition = parsed({kStream});
  fxgate::Effect& effect = *valueOf(owner_.spawn(definition));
  fxgate::Effect& other = *valueOf(owner_.spawn(definition));
  must(effect.set("a.size.end", "12"));
  must(effect.set("spin", "[10, 20]"));
  const std::string edited =
      R"("id": "a", "maxParticles": 200, "rate": 60, "life": 2, "angle": 0, "speed": 60,
                                "size": {"start": 2, "end": 12}, "spin": [10, 20])";
  EXPECT_EQ(play(effect, 20), play(*valueOf(owner_.spawn(parsed({edited}, 3))), 20));
  EXPECT_EQ(play(other, 20), play(spawn(kStream), 20));
  EXPECT_EQ(effect.set("a.sise", "1").message,
            R"(a.fx.json: the file has no "a.sise"; did you mean "size"?)");
  EXPECT_EQ(effect.set("maxParticles", "0").message,
            "a.fx.json: maxParticles is 0, but must be from 1 to 4194304");
}

TEST_F(RuntimeControls, BoundsHoldEveryVertexAndNoMore) {
  fxgate::Effect& effect = spawn(kStream);
  EXPECT_FALSE(effect.bounds());
  effect.setTransform(turnedLeft(2, 100, 0).data());
  play(effect, 100);
  // From 1 to 100 along x, and 2 wide.
  const fxgate::Box box = effect.bounds().value_or(fxgate::Box{});
  EXPECT_NEAR(box.min[0], 98, 1e-3);
  EXPECT_NEAR(box.max[0], 102, 1e-3);
  EXPECT_NEAR(box.min[1], 0, 1e-3);
  EXPECT_NEAR(box.max[1], 202, 1e-2);
}

TEST_F(RuntimeControls, NoNumberThatIsNotFiniteGetsIn) {
  fxgate::Effect& effect = spawn(kSpray, {.world_space = true});
  play(effect, 5);
  const std::string before = valueOf(effect.save());
  std::vector<fxgate::Vertex> vertices(400);
  for (const float bad : {std::nanf(""), std::numeric_limits<float>::infinity()}) {
    EXPECT_FALSE(effect.move(0, bad, 0) || effect.move(-bad, 0, 0, "a") || effect.triggerAt(0, 0, bad));
    EXPECT_FALSE(effect.aim(bad) || effect.setTransform(turnedLeft(bad, 0, 0).data()));
    EXPECT_FALSE(effect.setTint(1, bad, 1) || effect.setOpacity(bad) || effect.setRateScale(bad));
    EXPECT_EQ(effect.update(bad).code, FXGATE_BAD_ARGUMENT);
    EXPECT_EQ(effect.prewarm(bad).code, FXGATE_BAD_ARGUMENT);
    EXPECT_EQ(owner_.spawn(effect.definition(), {.origin = {bad}}).code, FXGATE_BAD_ARGUMENT);
    EXPECT_TRUE(effect.draw(vertices.data(), 100, {.up = {bad}}).empty());
  }
  EXPECT_FALSE(effect.setTint(-1, 1, 1) || effect.setOpacity(1.5F) || effect.setRateScale(17));
  EXPECT_EQ(valueOf(effect.save()), before);
}

TEST_F(RuntimeControls, ASnapshotKeepsThemAll) {
  fxgate::Effect& effect = spawn(kSpray, {.world_space = true, .interpolate = true});
  effect.setTransform(turnedLeft(2, 40, 0).data());
  effect.aim(30);
  effect.setTint(1, 0.5F, 0.25F);
  effect.setOpacity(0.75F);
  effect.setRateScale(2);
  effect.setParticleLimit(50);
  play(effect, 10);
  must(effect.triggerAt(9, 9, 0));
  effect.pause();
  fxgate::Effect& restored = *valueOf(owner_.restore(valueOf(effect.save())));
  EXPECT_EQ(play(restored, 3), play(effect, 3));
  effect.resume();
  restored.resume();
  EXPECT_EQ(play(restored, 30), play(effect, 30));
  EXPECT_EQ(bytesOf(verticesOf(restored)), bytesOf(verticesOf(effect)));
}

TEST_F(RuntimeControls, AProfilerSeesEachPieceOfWork) {
  std::string log;
  owner_.profile({[](void* user, const char* zone, const char* name) {
                    *static_cast<std::string*>(user) += std::string(zone) + ' ' + name;
                  },
                  [](void* user) { *static_cast<std::string*>(user) += ';'; }, &log});
  fxgate::Effect& effect = spawn(kStream);
  play(effect, 1);
  verticesOf(effect);
  must(effect.set("rate", "5"));
  owner_.profile({});
  play(effect, 1);
  EXPECT_EQ(log, "spawn a.fx.json;update a.fx.json;draw a.fx.json;reload a.fx.json;");
}

}  // namespace
}  // namespace fx::test
