// A scene's fill and draw calls, and the advice of its findings.
#include <fmt/core.h>

#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

class SceneBudget : public CommandTest {
 protected:
  /// Each instance is one still quad, which is 0.5625 of the phone's screen of 1280 x 720.
  SceneBudget() {
    const std::string fog =
        R"({"version": 2, "emitters": [{"id": "a", "maxParticles": 1, "rate": 0, "burst": 1,
      "life": 9, "speed": 0, "size": 720, "blend": "alpha"}]})";
    write("fog.fx.json", fog);
    write("glow.fx.json", replaced(fog, "alpha", "additive"));
  }

  void stage(int count, int apart, std::string_view camera, bool twoBlends = false) {
    std::string timeline;
    for (int i = 0; i < count; ++i) {
      timeline += fmt::format(R"({}{{"effect": "{}.fx.json", "position": [{}, 0]}})", i == 0 ? "" : ",",
                              twoBlends && i % 2 == 1 ? "glow" : "fog", i * apart);
    }
    write("s.scene.json",
          fmt::format(R"({{"version": 1, "duration": 0.5, "camera": {{"size": {}}}, "timeline": [{}]}})",
                      camera, timeline));
  }

  /// The scene's own, each as "severity rule: message; help".
  Lines said(const std::string& options, int status = 0) {
    Lines lines;
    const Value report = json("validate s.scene.json" + options, status);
    for (const Value& each : report.find("findings")->children) {
      if (textAt(each, "path") != "s.scene.json") continue;
      lines.push_back(fmt::format("{} {}: {}; {}", textAt(each, "severity"), textAt(each, "rule"),
                                  textAt(each, "message"), each.find("help") ? textAt(each, "help") : ""));
    }
    return lines;
  }
};

TEST_F(SceneBudget, FillIsHeldToTheProfile) {
  stage(7, 0, "[1280, 720]");
  EXPECT_EQ(said(" --profile mobile"), Lines{});
  stage(8, 0, "[1280, 720]");
  EXPECT_EQ(said(" --profile mobile", 1),
            Lines{"error budget-area: fills the screen 4.5 times at frame 1; mobile allows 4; use smaller or "
                  "fewer particles; to accept this, set screens = 4.5 under [profiles.mobile]"});
  write("fxgate.toml", "[[budget]]\nprofile = \"mobile\"\n");
  EXPECT_TRUE(said(" --seeds 2", 1).at(1).starts_with("error budget-area: seed 0, the worst of 2, fills"));
}

TEST_F(SceneBudget, FillIsANoteWithoutAProfile) {
  stage(40, 0, "[1280, 720]");
  EXPECT_TRUE(said("").at(0).starts_with("note scene-degraded: fills the screen 10 times"));
}

TEST_F(SceneBudget, FillCountsWhatOneScreenHolds) {
  stage(12, 0, "[2560, 1440]");
  EXPECT_EQ(said(" --profile mobile"), Lines{});
  stage(30, 720, "[99999, 720]");
  EXPECT_EQ(said(" --profile mobile"), Lines{});
  stage(30, 2000, "[1280, 720]");
  EXPECT_EQ(said(" --profile mobile"), Lines{});
}

TEST_F(SceneBudget, FillCountsOnlyWhatTheCameraSees) {
  // They start small in view, and are large only far to the right.
  write("fog.fx.json", R"({"version": 2, "emitters": [{"id": "a", "maxParticles": 40, "rate": 0, "burst": 40,
    "life": 0.5, "angle": 0, "speed": 9000, "size": {"start": 1, "end": 900}}]})");
  // The effect by itself is over the budget, since nothing says where its camera is.
  stage(1, 0, "[1280, 720]");
  EXPECT_EQ(said(" --profile mobile", 1), Lines{});
  stage(1, 0,
        R"([1280, 720], "path": [{"time": 0, "position": [0, 0]}, {"time": 0.5, "position": [4500, 0]}])");
  EXPECT_TRUE(said(" --profile mobile", 1).at(0).starts_with("error budget-area: fills the screen"));
}

TEST_F(SceneBudget, DrawCallsAreANoteUntilTheProfileLimitsThem) {
  stage(10, 800, "[99999, 720]");
  write("fxgate.toml", "[profiles.mobile]\nscene-draw-calls = 1\n");
  EXPECT_EQ(said(" --profile mobile"), Lines{});
  stage(10, 800, "[99999, 720]", true);
  EXPECT_TRUE(said(" --profile mobile", 1).at(0).starts_with("error budget-draw-calls: takes 10 draw calls"));
  remove("fxgate.toml");
  EXPECT_TRUE(said(" --profile mobile").at(0).starts_with("note scene-draw-calls: takes 10 draw calls"));
}

TEST_F(SceneBudget, TheSettingsThatItsFindingsAdviseMakeItPass) {
  write("fog.fx.json", R"({"version": 2, "emitters": [{"id": "a", "maxParticles": 60, "rate": 200,
    "life": [0.1, 0.3], "speed": [0, 2000], "size": [100, 300]}]})");
  stage(31, 37, "[1280, 720]", true);
  const std::string profile = "[profiles.mobile]\nframe-ms = 22\n";
  write("fxgate.toml", profile + "scene-draw-calls = 2\n");
  std::string limits = profile;
  std::string accept = "[profiles.mobile.accept]\n";
  std::size_t errors = 0;
  for (const std::string& line : said(" --profile mobile --seeds 3 --fps 45", 1)) {
    if (!line.starts_with("error")) continue;
    ++errors;
    const std::size_t start = line.rfind(", set ") + 6;
    std::string advice = line.substr(start, line.rfind(" under ") - start) + '\n';
    if (advice.find(" and ") != std::string::npos) advice = replaced(advice, " and ", "\n");
    (line.ends_with(".accept]") ? accept : limits) += advice;
  }
  EXPECT_EQ(errors, 4U);
  write("fxgate.toml", limits + accept);
  said(" --profile mobile --seeds 3 --fps 45");
}

}  // namespace
}  // namespace fx::test
