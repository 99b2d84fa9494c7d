// The same project must mean the same on a disk that ignores case, and under each kind of root.
#include <fmt/core.h>

#include "support/inputs.h"
#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

using Case = os::MemoryFiles::Case;

struct Disk {
  Case letterCase;
  const char* root;
};

std::string sparkWith(std::string_view texture) {
  return fmt::format(R"({{"version": 2, "emitters": [{{"id": "a", "maxParticles": 20, "rate": 10, "life": 1,
    "size": 10, "texture": {}}}]}})",
                     texture);
}

class OtherDisks : public CommandTest, public testing::WithParamInterface<Disk> {
 protected:
  OtherDisks() : CommandTest(GetParam().letterCase, GetParam().root) {}

  static bool ignoresCase() { return GetParam().letterCase == Case::Ignored; }

  void spark(const std::string& path) { write(path, sparkWith(R"({"file": "dot.png"})")); }
  void SetUp() override { write("fx/dot.png", dotPng()); }
};

INSTANTIATE_TEST_SUITE_P(, OtherDisks,
                         testing::Values(Disk{Case::Counts, "/no/such/game"}, Disk{Case::Ignored, "X:/"},
                                         Disk{Case::Ignored, "X:/My Game"},
                                         Disk{Case::Ignored, "//no/such/game"}));

TEST_P(OtherDisks, AnEffectThatChangesItsCaseIsAnotherEffect) {
  spark("fx/Hit.fx.json");
  output("replay-hash --update fx");
  remove("fx/Hit.fx.json");
  spark("fx/hit.fx.json");
  EXPECT_EQ(findings("replay-hash --check fx", 1),
            (Lines{"baselines/fx/Hit.fx.json.baseline:0 error baseline-orphaned",
                   "fx/hit.fx.json:0 error baseline-missing"}));

  // The new baseline must neither replace the old one, nor be pruned in its place.
  EXPECT_EQ(output("replay-hash --update fx", ignoresCase() ? 1 : 0).find("add --prune") != std::string::npos,
            ignoresCase());
  output("replay-hash --update --prune fx");
  EXPECT_EQ(filesIn("baselines"), Lines{"baselines/fx/hit.fx.json.baseline"});
  output("replay-hash --check fx");
}

TEST_P(OtherDisks, APathThatIsTypedInAnotherCaseHasTheSameBaseline) {
  spark("fx/hit.fx.json");
  output("replay-hash --update FX/HIT.fx.json", ignoresCase() ? 0 : 2);
  output("replay-hash --update fx");
  EXPECT_EQ(filesIn("baselines"), Lines{"baselines/fx/hit.fx.json.baseline"});
}

TEST_P(OtherDisks, BackslashesAndWildcardsCountOnlyOnWindows) {
  write("fx/hit.fx.json", sparkWith(R"({"file": "gone.png"})"));
  for (const std::string typed : {R"(fx\hit.fx.json)", R"(fx\)", "fx/H?t.*"}) {
    if (ignoresCase()) {
      EXPECT_EQ(findings("validate " + typed, 1), Lines{"fx/hit.fx.json:2 error texture-missing"});
    } else {
      output("validate " + typed, 2);
    }
  }
}

TEST_P(OtherDisks, AGameIsKnownOnlyByNamesInTheRightCase) {
  spark("fx/hit.fx.json");
  write("package.json", R"({"creator": {"version": "3.8.5"}})");
  write("Assets/a.txt", "");
  EXPECT_EQ(textAt(json("validate fx"), "target"), "cocos2d-x-3");
  remove("Assets/a.txt");
  write("assets/a.txt", "");
  EXPECT_EQ(textAt(json("validate fx"), "target"), "creator-3");
}

