// What an engine takes from a file besides the model: textures, values for the game, and whether it loads.
#include <fmt/core.h>

#include "judged.h"

namespace fx::particles {
namespace {

using test::replaced;

std::string caseFile(const std::string& name) {
  return test::sourceBytes("tests/fixtures/cases/" + name);
}

std::string plistWith(std::string_view key, std::string_view value) {
  return replaced(caseFile("plain.plist"), "</dict>",
                  fmt::format("<key>{}</key><string>{}</string></dict>", key, value));
}

std::string lfsPointer(char digit) {
  return "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, digit) + "\nsize 99\n";
}

class Loads : public Judged {
 protected:
  gate::Asset plist(const std::string& text, const char* target = "cocos2d-x-3") {
    return asset(text, fmt::format("target = '{}'\nreplay.frames = 4", target), "a.plist");
  }

  /// The same against the file and against its baseline.
  gate::Comparison judge(const gate::Asset& before, const gate::Asset& after) {
    EXPECT_EQ(words(kind->compare(before, after, {})), words(kind->check(record(before), after)));
    return kind->check(record(before), after);
  }

  std::string warned() const {
    std::string rules;
    for (const Finding& each : warnings) rules += each.severity == Severity::Warning ? each.rule->name : "?";
    return rules;
  }

  const std::string plain = caseFile("plain.plist");
};

TEST_F(Loads, PositionTypeCountsWhereTheEngineReadsIt) {
  const std::string grouped = plistWith("positionType", "2");
  const gate::Comparison result = judge(plist(plain, "creator-3"), plist(grouped, "creator-3"));
  EXPECT_EQ(gate::summaryOf(result), "changed: the file was edited; positionType free -> grouped");
  EXPECT_NE(result.edited.line, 0U);
  EXPECT_EQ(words(judge(plist(plain, "creator-3"), plist(plistWith("positionType", "0.0"), "creator-3"))),
            "identical unknown");
  EXPECT_EQ(words(judge(plist(plain), plist(grouped))), "identical unknown");
}

TEST_F(Loads, SourcePositionIsToldOfAndPasses) {
  const gate::Comparison result = judge(plist(plain), plist(plistWith("sourcePositiony", "240")));
  EXPECT_EQ(words(result), "identical file");
  EXPECT_TRUE(result.stale);
  EXPECT_EQ(gate::changeInWords(result.parameters.at(0)), "sourcePosition [0, 0] -> [0, 240]");
}

TEST_F(Loads, APlistThatNowLoadsOnlyOnApplePlatformsIsToldOf) {
  const gate::Comparison result = judge(plist(plain), plist(caseFile("binary.plist")));
  EXPECT_EQ(words(result), "identical file");
  EXPECT_TRUE(result.stale);
  EXPECT_NE(gate::summaryOf(result).find("encoding UTF-8 -> binary"), std::string::npos);
  EXPECT_NE(gate::summaryOf(result).find("macOS and iOS"), std::string::npos);
}

/// Cocos2d-x 4 and Axmol turn each of the four into GL_ONE.
TEST_F(Loads, AFactorOfTheBlendColorDiffersWhereItIsNotPassedOn) {
  for (const char* key : {"blendFuncSource", "blendFuncDestination"}) {
    const std::string text = plistWith(key, "32771");
    const gate::Comparison result = judge(plist(text), plist(text, "axmol"));
    EXPECT_EQ(words(result), "changed settings");
    EXPECT_EQ(gate::changeInWords(result.parameters.back()), "blend 32771 -> 32771 (not passed on)");
    EXPECT_EQ(words(kind->compare(plist(text, "cocos2d-x-4"), plist(text), {})), "changed settings");
    EXPECT_EQ(judge(plist(text, "cocos2d-x-4"), plist(text, "axmol")).verdict, gate::Verdict::Identical);
  }
  EXPECT_EQ(judge(plist(plain), plist(plain, "axmol")).verdict, gate::Verdict::Identical);
}

TEST_F(Loads, WhatNoLongerLoadsIsChanged) {
  for (const char* name : {"embedded-tiff.plist", "binary.plist"}) {
    if (name[0] == 'e') remove("dot.png");
    const gate::Comparison result = judge(plist(caseFile(name)), plist(caseFile(name), "axmol"));
    EXPECT_EQ(words(result), "changed settings") << name;
    EXPECT_NE(gate::summaryOf(result).find("axmol cannot"), std::string::npos) << gate::summaryOf(result);
    EXPECT_EQ(judge(plist(caseFile(name), "axmol"), plist(caseFile(name))).verdict, gate::Verdict::Identical);
    write("dot.png", test::dotPng());
  }
  EXPECT_EQ(words(judge(plist(plain), plist(plain, "axmol"))), "identical unknown");
  EXPECT_EQ(words(judge(plist(plain), plist(replaced(plain, "dot.png", "Dot.png")))), "changed file");
}

TEST_F(Loads, ABaselineIsDrawnWithTheTextureThatItsEffectStillHas) {
  const auto blended = [&](const std::string& blend, const std::string& texture) {
    return asset(fmt::format(R"({{"version": 2, "emitters": [{{"id": "a", "maxParticles": 70, "rate": 60,
                                 "life": 1, "size": 30, "blend": "{}", "texture": {}}}]}})",
                             blend, texture));
  };
  const std::string dot = R"({"file": "dot.png"})";
  const SourceText baseline = record(blended("additive", dot));
  const gate::Comparison ofFiles = kind->compare(blended("additive", dot), blended("alpha", dot), {});
  const gate::Comparison checked = kind->check(baseline, blended("alpha", dot));
  EXPECT_NE(gate::summaryOf(checked).find("changes the picture by"), std::string::npos)
      << gate::summaryOf(checked);
  EXPECT_EQ(checked.visibility, ofFiles.visibility);
  EXPECT_NE(gate::summaryOf(kind->check(baseline, blended("alpha", R"("")"))).find("cannot be drawn"),
            std::string::npos);
}

