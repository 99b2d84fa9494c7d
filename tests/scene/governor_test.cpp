#include <gtest/gtest.h>

#include <functional>

#include "playing.h"

namespace fx::scene {
namespace {

/// The frames after which the stage changes, each with the new stage.
using Changes = std::vector<std::pair<int, int>>;

/// Under a budget of 20 ms.
Changes governed(int frames, const std::function<float(int frame, int stage)>& msOf, float richerMs = 0) {
  Governor governor(20);
  Changes changes;
  for (int frame = 1; frame <= frames; ++frame) {
    const DetailStage before = governor.stage();
    governor.observe(msOf(frame, static_cast<int>(before)), richerMs);
    if (governor.stage() != before) changes.emplace_back(frame, static_cast<int>(governor.stage()));
  }
  return changes;
}

TEST(Governor, StepsDownAfterTenSlowFramesAndRecoversAStageAtATime) {
  EXPECT_EQ(governed(1000, [](int frame, int) { return frame <= 100 ? 30.0F : 10.0F; }),
            (Changes{{10, 1}, {20, 2}, {30, 3}, {160, 2}, {220, 1}, {280, 0}}));
}

TEST(Governor, IgnoresNineSlowFramesAndFramesRightOnBudget) {
  EXPECT_EQ(governed(1000, [](int frame, int) { return frame % 10 == 0 ? 20.0F : 90.0F; }), Changes{});
}

TEST(Governor, DoesNotRecoverIntoALoadThatItCouldNotBear) {
  EXPECT_EQ(governed(
                10'000, [](int, int stage) { return stage == 0 ? 22.0F : 14.0F; }, 8),
            (Changes{{10, 1}}));
}

TEST(Governor, DoesNotFlapWhenTimesHoverAroundTheBudget) {
  EXPECT_EQ(governed(10'000, [](int frame, int) { return frame / 200 % 2 == 0 ? 20.5F : 19.0F; }).size(), 3U);
}

TEST(Governor, WaitsTwiceAsLongAfterEachRecoveryThatFails) {
  EXPECT_EQ(governed(1000, [](int, int stage) { return stage == 0 ? 22.0F : 14.0F; }),
            (Changes{{10, 1}, {70, 0}, {80, 1}, {200, 0}, {210, 1}, {450, 0}, {460, 1}, {940, 0}, {950, 1}}));
}

TEST(Governor, UnderTheCostModelGoesDownOnceAndUpOnceInABlaze) {
  Staged staged{withFire(R"("size": [24, 16], "generate": {"theme": "dry-cellar", "density": 0.5})",
                         R"(, "duration": 20)")};
  for (staged.scene.seed = 0; staged.scene.seed < 5; ++staged.scene.seed) {
    Runner runner = staged.run({.profile = mobileProfile(), .fps = 30});
    std::vector<DetailStage> stages;
    while (runner.advance()) stages.push_back(runner.usage().stage);
    const auto deepest = std::max_element(stages.begin(), stages.end());
    EXPECT_NE(*deepest, DetailStage::Full);
    EXPECT_TRUE(std::is_sorted(stages.begin(), deepest));
    EXPECT_TRUE(std::is_sorted(deepest, stages.end(), std::greater()));
    EXPECT_EQ(stages.back(), DetailStage::Full);
  }
}

}  // namespace
}  // namespace fx::scene
