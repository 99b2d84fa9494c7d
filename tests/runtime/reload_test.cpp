#include <gtest/gtest.h>

#include "playing.h"
#include "support/files.h"

namespace fx::test {
namespace {

/// A particle a frame, each of which flies one unit a frame along x for 30 frames.
std::string stream(const std::string& more = "", int capacity = 40, const std::string& id = "a") {
  return R"("id": ")" + id + R"(", "maxParticles": )" + std::to_string(capacity) +
         R"(, "rate": 60, "life": 0.51, "angle": 0, "speed": 60)" + (more.empty() ? "" : ", " + more);
}

class RuntimeReload : public testing::Test {
 protected:
  RuntimeReload() { play(effect, 10); }

  Ledger ledger;
  fxgate::Owner owner{ledger.allocator()};
  fxgate::Effect& effect = *valueOf(owner.load(fileOf({stream()})));
};

TEST_F(RuntimeReload, TheSameFileChangesNothing) {
  for (const std::string timing : {"fixed", "cocos2d-x", "creator-3", "creator-2", "creator-old"}) {
    std::string text = sourceBytes("tests/fixtures/effects/every-field.fx.json");
    text.insert(1, R"("timing": ")" + timing + "\",");
    fxgate::Effect& left = *valueOf(owner.load(text));
    fxgate::Effect& reloaded = *valueOf(owner.load(text));
    for (int round = 0; round < 20; ++round) {
      must(reloaded.reload(text));
      ASSERT_EQ(play(reloaded, 9), play(left, 9)) << timing << round;
    }
  }
}

TEST_F(RuntimeReload, AColourThatStartsToChangeGoesOnFromItsByte) {
  const auto colored = [](const std::string& color) {
    return fileOf({R"("id": "a", "maxParticles": 1, "burst": 1, "life": 4.25, "color": )" + color},
                  R"("timing": "creator-2",)");
  };
  fxgate::Effect& fading = *valueOf(owner.load(colored("[0.8, 1, 1, 1]")));
  play(fading, 1);
  must(fading.reload(colored(R"({"start": [1, 1, 1, 1], "end": [0, 1, 1, 1]})")));
  play(fading, 1);
  EXPECT_NEAR(particlesOf(fading).at(0).r, 203.0 / 255, 1e-4);
}

TEST_F(RuntimeReload, ParametersChangeInPlaceAndParticlesFlyOn) {
  must(effect.reload(fileOf({stream(R"("gravity": [0, -3600, 0], "color": [1, 0, 0, 1])")})));
  EXPECT_EQ(ledger.allocations, 1);
  play(effect, 1);
  const auto particles = particlesOf(effect);
  ASSERT_EQ(particles.size(), 11);
  EXPECT_NEAR(particles[0].x, 11, 1e-4);
  EXPECT_NEAR(particles[0].y, -1, 1e-4);
  EXPECT_EQ(particles[0].g, 0);
  EXPECT_EQ(particles[10].id, 10);
}

TEST_F(RuntimeReload, ParticlesFlyOnWhenTheEditNeedsOtherChannels) {
  must(effect.reload(fileOf({stream(R"("size": {"start": 10, "end": 0}, "gravity": [0, 0, 3600])")})));
  play(effect, 1);
  EXPECT_EQ(particlesOf(effect).front().size, 1);
  EXPECT_NEAR(particlesOf(effect).back().size, 10 - 10 / 30.6, 1e-4);

  must(effect.reload(fileOf(
      {stream(R"("size": {"keys": [{"t": 0, "v": 0}, {"t": 1, "v": 306}], "scale": [0.999, 1.001]})")})));
  play(effect, 1);
  const auto particles = particlesOf(effect);
  EXPECT_NEAR(particles.front().x, 12, 1e-4);
  EXPECT_NEAR(particles.front().z, 2, 1e-4);
  EXPECT_NEAR(particles.front().size, 120, 1e-2);
  EXPECT_EQ(particles.back().z, 0);
  EXPECT_EQ(owner.counters().pools, 1);
}

TEST_F(RuntimeReload, ANewCapacityDrainsFreesAndThenStarts) {
  const std::string larger = fileOf({stream("", 400)});
  const std::size_t bytesBefore = owner.counters().pool_bytes;
  ledger.mostBlocks = 1;
  must(effect.reload(larger));
  play(effect, 29);
  EXPECT_EQ(particlesOf(effect).at(0).id, 9);
  EXPECT_EQ(effect.particleCount(), 1);
  EXPECT_EQ(owner.counters().pool_bytes, bytesBefore);
  play(effect, 1);
  EXPECT_GT(owner.counters().pool_bytes, bytesBefore);
  EXPECT_FALSE(effect.finished());
  fxgate::Owner other;
  EXPECT_EQ(play(effect, 40), play(*valueOf(other.load(larger)), 40));
}

TEST_F(RuntimeReload, NewIdsStartAndRemovedOnesDrain) {
  must(effect.reload(fileOf({stream("", 40, "b")})));
  play(effect, 5);
  EXPECT_EQ(particlesOf(effect, "a").size(), 10);
  EXPECT_EQ(particlesOf(effect, "b").size(), 5);
  EXPECT_EQ(owner.counters().pools, 2);
  play(effect, 30);
  EXPECT_EQ(owner.counters().pools, 1);
  EXPECT_FALSE(effect.trigger("a"));
}

TEST_F(RuntimeReload, AnUndoneEditResumesUnlessTheHostHasStoppedIt) {
  must(effect.reload(fileOf({})));
  play(effect, 2);
  must(effect.reload(fileOf({stream()})));
  play(effect, 2);
  EXPECT_EQ(effect.particleCount(), 12);
  effect.stop();
  must(effect.reload(fileOf({stream(R"("prewarm": 1)", 50)})));
  play(effect, 60);
  EXPECT_TRUE(effect.finished());
}

TEST_F(RuntimeReload, ALongerDurationEmitsAgain) {
  must(effect.reload(fileOf({stream(R"("duration": 0.1)")})));
  play(effect, 5);
  EXPECT_EQ(effect.particleCount(), 10);
  must(effect.reload(fileOf({stream(R"("duration": 9)")})));
  play(effect, 5);
  EXPECT_EQ(effect.particleCount(), 15);
}

TEST_F(RuntimeReload, AnotherMotionDrainsToo) {
  must(effect.reload(fileOf({stream(R"("motion": "polar", "radius": 5)")})));
  play(effect, 1);
  EXPECT_NEAR(particlesOf(effect).at(0).x, 11, 1e-4);
  play(effect, 30);
  EXPECT_NEAR(particlesOf(effect).at(0).x, -5, 1e-4);
}

TEST_F(RuntimeReload, AFailureLeavesTheEffectUntouched) {
  const std::string before = valueOf(effect.save());
  EXPECT_EQ(effect.reload("{\"version\": 2, ").code, FXGATE_BAD_EFFECT);
  EXPECT_EQ(effect.reload(fileOf({stream(R"("drag": 1)"), stream()})).code, FXGATE_BAD_EFFECT);
  ledger.mostBlocks = 2;
  EXPECT_EQ(effect.reload(fileOf({stream(R"("drag": 1)"), stream("", 9, "b"), stream("", 9, "c")})).code,
            FXGATE_NO_MEMORY);
  EXPECT_EQ(valueOf(effect.save()), before);
  EXPECT_EQ(owner.counters().pools, 1);
}

TEST_F(RuntimeReload, ANewPoolWaitsForMemory) {
  must(effect.reload(fileOf({stream("", 400)})));
  ledger.mostBlocks = 0;
  EXPECT_EQ(effect.update(1).code, FXGATE_NO_MEMORY);
  EXPECT_EQ(effect.particleCount(), 0);
  ledger.mostBlocks = 2;
  fxgate::Effect& restored = *valueOf(owner.restore(valueOf(effect.save())));
  EXPECT_EQ(play(restored, 5), play(effect, 5));
  EXPECT_EQ(effect.particleCount(), 4);
}

TEST(RuntimeOwner, AThousandRoundsLeaveNothingHeld) {
  const std::vector<std::string> files{fileOf({stream()}),
                                       fileOf({stream(R"("size": [1, 2])"), stream("", 9, "b")}),
                                       fileOf({stream("", 70)}),
                                       "{",
                                       fileOf({}),
                                       fileOf({stream("", 9, "b")})};
  Ledger ledger;
  {
    fxgate::Owner owner(ledger.allocator());
    std::vector<fxgate::Vertex> vertices(4 * 128);
    for (std::size_t round = 0; round < 1000; ++round) {
      fxgate::Effect* effect = valueOf(owner.load(files[round % 3]));
      play(*effect, 3);
      const std::string& edit = files[round / 3 % files.size()];
      EXPECT_EQ(static_cast<bool>(effect->reload(edit)), edit != "{");
      must(effect->update(static_cast<double>(round % 7) / 8));
      effect->draw(vertices.data(), vertices.size() / 4);
      owner.unload(valueOf(owner.restore(valueOf(effect->save()))));
      ASSERT_EQ(owner.counters().pools, ledger.blocks.size());
      owner.unload(effect);
      const fxgate::Counters held = owner.counters();
      ASSERT_EQ(held.effects + held.pools + held.pool_bytes, 0);
    }
    for (int i = 0; i < 3; ++i) must(owner.load(files[1]));
    EXPECT_EQ(ledger.blocks.size(), 6);
  }
  EXPECT_TRUE(ledger.blocks.empty());
}

}  // namespace
}  // namespace fx::test
