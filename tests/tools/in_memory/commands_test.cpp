#include "tools/in_memory/commands.h"

#include "image/decode.h"
#include "support/inputs.h"

namespace fx::test {
namespace {

constexpr const char* kSpark = "fx/spark.fx.json";

/// One effect, whose texture only the settings lead to.
class InMemory : public CommandTest {
 protected:
  InMemory() {
    write("fxgate.toml", "textures = \"art\"\nbaselines = \"recorded\"\n");
    write("art/dot.png", dotPng(255, 0, 0));
    write(kSpark, R"({"version": 2, "seed": 1, "emitters": [{
      "id": "main", "maxParticles": 12, "burst": 12, "life": 1,
      "speed": 60,
      "size": 10, "blend": "alpha",
      "texture": {"file": "dot.png"}}]})");
  }
};

TEST_F(InMemory, ValidateFindsTheTextureThroughTheSettings) {
  EXPECT_EQ(output("validate fx"), "1 effect checked: 0 errors, 0 warnings\n");
  remove("art/dot.png");
  write("art/other.png", dotPng());
  EXPECT_EQ(findings("validate fx", 1), Lines{"fx/spark.fx.json:5 error texture-missing"});
  write("fxgate.toml", "[severity]\ntexture-missing = \"warning\"\n");
  EXPECT_EQ(findings("validate fx"), Lines{"fx/spark.fx.json:5 warning texture-missing"});
}

TEST_F(InMemory, ValidateAcceptsFindingsAndWritesReports) {
  edit(kSpark, "60", "[9, 1]");
  EXPECT_EQ(findings("validate fx --report gitlab=out/quality.json", 1),
            Lines{"fx/spark.fx.json:3 error range-reversed"});
  EXPECT_EQ(textAt(parseJson(read("out/quality.json")), "0/location/path"), kSpark);
  output("validate fx --accept");
  EXPECT_EQ(textAt(parseJson(read("fxgate-accepted.json")), "findings/0/key"), "/emitters/id=main/speed");
  EXPECT_EQ(textAt(json("validate fx"), "summary/accepted"), "1");
}

TEST_F(InMemory, TheCheckIsGreenAfterAnUpdateAndRedAfterAnEdit) {
  EXPECT_EQ(findings("replay-hash --check fx", 1), Lines{"fx/spark.fx.json:0 error baseline-missing"});
  output("replay-hash --update fx");
  EXPECT_EQ(filesIn("recorded"), Lines{"recorded/fx/spark.fx.json.baseline"});
  const std::string baseline = read("recorded/fx/spark.fx.json.baseline");
  EXPECT_TRUE(baseline.starts_with("fxgate-baseline 2 effect\n"));
  EXPECT_NE(baseline.find("\nhash " + output("replay-hash fx").substr(0, 16)), std::string::npos);
  EXPECT_EQ(output("replay-hash --check fx"), "1 effect checked: 0 errors, 0 warnings; 1 identical\n");

  edit(kSpark, "60", "90");
  EXPECT_EQ(findings("replay-hash --check fx", 1), Lines{"fx/spark.fx.json:3 error replay-changed"});
  EXPECT_NE(output("replay-hash --check fx", 1).find("speed 60 -> 90"), std::string::npos);
  EXPECT_EQ(read("recorded/fx/spark.fx.json.baseline"), baseline);
}

TEST_F(InMemory, TheCheckSeesOtherPixelsAndAnEffectThatHasGone) {
  output("replay-hash --update fx");
  write("art/dot.png", dotPng(0, 0, 255));
  EXPECT_EQ(findings("replay-hash --check fx", 1), Lines{"fx/spark.fx.json:0 error replay-changed"});
  remove(kSpark);
  EXPECT_EQ(findings("replay-hash --check .", 1),
            Lines{"recorded/fx/spark.fx.json.baseline:0 error baseline-orphaned"});
  output("replay-hash --prune .");
  EXPECT_EQ(filesIn("recorded"), Lines{});
}

TEST_F(InMemory, DiffFramesComparesFoldersAndADumpThatItWrote) {
  write("old/spark.fx.json", replaced(read(kSpark), "\"size\": 10", "\"size\": 20"));
  const std::string text = output("diff-frames old fx --verbose", 1);
  EXPECT_TRUE(
      text.starts_with("fx/spark.fx.json: changed from frame 1 in shape: the file was edited\n"
                       "  size 20 -> 10\n"))
      << text;
  output("replay-hash fx/spark.fx.json --dump spark.csv");
  EXPECT_NE(output("diff-frames fx/spark.fx.json spark.csv").find("identical"), std::string::npos);
}

