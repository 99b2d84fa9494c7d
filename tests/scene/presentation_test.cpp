#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "playing.h"
#include "scene/geometry.h"

namespace fx::scene {
namespace {

Scene inferno() {
  return withFire(R"("size": [30, 20], "generate": {"theme": "dry-cellar", "density": 0.5})",
                  R"(, "duration": 6, "camera": {"size": [400, 300],
    "path": [{"time": 0, "position": [-300, 0]}, {"time": 5, "position": [300, 0]}]})");
}

/// Three fires in a row that do not spread; the camera is over the last.
Scene threeFires(const std::string& materials = "{}") {
  return withFire(R"("map": ["h...c...c"], "rules": {"spreadChance": 0}, "materials": )" + materials +
                      R"(, "ignite": [{"cell": [0, 0]}, {"cell": [4, 0]}, {"cell": [8, 0]}])",
                  R"(, "duration": 1.5, "camera": {"position": [128, 0], "size": [1000, 1000], "far": 200})");
}

DeviceProfile roomy() {
  return {.name = "roomy",
          .particles = 100'000,
          .particlePool = 100'000,
          .lights = 1000,
          .voices = 1000,
          .frameBudgetMs = 16};
}

void playOut(Runner& runner) {
  while (runner.advance()) {
  }
}

TEST(Presentation, NoFrameExceedsTheProfile) {
  const DeviceProfile tiny{
      .name = "tiny", .particles = 37, .particlePool = 70, .lights = 1, .voices = 2, .frameBudgetMs = 9};
  for (const Staged& staged : {Staged{inferno()}, Staged{everything()}}) {
    for (const DeviceProfile& profile : {desktopProfile(), mobileProfile(), tiny}) {
      for (const std::uint32_t fps : {30U, 60U}) {
        Runner runner = staged.run({.profile = profile, .fps = fps});
        DeviceLoad most;
        while (runner.advance()) {
          const PresentedFrame& shown = runner.shown();
          const std::uint32_t particles = hash::digestFrame(shown.particles).sums.count;
          ASSERT_EQ(particles, runner.usage().granted.particles);
          ASSERT_LE(particles, std::min(profile.particles, runner.usage().asked.particles));
          ASSERT_LE(runner.usage().pooled, profile.particlePool);
          ASSERT_LE(shown.lights.size(), profile.lights);
          ASSERT_EQ(shown.lights.size() + shown.glows.size(), runner.usage().asked.lights);
          ASSERT_LE(shown.cues.size(), runner.usage().granted.voices);
          ASSERT_LE(runner.usage().granted.voices, profile.voices);
          most.particles = std::max(most.particles, runner.usage().asked.particles);
          most.voices = std::max(most.voices, runner.usage().asked.voices);
          most.screenEffects |= shown.screen.any();
        }
        EXPECT_GT(most.particles, profile.particles);
        EXPECT_GT(most.voices, profile.voices);
        EXPECT_EQ(most.screenEffects, profile.screenEffects);
      }
    }
  }
}

TEST(Presentation, WithRoomEnoughAllThatIsAskedForIsGranted) {
  const Staged staged{everything()};
  Runner runner = staged.run({.profile = roomy()});
  while (runner.advance()) {
    ASSERT_EQ(runner.usage().granted.particles, runner.usage().asked.particles) << runner.frame();
    ASSERT_EQ(runner.usage().granted.voices, runner.usage().asked.voices);
    ASSERT_TRUE(runner.shown().sprites.empty() && runner.shown().glows.empty());
  }
}

TEST(Presentation, QuotaGoesByPriorityThenNearnessAndTheRestFlicker) {
  const auto spritesAt = [](const std::string& materials) {
    const Staged staged{threeFires(materials)};
    DeviceProfile profile = roomy();
    profile.particles = 20;
    Runner runner = staged.run({.profile = profile});
    std::set<float> flickers;
    while (runner.advance()) {
      if (!runner.shown().sprites.empty()) flickers.insert(runner.shown().sprites[0].brightness);
    }
    EXPECT_GT(flickers.size(), 10U);
    std::set<float> places;
    for (const Sprite& sprite : runner.shown().sprites) places.insert(sprite.position.x);
    return places;
  };
  EXPECT_EQ(spritesAt("{}"), (std::set<float>{-128, 0}));
  EXPECT_EQ(spritesAt(R"({"hay": {"priority": 1}})"), (std::set<float>{0, 128}));
}

TEST(Presentation, LightsGoToTheNearestAndStrongestAndFollowTheBurnValue) {
  DeviceProfile profile = roomy();
  profile.lights = 1;
  const Staged even{threeFires()};
  Runner runner = even.run({.profile = profile});
  while (runner.frame() < 10) runner.advance();
  const Light young = runner.shown().lights.at(0);
  playOut(runner);
  const Light grown = runner.shown().lights.at(0);
  EXPECT_EQ(grown.position.x, 128);
  EXPECT_TRUE(grown.brightness > young.brightness && grown.radius > young.radius &&
              grown.whiteness > young.whiteness);

  const Staged weakCrates{threeFires(R"({"crate": {"burnRate": 0.01}})")};
  Runner other = weakCrates.run({.profile = profile});
  playOut(other);
  EXPECT_EQ(other.shown().lights.at(0).position.x, -128);
}

TEST(Presentation, AnInstanceFollowsItsPathTriggersAndStops) {
  const Staged staged{
      parsed(R"({"version": 1, "duration": 4, "timeline": [{"effect": "puff.fx.json", "start": 0.5,
    "triggers": [2], "stop": 3, "path": [{"time": 1, "position": [0, 0]}, {"time": 2, "position": [300, 0]}]}]})")};
  Runner runner = staged.run({.profile = roomy()});
  std::vector<std::pair<std::uint32_t, float>> flashes;
  for (std::uint32_t before = 0; runner.advance(); before = runner.usage().granted.particles) {
    if (runner.usage().granted.particles <= before) continue;
    EXPECT_EQ(runner.usage().granted.particles, 31U);
    flashes.emplace_back(runner.frame(), runner.shown().particles.at(1)[Attribute::X][0]);
  }
  EXPECT_EQ(flashes, (std::vector<std::pair<std::uint32_t, float>>{{31, 0}, {121, 300}}));
}

