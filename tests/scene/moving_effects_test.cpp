#include <gtest/gtest.h>

#include "playing.h"

namespace fx::scene {
namespace {

const DeviceProfile kAmple{.name = "ample", .particles = 9999, .particlePool = 9999, .frameBudgetMs = 99};

/// One timeline entry with these members, in a scene of 4 s whose camera sees 1000 x 1000.
Staged staging(const std::string& entry, const std::string& emitters) {
  return {parsed(R"({"version": 1, "duration": 4, "camera": {"size": [1000, 1000]},
                     "timeline": [{"effect": "a.fx.json", )" +
                 entry + "}]}"),
          {test::effectFrom(R"({"version": 3, "emitters": [)" + emitters + "]}").effect.value()}};
}

const std::string kRightward =
    R"("path": [{"time": 0, "position": [100, 50]}, {"time": 2, "position": [400, 50]}])";

TEST(MovingEffects, LocalParticlesFollowTheirInstanceAndOthersStay) {
  const Staged staged = staging(kRightward, R"(
      {"id": "stays", "maxParticles": 1, "burst": 1, "life": 9, "position": [0, 7]},
      {"id": "follows", "maxParticles": 1, "burst": 1, "life": 9, "position": [0, 7], "space": "local"})");
  Runner runner = staged.run({.profile = kAmple});
  while (runner.frame() < 60) runner.advance();
  const std::vector<ParticleView>& views = runner.shown().particles;
  EXPECT_NEAR(views.at(0)[Attribute::X][0], 102.5, 0.01);
  EXPECT_NEAR(views.at(1)[Attribute::X][0], 250, 0.01);
  EXPECT_EQ(views.at(1)[Attribute::Y][0], 57);
}

TEST(MovingEffects, AskForWhatTheirWayBears) {
  const Staged staged =
      staging(kRightward, R"({"id": "a", "maxParticles": 500, "rateOverDistance": 0.5, "life": 9})");
  Runner runner = staged.run({.profile = kAmple});
  while (runner.frame() < 200) {
    runner.advance();
    ASSERT_EQ(runner.usage().granted.particles, runner.usage().asked.particles);
  }
  EXPECT_NEAR(runner.usage().asked.particles, 300 * 0.5, 2);
}

TEST(MovingEffects, AReusedPlayerBearsNothingOnTheWayFromItsLastPlace) {
  Staged staged =
      staging(R"("position": [-400, 0], "stop": 0.1}, {"effect": "a.fx.json", "start": 2,
                             "position": [400, 0])",
              R"({"id": "a", "maxParticles": 500, "burst": 1, "rateOverDistance": 1, "life": 0.5})");
  staged.effects.resize(staged.scene.effects.size(), staged.effects[0]);
  Runner runner = staged.run({.profile = kAmple});
  while (runner.frame() < 125) runner.advance();
  EXPECT_EQ(runner.usage().asked.particles, 1U);
  EXPECT_EQ(runner.usage().granted.particles, 1U);
}

TEST(MovingEffects, AStreakIsShownWhileOnlyItsTailIsInView) {
  const auto granted = [](const std::string& stretch) {
    const Staged staged = staging(R"("position": [700, 0])", R"({"id": "a", "maxParticles": 1, "burst": 1,
        "angle": 0, "speed": 100, "facing": "stretched", "stretch": )" +
                                                                 stretch + "}");
    Runner runner = staged.run({.profile = kAmple});
    runner.advance();
    return runner.usage().granted.particles;
  };
  EXPECT_EQ(granted("3"), 1U);
  EXPECT_EQ(granted("1"), 0U);
}

TEST(MovingEffects, LoopsEndWithTheirEntryAndChildrenPlayOutWithinTheQuota) {
  const Staged staged = staging(R"("stop": 1.2)", R"(
      {"id": "rocket", "maxParticles": 4, "burst": 1, "duration": 0.5, "loop": true, "life": 0.4},
      {"id": "stars", "maxParticles": 200, "parent": "rocket", "burst": 50, "life": 1})");
  for (const std::uint32_t most : {9999U, 60U}) {
    DeviceProfile profile = kAmple;
    profile.particles = most;
    Runner runner = staged.run({.profile = profile});
    std::vector<std::uint32_t> asked{0};
    while (runner.advance()) {
      const FrameUsage& usage = runner.usage();
      asked.push_back(usage.asked.particles);
      ASSERT_LE(usage.granted.particles, std::min(most, usage.asked.particles));
      ASSERT_TRUE(most == 60 || usage.granted.particles == usage.asked.particles);
    }
    // Rockets start at 0, 0.5 and 1 s, and the stars of each live from 0.4 to 1.4 s after that.
    EXPECT_EQ((std::array{asked[27], asked[66], asked[100], asked[130], asked[150]}),
              (std::array{50U, 101U, 100U, 50U, 0U}));
  }
}

}  // namespace
}  // namespace fx::scene