TEST_P(OtherDisks, LoadsInCodeMindTheCase) {
  write("Resources/dot.png", dotPng());
  spark("Resources/hit.fx.json");
  write("Resources/hit.plist", "");
  write("Classes/a.cpp",
        "ParticleSystemQuad::create(\"hit.plist\");\nParticleSystemQuad::create(\"Hit.plist\");");
  const Lines found = findings("validate", 1);
  EXPECT_EQ(std::ranges::count(found, "Classes/a.cpp:1 error effect-missing"), 0);
  EXPECT_EQ(std::ranges::count(found, "Classes/a.cpp:2 error effect-missing"), 1);
}

TEST_P(OtherDisks, AFolderOfTheSettingsMindsTheCase) {
  spark("fx/hit.fx.json");
  write("fxgate.toml", "textures = \"FX\"\n");
  output("validate fx", 2);
}

TEST_P(OtherDisks, AnIncludeMindsTheCase) {
  if (output("validate --help").find("--engine") == std::string::npos) GTEST_SKIP() << "no shaders";
  write("fx/tint.chunk", "vec4 tint() { return vec4(1.0); }\n");
  write("fx/a.effect", R"(CCEffect %{
  techniques:
  - passes:
    - vert: vs:vert
      frag: fs:frag
}%
CCProgram vs %{
  precision highp float;
  vec4 vert() { return vec4(0.0); }
}%
CCProgram fs %{
  precision highp float;
  #include "./tint"
  vec4 frag() { return tint(); }
}%
)");
  output("validate fx/a.effect");
  edit("fx/a.effect", "./tint", "./Tint");
  EXPECT_EQ(findings("validate fx/a.effect", 1), Lines{"fx/a.effect:13 error shader-include"});
}

TEST_P(OtherDisks, AResultInAnotherCaseIsNeitherCurrentNorReplaced) {
  spark("fx/Hit.fx.json");
  output("export-plist fx --out out");
  const std::string earlier = read("out/Hit.plist");
  remove("fx/Hit.fx.json");
  write("fx/hit.fx.json", replaced(sparkWith(R"({"file": "dot.png"})"), "10", "15"));
  output("export-plist fx --out out --check", 1);
  output("export-plist fx --out out --force", ignoresCase() ? 1 : 0);
  EXPECT_EQ(read("out/Hit.plist"), earlier);
}

TEST_P(OtherDisks, AtlasKeysBecomeOnlyFilesThatWindowsCanHold) {
  std::string frames;
  int count = 0;
  for (const char* key : {"Dot2", "dot2", "a:b", "nul"}) {
    frames += fmt::format("<key>{}</key><dict><key>frame</key><string>{{{{0,0}},{{8,{}}}}}</string></dict>",
                          key, 8 + count);
    write(fmt::format("fx/{}.fx.json", count++), sparkWith(fmt::format(R"("{}")", key)));
  }
  write("fx/sheet.plist", "<plist><dict><key>frames</key><dict>" + frames +
                              "</dict><key>metadata</key><dict><key>format</key><integer>2</integer>"
                              "<key>textureFileName</key><string>dot.png</string></dict></dict></plist>");
  EXPECT_NE(output("migrate fx --out out").find("is no name on Windows"), std::string::npos);
  EXPECT_EQ(filesIn("out"),
            (Lines{"out/0.fx.json", "out/1.fx.json", "out/2.fx.json", "out/3.fx.json", "out/Dot2.png"}));
}

TEST_P(OtherDisks, AFileOnAnotherDriveHasAUriAndAFingerprintWithoutTheLetter) {
  spark("D:/fx/hit.fx.json");
  spark("E:/fx/hit.fx.json");
  EXPECT_NE(output("validate D:/fx --format sarif", 1).find("\"file:///D:/fx/hit.fx.json\""),
            std::string::npos);
  const auto fingerprintOn = [&](const std::string& drive) {
    return textAt(json("validate " + drive + "/fx", 1).find("findings")->children.at(0), "fingerprint");
  };
  EXPECT_EQ(fingerprintOn("D:"), fingerprintOn("E:"));
  output("replay-hash --update D:/fx");
  EXPECT_EQ(filesIn("baselines"), Lines{"baselines/_parent_/fx/hit.fx.json.baseline"});
}

}  // namespace
}  // namespace fx::test