TEST_F(InMemory, StatsCountsWhatTheFileSays) {
  const Lines expected{"peak_count 12", "capacity 12", "draw_calls 1", "texture_bytes 1024"};
  const std::string table = output("stats fx --format csv");
  const auto rows = split(table, '\n');
  const auto names = split(rows.at(0), ',');
  Lines figures;
  for (std::size_t i = 0; i < names.size(); ++i)
    figures.push_back(std::string(names[i]) + ' ' + std::string(split(rows.at(1), ',').at(i)));
  for (const std::string& figure : expected) EXPECT_EQ(std::ranges::count(figures, figure), 1) << table;
}

TEST_F(InMemory, RenderDrawsTheTexture) {
  edit(kSpark, "60", "0");
  output("render fx/spark.fx.json --frame 1 --size 32 --zoom 1 --center 0,0 --out spark.png");
  const auto picture = image::decode(read("spark.png"));
  ASSERT_TRUE(picture);
  ASSERT_EQ(picture->width, 32U);
  EXPECT_GT(picture->at(16, 16)[0], 240);
  EXPECT_LT(picture->at(16, 16)[1], 15);
  EXPECT_LT(picture->at(16, 2)[0], 64) << "the dot is 10 pixels wide, on a dark background";
}

TEST_F(InMemory, APlistPlaysTheSameAfterMigrateAndAfterExport) {
  write("legacy/plain.plist", sourceBytes("tests/fixtures/cases/plain.plist"));
  output("migrate legacy --out new");
  EXPECT_EQ(textAt(parseJson(read("new/plain.fx.json")), "emitters/0/maxParticles"), "60");
  ASSERT_EQ(filesIn("new/textures").size(), 1U);
  EXPECT_EQ(*image::decode(read(filesIn("new/textures")[0])), *image::decode(read("art/dot.png")));

  output("export-plist new --out back");
  EXPECT_NE(read("back/plain.plist").find("<key>particleLifespan</key>"), std::string::npos);
  const std::string hash = output("replay-hash legacy").substr(0, 16);
  EXPECT_EQ(output("replay-hash new back"), hash + "  new/plain.fx.json\n" + hash + "  back/plain.plist\n");
}

TEST_F(InMemory, ASceneBringsItsEffectsAlong) {
  write("level.scene.json", R"({"version": 1, "duration": 1,
    "timeline": [{"effect": "fx/spark.fx.json"}]})");
  EXPECT_EQ(output("validate level.scene.json"), "1 effect, 1 scene checked: 0 errors, 0 warnings\n");
  remove(kSpark);
  EXPECT_EQ(findings("validate level.scene.json", 1), Lines{"level.scene.json:2 error scene-file-unusable"});
}

#ifdef FXGATE_SHADERS
TEST_F(InMemory, AShaderIsCompiledWithItsChunk) {
  write("tint.effect", R"(CCEffect %{
  techniques:
  - passes:
    - { vert: "vs:vert", frag: "fs:frag" }
}%
CCProgram vs %{
  precision highp float;
  in vec3 a_position;
  vec4 vert() { return vec4(a_position, 1.0); }
}%
CCProgram fs %{
  precision highp float;
  #include "./tint"
  vec4 frag() { return tint(); }
}%
)");
  write("tint.chunk", "vec4 tint() { return vec4(1.0); }\n");
  EXPECT_EQ(output("validate tint.effect"), "0 effects, 1 shader checked: 0 errors, 0 warnings\n");
  write("tint.chunk", "vec4 tint() { return undeclared; }\n");
  EXPECT_EQ(findings("validate tint.effect", 1), Lines{"tint.effect:13 error shader-compile"});
}
#endif

TEST_F(CommandTest, ALaterVersionIsRefused) {
  write("fx/a.fx.json", R"({"version": 4, "emitters": []})");
  EXPECT_EQ(findings("validate fx", 1), Lines{"fx/a.fx.json:1 error version-unsupported"});
}

TEST_F(InMemory, TheDiskIsOutOfSight) {
  const CommandOutput done = run("validate " + sourcePath("examples/effects"));
  EXPECT_EQ(done.status, 2);
  EXPECT_EQ(done.out, "");
  EXPECT_NE(done.err, "");
}

TEST_F(InMemory, AFaultInTheSettingsEndsTheRunWithItsLine) {
  edit("fxgate.toml", "baselines", "baslines");
  const CommandOutput done = run("validate fx");
  EXPECT_EQ(done.status, 2);
  EXPECT_TRUE(done.err.starts_with("fxgate.toml:2:")) << done.err;
}

}  // namespace
}  // namespace fx::test
