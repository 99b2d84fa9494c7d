// --set: the right answer is always what a copy of the file with that edit plays.
#include "support/inputs.h"
#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

class Set : public CommandTest {
 protected:
  Set() {
    write("fx/dot.png", dotPng());
    write("fx/a.plist", R"(<plist><dict><key>maxParticles</key><integer>20</integer>
      <key>particleLifespan</key><real>1</real><key>duration</key><real>-1</real>
      <key>startParticleSize</key><real>9</real><key>speed</key><real>50</real>
      <key>textureFileName</key><string>dot.png</string></dict></plist>)");
    write("fx/b.pex", R"(<particleEmitterConfig><maxParticles value="20"/><particleLifeSpan value="1"/>
      <gravity x="3" y="0"/><startParticleSize value="9"/></particleEmitterConfig>)");
    write("fx/c.json",
          R"({"maxParticles": 20, "particleLifespan": 1, "duration": -1, "startParticleSize": 9})");
    write("fx/e.fx.json", R"({"version": 2, "emitters": [
      {"id": "sparks", "maxParticles": 20, "rate": 20, "size": 30, "speed": 40, "bursts": [{"count": 2}]},
      {"id": "a.b", "maxParticles": 21, "rate": 10, "size": {"start": 4, "end": 8}}]})");
    write("fx/s.scene.json", R"({"version": 1, "duration": 1,
      "timeline": [{"id": "jet", "effect": "e.fx.json", "start": 0}],
      "fire": {"effects": {"burning": "e.fx.json"}, "map": ["hh"], "ignite": [{"cell": [0, 0]}]}})");
  }

  struct Edit {
    std::string old;
    std::string now;
  };

  void expectAsEdited(const std::string& input, const std::string& set, const std::string& file,
                      const std::vector<Edit>& edits) {
    SCOPED_TRACE(input + " --set " + set);
    const std::string original = read(file);
    const std::string plain = output("replay-hash " + input);
    const std::string overridden = output("replay-hash " + input + " --set " + set);
    EXPECT_EQ(read(file), original);
    for (const Edit& each : edits) edit(file, each.old, each.now);
    EXPECT_EQ(overridden, output("replay-hash " + input));
    EXPECT_NE(overridden, plain);
    write(file, original);
  }

  void expectAsEdited(const std::string& file, const std::string& set, const Edit& edit) {
    expectAsEdited(file, set, file, {edit});
  }

  void expectRefused(const std::string& line, std::string_view words) {
    const CommandOutput done = run(line);
    EXPECT_EQ(done.status, 2) << line;
    EXPECT_EQ(done.out, "") << line;
    EXPECT_NE(done.err.find(words), std::string::npos) << line << ": " << done.err;
  }
};

TEST_F(Set, ALegacyFileGoesByItsOwnKeys) {
  expectAsEdited("fx/a.plist", "maxParticles=5", {">20<", ">5<"});
  expectAsEdited("fx/a.plist", "gravityy=-9.5", {"<dict>", "<dict><key>gravityy</key><real>-9.5</real>"});
  expectAsEdited("fx/b.pex", "gravity.x=70", {"\"3\"", "\"70\""});
  expectAsEdited("fx/b.pex", "particleLifeSpan=2", {"\"1\"", "\"2\""});
  expectAsEdited("fx/c.json", "maxParticles=5", {"20", "5"});
}

TEST_F(Set, EffectJsonGoesByPaths) {
  const std::string file = "fx/e.fx.json";
  expectAsEdited(file, "sparks.size.start=5", {"30", R"({"start": 5, "end": 30})"});
  expectAsEdited(file, "a.b.size.end=1", {"8}", "1}"});
  expectAsEdited(file, "emitters[1].rate=30", {"10", "30"});
  expectAsEdited(file, "sparks.speed=10,90", {"40", "[10, 90]"});
  expectAsEdited(file, "sparks.speed.spread=9", {"40", R"({"base": 40, "spread": 9})"});
  expectAsEdited(file, "sparks.gravity[1]=-9", {"40", R"(40, "gravity": [0, -9, 0])"});
  expectAsEdited(file, "sparks.bursts.0.count=7", {"2}]", "7}]"});
  expectAsEdited(file, "seed=3", {"{", R"({"seed": 3, )"});
  expectAsEdited(file, "sparks.shape=circle --set sparks.shapeParams=[5]",
                 {"40", R"(40, "shape": "circle", "shapeParams": [5])"});
  expectAsEdited(file, "maxParticles=3", file, {{"20", "3"}, {"21", "3"}});
}

