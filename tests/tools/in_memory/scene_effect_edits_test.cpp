// What a scene makes of the edits that its run does not show.
#include <fmt/core.h>

#include "support/inputs.h"
#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

class SceneEffectEdits : public CommandTest {
 protected:
  void stage(const std::string& folder, std::string_view emitters, int lateStart = 5) {
    write(folder + "/a.fx.json", fmt::format(R"({{"version": 2, "emitters": [{}]}})", emitters));
    write(folder + "/s.scene.json",
          fmt::format(R"({{"version": 1, "duration": 0.5, "timeline": [{{"effect": "a.fx.json"}},
            {{"effect": "a.fx.json", "id": "late", "start": {}}}]}})",
                      lateStart));
  }

  static std::string stream(std::string_view keys, std::string_view id = "a") {
    return fmt::format(R"({{"id": "{}", "rate": 10, "life": 1, "size": 20, "speed": 30, {}}})", id, keys);
  }

  /// Against a baseline and against the earlier files, which must agree.
  bool passes(const std::string& before, const std::string& after) {
    stage("old", before);
    stage("new", before);
    output("replay-hash --update new/s.scene.json");
    stage("new", after);
    const CommandOutput checked = run("replay-hash --check --show note new/s.scene.json");
    EXPECT_NE(checked.out.find(checked.status == 0 ? "baseline-outdated" : "replay-changed"),
              std::string::npos)
        << checked.out;
    EXPECT_EQ(run("diff-frames old/s.scene.json new/s.scene.json").status, checked.status);
    return checked.status == 0;
  }
};

TEST_F(SceneEffectEdits, PassIfTheyCanShowNowhere) {
  const std::string plain = stream(R"("maxParticles": 40)");
  EXPECT_TRUE(passes(plain, stream(R"("maxParticles": 50)")));
  EXPECT_TRUE(passes(plain, stream(R"("maxParticles": 40, "bursts": [{"time": 3, "count": 0}])")));
  EXPECT_FALSE(passes(plain, stream(R"("maxParticles": 40, "bursts": [{"time": 3, "count": 1}])")));
  EXPECT_FALSE(passes(plain, stream(R"("maxParticles": 8)")));
  EXPECT_FALSE(passes(plain, stream(R"("maxParticles": 40, "duration": 50)")));
}

TEST_F(SceneEffectEdits, OfAPoolFailWhereTriggersOrAQuotaCouldShowThem) {
  EXPECT_FALSE(
      passes(stream(R"("maxParticles": 40, "burst": 5)"), stream(R"("maxParticles": 50, "burst": 5)")));
  const std::string second = ", " + stream(R"("maxParticles": 40)", "b");
  EXPECT_FALSE(passes(stream(R"("maxParticles": 40)") + second, stream(R"("maxParticles": 50)") + second));
}

TEST_F(SceneEffectEdits, OfATextureAreRankedByThePicture) {
  for (const char* folder : {"old", "new"})
    stage(folder, stream(R"("maxParticles": 40, "texture": "t.png")"));
  write("old/t.png", dotPng(200, 200, 200));
  for (const auto& [grey, word] : {std::pair(192, "slight"), std::pair(60, "obvious")}) {
    const auto level = static_cast<std::uint8_t>(grey);
    write("new/t.png", dotPng(level, level, level));
    const std::string text = output("diff-frames old/s.scene.json new/s.scene.json --verbose", 1);
    EXPECT_NE(text.find(word), std::string::npos) << text;
  }
}

TEST_F(SceneEffectEdits, AfterTheRunAreGivenTheirFrame) {
  stage("new", stream(R"("maxParticles": 40)"), 50);
  output("replay-hash --update new/s.scene.json");
  stage("new", stream(R"("maxParticles": 40)"), 60);
  const std::string text = output("replay-hash --check new/s.scene.json", 1);
  EXPECT_NE(text.find("which is at frame 3001: \"started late"), std::string::npos) << text;
}

}  // namespace
}  // namespace fx::test
