#include "base/number.h"
#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

using Fill = CommandTest;

// Ten quads a second at 10,000 units a second are 1,000 apart, so 1280 x 720 holds 680 x 400 of two of them,
// and 1920 x 1080 two whole ones.
TEST_F(Fill, LeavesOutWhatHasLeftTheScreen) {
  write("a.fx.json", R"({"version": 2, "emitters": [{"id": "a", "maxParticles": 40, "rate": 10, "life": 3,
    "angle": 0, "speed": 10000, "size": 400}]})");
  EXPECT_EQ(findings("validate a.fx.json --profile mobile"), Lines{});
  const auto area = [&](const std::string& line) {
    return *parseDouble(textAt(json(line), "results/0/covered_area"));
  };
  EXPECT_NEAR(area("stats a.fx.json"), 680 * 400, 6000);
  EXPECT_NEAR(area("stats a.fx.json --profile desktop"), 800 * 400, 8000);
  output("replay-hash a.fx.json --dump a.csv");
  EXPECT_NEAR(area("stats a.csv"), 680 * 400, 6000);

  edit("a.fx.json", "10000", "10");
  EXPECT_EQ(findings("validate a.fx.json --profile mobile", 1), Lines{"a.fx.json:2 error budget-area"});
}

TEST_F(Fill, CountsAGiantQuadAsOneScreen) {
  write("a.fx.json",
        R"({"version": 2, "emitters": [{"id": "a", "maxParticles": 5, "burst": 4, "size": 9000}]})");
  EXPECT_EQ(findings("validate a.fx.json --profile mobile"), Lines{});
  EXPECT_EQ(textAt(json("stats a.fx.json --profile desktop"), "results/0/screens"), "4");
  edit("a.fx.json", "\"burst\": 4", "\"burst\": 5");
  EXPECT_EQ(findings("validate a.fx.json --profile mobile", 1), Lines{"a.fx.json:1 error budget-area"});
}

}  // namespace
}  // namespace fx::test