TEST(Presentation, AnInstanceCountsOnceItsParticlesReachThePicture) {
  const auto askedFrom = [](const std::string& y) {
    const Staged staged{parsed(R"({"version": 1, "duration": 1, "camera": {"size": [100, 100]},
      "timeline": [{"effect": "spark.fx.json", "position": [0, )" +
                               y + "]}]}")};
    Runner runner = staged.run({.profile = roomy()});
    playOut(runner);
    return runner.usage().asked.particles;
  };
  // The sparks fly upward.
  EXPECT_GT(askedFrom("-70"), 20U);
  EXPECT_EQ(askedFrom("70"), 0U);
}

TEST(Presentation, SoundIsALoopABurstAnIgnitionAndSpacedCrackles) {
  Staged staged{inferno()};
  staged.scene.camera.farDistance = 1e6;
  Runner runner = staged.run({.profile = roomy()});
  std::vector<Tick> crackles;
  std::set<float> pitches;
  std::uint32_t mostMerged = 0;
  while (runner.advance()) {
    std::array<std::ptrdiff_t, 4> counts{};
    for (const SoundCue& cue : runner.shown().cues) {
      ++counts[static_cast<std::size_t>(cue.kind)];
      if (cue.kind != SoundKind::Crackle) continue;
      crackles.push_back(runner.state().tick);
      pitches.insert(cue.pitch);
      mostMerged = std::max(mostMerged, cue.merged);
      EXPECT_NEAR(cue.pitch, 1, 0.15);
      EXPECT_NEAR(cue.volume, 1, 0.101);
    }
    const auto ignites = [](const Event& event) { return event.kind == EventKind::Ignited; };
    ASSERT_EQ(counts[0], runner.state().fires.empty() ? 0 : 1);
    ASSERT_EQ(counts[2], std::count_if(runner.events().begin(), runner.events().end(), ignites));
  }
  ASSERT_GT(pitches.size(), 10U);
  EXPECT_GT(*pitches.rbegin() - *pitches.begin(), 0.2);
  EXPECT_GT(mostMerged, 1U);
  for (std::size_t i = 1; i < crackles.size(); ++i) EXPECT_GE(crackles[i] - crackles[i - 1], 6U);
}

TEST(Presentation, TheLoopIsLouderWithMoreAndNearerFires) {
  const auto volumeOf = [](const std::string& ignitions, const std::string& x) {
    const Staged staged{withFire(R"("map": ["ccc"], "ignite": )" + ignitions,
                                 R"(, "camera": {"far": 100, "position": [)" + x + ", 0]}")};
    Runner runner = staged.run({.profile = roomy()});
    runner.advance();
    return runner.shown().cues.at(0).volume;
  };
  const float one = volumeOf(R"([{"cell": [1, 0]}])", "0");
  EXPECT_GT(volumeOf(R"([{"cell": [1, 0]}, {"cell": [2, 0]}])", "0"), one);
  EXPECT_LT(volumeOf(R"([{"cell": [1, 0]}])", "200"), one);
}

TEST(Presentation, EachStageTakesMoreFromFarFiresOnly) {
  Staged staged{threeFires(R"({"hay": {"burnTime": 9}})")};
  const auto atStage = [&](std::size_t stage) {
    std::vector<float> times(90, 15);
    std::fill_n(times.begin(), 10 * stage, 50.0F);
    Runner runner = staged.run({.profile = roomy(), .frameMs = times});
    playOut(runner);
    EXPECT_EQ(runner.usage().stage, static_cast<DetailStage>(stage));
    return runner.usage().granted;
  };
  const DeviceLoad full = atStage(0);
  EXPECT_NEAR(atStage(1).particles, full.particles * 5.0 / 6, 5);
  EXPECT_EQ(atStage(1).lights, 3U);
  EXPECT_EQ(atStage(2).lights, 2U);
  EXPECT_EQ(atStage(2).sprites, 0U);
  EXPECT_EQ(atStage(3).sprites, 1U);
  EXPECT_EQ(atStage(3).effects, 2U);
}

TEST(Presentation, UnloadingReturnsEveryPool) {
  const Staged staged{everything()};
  sim::PoolOwner owner;
  for (const std::uint32_t frames : {100U, 360U}) {
    {
      Runner runner = staged.run({.profile = mobileProfile(), .frames = frames, .owner = &owner});
      playOut(runner);
      EXPECT_GT(owner.pools(), 10U);
    }
    EXPECT_EQ(owner.pools(), 0U);
    EXPECT_EQ(owner.bytes(), 0U);
  }
}

}  // namespace
}  // namespace fx::scene
