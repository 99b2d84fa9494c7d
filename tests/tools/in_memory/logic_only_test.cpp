// Options that leave a part of a scene out never do so silently, or for good.
#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

class PartialScene : public CommandTest {
 protected:
  PartialScene() {
    write("e.fx.json",
          R"({"version": 2, "emitters": [{"id": "a", "maxParticles": 20, "rate": 20, "size": 30}]})");
    write(
        "s.scene.json",
        R"({"version": 1, "duration": 1, "timeline": [{"effect": "e.fx.json", "start": 0, "position": [0, 0]}]})");
  }

  Lines gate(const std::string& options, int status = 0) {
    return findings("replay-hash s.scene.json " + options, status);
  }
  std::string baseline() { return read("baselines/s.scene.json.baseline"); }
  bool hasPresentation() { return baseline().find("\npresentation ") != std::string::npos; }
  void editLogic() { edit("s.scene.json", "\"start\": 0", "\"start\": 0.5"); }
  void editEffect() { edit("e.fx.json", "30", "300"); }
};

TEST_F(PartialScene, AnUpdateOfTheLogicKeepsThePresentationAndItsProfile) {
  gate("--update --profile mobile");
  editLogic();
  EXPECT_EQ(gate("--update --logic-only"), Lines{});
  EXPECT_NE(baseline().find(" mobile "), std::string::npos);
  EXPECT_EQ(gate("--check"), Lines{});
  editEffect();
  EXPECT_EQ(gate("--check", 1), Lines{"s.scene.json:0 error replay-changed"});
}

TEST_F(PartialScene, AnUpdateOfTheLogicAcceptsNoOtherChange) {
  gate("--update");
  const std::string recorded = baseline();
  editEffect();
  gate("--update --logic-only");
  editLogic();
  EXPECT_EQ(gate("--update --logic-only", 1), Lines{"s.scene.json:0 error replay-changed"});
  remove("e.fx.json");
  gate("--update --logic-only", 1);
  EXPECT_EQ(baseline(), recorded);
}

TEST_F(PartialScene, ACheckOfTheLogicSaysSoAndStillSeesLateEvents) {
  gate("--update");
  editEffect();
  EXPECT_EQ(gate("--check --logic-only"), Lines{"s.scene.json:0 note baseline-partial"});
  edit("s.scene.json", "\"start\": 0", R"("start": 0, "stop": 99)");
  gate("--check --logic-only", 1);
}

TEST_F(PartialScene, ABaselineOfTheLogicAloneSaysSoUntilAnUpdateCompletesIt) {
  EXPECT_EQ(gate("--update --logic-only"), Lines{"s.scene.json:0 warning baseline-partial"});
  EXPECT_FALSE(hasPresentation());
  EXPECT_NE(output("replay-hash --check --show note s.scene.json")
                .find("as its baseline says; presentation was not compared"),
            std::string::npos);
  edit("s.scene.json", "[0, 0]", "[9, 0]");
  gate("--check", 1);
  edit("s.scene.json", "[9, 0]", "[0, 0]");
  EXPECT_EQ(gate("--update"), Lines{});
  EXPECT_TRUE(hasPresentation());
}

TEST_F(PartialScene, ABaselineOfTheLogicAloneNeedsNoEffect) {
  remove("e.fx.json");
  gate("--update --logic-only");
  EXPECT_EQ(gate("--check"), Lines{"s.scene.json:0 note baseline-partial"});
}

TEST_F(PartialScene, AChosenLengthHidesNoEdit) {
  gate("--update --frames 2");
  EXPECT_EQ(gate("--check"), Lines{});
  edit("s.scene.json", "\"duration\": 1", "\"duration\": 2");
  EXPECT_NE(output("replay-hash --check s.scene.json", 1).find("duration 1 -> 2"), std::string::npos);
}

TEST_F(PartialScene, AChosenSeedHidesNoEditOfTheScenesOwn) {
  gate("--update --seed 7");
  edit("s.scene.json", "{", R"({"seed": 3, )");
  EXPECT_NE(output("replay-hash --check s.scene.json", 1).find("seed not set -> 3"), std::string::npos);
}

}  // namespace
}  // namespace fx::test