TEST_F(Set, ASceneTakesItsOwnNamesAndPassesTheOthersToItsEffects) {
  const std::string file = "fx/s.scene.json";
  expectAsEdited(file, "duration=2", {"\"duration\": 1", "\"duration\": 2"});
  expectAsEdited(file, "timeline[0].start=0.5", {"\"start\": 0", "\"start\": 0.5"});
  expectAsEdited(file, "timeline.jet.position=9,9", {"\"start\"", R"("position": [9, 9], "start")"});
  expectAsEdited(file, "fire.materials.hay.burnTime=0.2",
                 {"\"map\"", R"("materials": {"hay": {"burnTime": 0.2}}, "map")"});
  expectAsEdited(file, "sparks.speed=90", "fx/e.fx.json", {{"40", "90"}});
  // An emitter that ended after 0.5 s would show in frames 31 to 60.
  expectAsEdited("--frames 60 " + file, "duration=0.5 --set seed=4", file, {{"{", R"({"seed": 4, )"}});
}

TEST_F(Set, ANameThatNoInputHasIsRefusedWithTheNearest) {
  expectRefused("replay-hash fx --set noSuchKey=1", "\"noSuchKey\", but no input has");
  expectRefused("replay-hash fx/a.plist --set maxParticle=1", "did you mean \"maxParticles\"?");
  expectRefused("replay-hash fx/e.fx.json --set spraks.rate=1", "did you mean \"sparks\"?");
  expectRefused("replay-hash fx/e.fx.json --set sparks.raet=1", "did you mean \"rate\"?");
  expectRefused("replay-hash fx/e.fx.json --set a.b.size.strat=1", "did you mean \"start\"?");
  expectRefused("replay-hash fx/e.fx.json --set sparks.bursts[1].count=1", "no input has");
  expectRefused("replay-hash fx/s.scene.json --set fire.rules.spreadChanse=1", "\"spreadChance\"?");
  expectRefused("replay-hash fx/s.scene.json --set fire.materials.hey.health=1", "\"hay\"?");
  expectRefused("replay-hash fx/s.scene.json --logic-only --set sparks.rate=1", "no input has");
  expectRefused("replay-hash --check fx --set noSuchKey=1", "no input has");
  expectRefused("diff-frames fx/a.plist fx/c.json --set noSuchKey=1", "no input has");
  expectRefused("diff-frames fx --to-fps 30 --set noSuchKey=1", "no input has");
  expectRefused("render fx/a.plist --out a.png --set noSuchKey=1", "no input has");
  expectRefused("replay-hash fx --set maxParticles", "NAME=VALUE");
  output("replay-hash fx/a.plist --dump a.csv");
  expectRefused("replay-hash a.csv --set maxParticles=1", "no input has");
}

TEST_F(Set, ANameThatSomeInputsHaveAppliesToThose) {
  expectAsEdited("fx/a.plist fx/e.fx.json fx/s.scene.json", "startParticleSize=2", "fx/a.plist",
                 {{">9<", ">2<"}});
}

TEST_F(Set, TheReadersJudgeTheValue) {
  expectRefused("replay-hash fx/a.plist --set maxParticles=-1", "fx/a.plist: maxParticles is -1");
  expectRefused("replay-hash fx/a.plist --set speed=fast", "speed takes a number");
  expectRefused("replay-hash fx/e.fx.json --set sparks.drag=-1", "at least 0");
  expectRefused("replay-hash fx/e.fx.json --set sparks.speed=9,1", "runs from 9 down to 1");
  expectRefused("replay-hash fx/s.scene.json --set duration=601", "at most 600");
  expectRefused("replay-hash fx/s.scene.json --set sparks.drag=-1", "at least 0");
}

TEST_F(Set, ABrokenInputFailsAsItDoesWithout) {
  edit("fx/e.fx.json", "]}", "");
  const CommandOutput done = run("replay-hash fx/e.fx.json --set sparks.rate=1");
  EXPECT_EQ(done.status, 1);
  EXPECT_NE(done.err.find("[syntax]"), std::string::npos);
}

TEST_F(Set, ItIsCheckedAgainstABaselineButNeverRecorded) {
  expectRefused("replay-hash --update fx/a.plist --set maxParticles=5", "does not go with --update");
  expectRefused("replay-hash --update fx/s.scene.json --set sparks.rate=5", "does not go with --update");
  EXPECT_FALSE(files().exists("baselines"));
  output("replay-hash --update fx/a.plist");
  output("replay-hash --check fx/a.plist --set maxParticles=20");
  EXPECT_NE(output("replay-hash --check fx/a.plist --set maxParticles=5", 1).find("maxParticles 20 -> 5"),
            std::string::npos);
}

TEST_F(Set, ItReachesPicturesAndBothSidesOfADiff) {
  write("fx/other.plist", replaced(read("fx/a.plist"), ">20<", ">5<"));
  output("diff-frames fx/a.plist fx/other.plist", 1);
  output("diff-frames fx/a.plist fx/other.plist --set maxParticles=7");
  const auto picture = [&](const std::string& words) {
    output("render --size 32 --out out.png " + words);
    return read("out.png");
  };
  const std::string overridden = picture("fx/e.fx.json --set sparks.color=1,0,0,1");
  EXPECT_NE(overridden, picture("fx/e.fx.json"));
  edit("fx/e.fx.json", "40", R"(40, "color": [1, 0, 0, 1])");
  EXPECT_EQ(overridden, picture("fx/e.fx.json"));
}

}  // namespace
}  // namespace fx::test
