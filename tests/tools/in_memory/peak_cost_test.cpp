// Budgets and statistics of effects whose worst frame is late or brief.
#include <fmt/core.h>

#include "base/number.h"
#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

class PeakCost : public CommandTest {
 protected:
  void emitter(std::string_view keys) {
    write("a.json", fmt::format(R"({{"version": 2, "emitters": [{{"id": "a", {}}}]}})", keys));
  }

  double figure(const std::string& name, const std::string& options = "") {
    return parseDouble(textAt(json("stats a.json" + options), "results/0/" + name)).value_or(-1);
  }

  bool breaks(const std::string& rule) {
    return run("validate a.json --profile mobile").out.find("error[" + rule + "]") != std::string::npos;
  }
};

TEST_F(PeakCost, IsFoundAfterTheUsualReplay) {
  for (const char* keys :
       {R"("rate": 10, "life": 50)", R"("rate": 500, "life": 1, "delay": 45)",
        R"("rate": 0, "life": 1, "bursts": [{"time": 90, "count": 500}])",
        R"("rate": 0, "life": 50, "bursts": [{"time": 0, "count": 10, "cycles": -1, "interval": 1}])"}) {
    emitter(fmt::format(R"("maxParticles": 700, "size": 4, {})", keys));
    EXPECT_NEAR(figure("peak_count"), 500, 10) << keys;
    EXPECT_NEAR(figure("suggested_capacity"), 650, 15) << keys;
    EXPECT_TRUE(breaks("budget-particles")) << keys;
  }
  EXPECT_EQ(figure("peak_count", " --frames 30"), 10);
}

TEST_F(PeakCost, ThatIsOutOfReachShrinksNoPool) {
  emitter(R"("maxParticles": 90, "rate": 0.01, "life": 5000, "size": 4)");
  EXPECT_EQ(figure("suggested_capacity"), 90);
}

TEST_F(PeakCost, OfTheFillIsFoundInASlowGrowthAndInAnImplosion) {
  emitter(R"("maxParticles": 10, "rate": 0, "burst": 10, "life": 100, "size": {"start": 1, "end": 700})");
  EXPECT_NEAR(figure("covered_area"), 10 * 700 * 700, 5000);
  // In their last frame they are within 200 of the centre, so the screen holds each of them whole.
  for (const double life : {0.19, 0.21, 0.24}) {
    emitter(fmt::format(R"("maxParticles": 50, "rate": 0, "burst": 50, "life": {}, "size": 300, "rotation": 0,
      "motion": "polar", "radius": {{"start": 2200, "end": 0}})",
                        life));
    EXPECT_NEAR(figure("covered_area"), 50 * 300 * 300, 5000) << life;
    EXPECT_TRUE(breaks("budget-area")) << life;
  }
}

}  // namespace
}  // namespace fx::test