TEST_F(Loads, ATextureThatIsNotFoundIsWarnedOfAndKnownByItsWholePath) {
  const std::string red = replaced(plain, "dot.png", "red/glow.png");
  const SourceText baseline = record(plist(red));
  EXPECT_EQ(warned(), "texture-missing");
  EXPECT_EQ(words(kind->check(baseline, plist(red))), "identical unknown");
  EXPECT_EQ(gate::summaryOf(kind->check(baseline, plist(replaced(red, "red/", "blue/")))),
            "changed: the texture changed; texture red/glow.png (not found) -> blue/glow.png (not found); "
            "obvious (1): it has another texture or blend, and the earlier or the later one cannot be drawn");
  EXPECT_EQ(words(kind->check(baseline, plist(replaced(red, "glow.png", "glow.jpg")))), "changed texture");
  write("glow.png", test::dotPng());
  EXPECT_EQ(words(kind->check(baseline, plist(red))), "changed texture");
  const SourceText found = record(plist(red));
  EXPECT_EQ(warned(), "");
  remove("glow.png");
  EXPECT_EQ(words(kind->check(found, plist(red))), "changed texture");
}

TEST_F(Loads, AnLfsPointerIsWarnedOfAndKnownByItsBytes) {
  const struct {
    std::string text;
    const char* rule;
  } cases[] = {{plain, "texture-corrupt"}, {caseFile("embedded-tiff.plist"), "texture-two-sources"}};
  for (const auto& [text, rule] : cases) {
    const std::string effect =
        text.find("dot.png") == std::string::npos
            ? replaced(text, "</dict>", "<key>textureFileName</key><string>dot.png</string></dict>")
            : text;
    write("dot.png", lfsPointer('1'));
    const SourceText baseline = record(plist(effect));
    EXPECT_EQ(warned(), rule);
    EXPECT_EQ(kind->check(baseline, plist(effect)).verdict, gate::Verdict::Identical);
    write("dot.png", lfsPointer('2'));
    EXPECT_EQ(kind->check(baseline, plist(effect)).verdict, gate::Verdict::Changed);
  }
}

TEST_F(Loads, AnUnknownAtlasKeyOrAssetIdIsWarnedOf) {
  record(asset(
      R"({"version": 2, "emitters": [{"id": "a", "maxParticles": 1, "burst": 1, "texture": "ui/star"}]})"));
  EXPECT_EQ(warned(), "atlas-key-unresolved");
  const SourceText baseline = record(plist(plistWith("spriteFrameUuid", "1234"), "creator-3"));
  EXPECT_EQ(warned(), "asset-id-unresolved");
  EXPECT_EQ(words(kind->check(baseline, plist(plistWith("spriteFrameUuid", "5678"), "creator-3"))),
            "changed file");
}

}  // namespace
}  // namespace fx::particles
