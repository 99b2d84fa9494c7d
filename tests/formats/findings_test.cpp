#include <gtest/gtest.h>

#include "reading.h"

namespace fx::legacy {
namespace {

/// Expects one finding, whose fix leaves a file without any, and says truly whether the look is kept.
void expectMended(const std::string& bytes, std::string_view rule, bool keepsLook) {
  SCOPED_TRACE(rule);
  const EffectFile before = readBytes(bytes);
  ASSERT_EQ(rulesOf(bytes), RuleNames{rule});
  const Fix fix = before.findings[0].fix.value();
  const std::string mended = std::string(bytes).replace(fix.span.offset, fix.span.length, fix.replacement);
  EXPECT_EQ(rulesOf(mended), RuleNames{});
  Emitter after = emitterOf(mended);
  after.extras = before.effect.value().emitters[0].extras;
  EXPECT_EQ(fix.keepsLook, keepsLook);
  EXPECT_EQ(after == before.effect.value().emitters[0], keepsLook);
}

TEST(Findings, PatternsOfShippedFilesAreClean) {
  for (const char* name : {"plain.plist", "plain.pex", "plain.json", "loose-values.plist",
                           "placeholder-unused.plist", "burst-by-zero-life.plist"}) {
    EXPECT_EQ(rulesOf(caseBytes(name)), RuleNames{}) << name;
  }
}

TEST(Findings, APlaceIsTheValueItself) {
  const Location at = readBytes(caseBytes("decimal-comma.plist")).findings.at(0).location;
  EXPECT_EQ(at.line, 8U);
  EXPECT_EQ(at.excerpt.substr(at.marked.offset, at.marked.length), "1,5");
}

TEST(Findings, NumbersAreMendedInEveryFormat) {
  expectMended(caseBytes("decimal-comma.plist"), "number-invalid", false);
  expectMended(with("speed", "<real>7.5f</real>"), "number-invalid", true);
  expectMended(with("speed", "<integer>12.9</integer>"), "number-invalid", false);
  expectMended(replaced(caseBytes("plain.pex"), "green=\"0.5\"", "green='0,5'"), "number-invalid", false);
  expectMended(replaced(caseBytes("plain.json"), "80.0", "\"80,5\""), "number-invalid", false);
}

TEST(Findings, MisspeltKeysAreRenamedInEveryFormat) {
  expectMended(caseBytes("key-case.plist"), "key-misspelt", false);
  expectMended(replaced(caseBytes("plain.plist"), "gravityx", "gravityX"), "key-misspelt", true);
  expectMended(replaced(caseBytes("plain.json"), "angleVariance", "angleVarience"), "key-misspelt", false);
  expectMended(replaced(caseBytes("plain.pex"), "<startColor ", "<startColour "), "key-misspelt", false);
  expectMended(replaced(caseBytes("plain.pex"), "red=", "Red="), "key-misspelt", false);
  EXPECT_EQ(rulesOf(with("studioTag", "<string>x</string>")), RuleNames{"key-unknown"});
}

TEST(Findings, TheEarlierOfTwoKeysIsRemovedInEveryFormat) {
  const std::string twice =
      replaced(caseBytes("plain.plist"), "<dict>", "<dict><key>speed</key><real>5</real>");
  EXPECT_EQ(emitterOf(twice).speed.first, 80);
  expectMended(twice, "key-duplicate", true);
  expectMended(replaced(caseBytes("plain.json"), "{", "{\"speed\": 5,"), "key-duplicate", true);
  expectMended(replaced(caseBytes("plain.pex"), "<texture", "<gravity x='1' y='2'/><texture"),
               "key-duplicate", true);
}

TEST(Findings, TextAroundTheDocumentLeavesTheEffectDefined) {
  expectMended(caseBytes("junk-after-end.plist"), "stray-content", true);
  expectMended(caseBytes("plain.plist") + caseBytes("decimal-comma.plist"), "stray-content", true);
  expectMended(caseBytes("plain.plist") + std::string(9, '\0'), "stray-content", true);
  expectMended(caseBytes("plain.pex") + "x", "stray-content", true);
  expectMended("\n" + caseBytes("plain.plist"), "stray-content", true);
  expectMended("max" + caseBytes("plain.plist"), "syntax", true);
  expectMended(with("textureFileName", "<string>a&b.png</string>"), "value-misread", true);
  EXPECT_EQ(rulesOf(caseBytes("plain.plist") + "<!-- end -->\n"), RuleNames{});
}

TEST(Findings, AKeyIsIgnoredOnlyWhereThatChangesTheLook) {
  const RuleNames ignored{"key-ignored"};
  const ReadOptions creator{.target = Target::Creator3};
  EXPECT_EQ(rulesOf(caseBytes("own-rate.plist")), ignored);
  EXPECT_EQ(rulesOf(caseBytes("own-rate.plist"), creator), RuleNames{});
  EXPECT_EQ(rulesOf(with("emissionRate", "<real>60</real>")), RuleNames{});
  EXPECT_EQ(rulesOf(with("positionType", "<integer>1</integer>")), ignored);
  EXPECT_EQ(rulesOf(with("positionType", "<integer>0</integer>")), RuleNames{});
  EXPECT_EQ(rulesOf(with("yCoordFlipped", "<integer>-1</integer>"), creator), ignored);
  EXPECT_EQ(rulesOf(with("blendFuncDestination", "<integer>0</integer>"), creator), ignored);
}

TEST(Findings, ABinaryPlistIsAnErrorOnlyWhereItNeverLoads) {
  EXPECT_EQ(rulesOf(caseBytes("binary.plist")), RuleNames{"plist-binary"});
  EXPECT_FALSE(hasErrors(readBytes(caseBytes("binary.plist")).findings));
  EXPECT_TRUE(hasErrors(readBytes(caseBytes("binary.plist"), {.target = Target::Creator3}).findings));
}

}  // namespace
}  // namespace fx::legacy
