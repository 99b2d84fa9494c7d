#include "base/finding.h"

#include <gtest/gtest.h>

#include "base/rules/reading.h"

namespace fx {

TEST(Source, EveryEncodingGivesTheSameTextAndGoesBackUnchanged) {
  using namespace std::string_literals;
  for (const std::string& bytes :
       {"<a\xF0\x9F\x94\xA5"s, "\xEF\xBB\xBF\xEF\xBB\xBF<a\xF0\x9F\x94\xA5"s,
        "\xFF\xFE<\0a\0\x3D\xD8\x25\xDD"s, "\xFE\xFF\0<\0a\xD8\x3D\xDD\x25"s, "<\0a\0\x3D\xD8\x25\xDD"s}) {
    const SourceText source = decodeSource("f", bytes);
    EXPECT_EQ(source.text, "<a\xF0\x9F\x94\xA5");
    EXPECT_EQ(encodeLike(source, source.text), bytes);
  }
}

TEST(Location, CountsEveryLineEndAndBothKindsOfColumn) {
  const Location at = locate(decodeSource("f", "a\r\nb\rc\n\xF0\x9F\x94\xA5 1,5\nz"), {12, 3});
  EXPECT_EQ(at.line, 4U);
  EXPECT_EQ(at.column, 3U);
  EXPECT_EQ(at.endColumn, 6U);
  EXPECT_EQ(at.utf16Column, 4U);
  EXPECT_EQ(at.excerpt.substr(at.marked.offset, at.marked.length), "1,5");
}

TEST(Location, ShowsOnlyThePartOfALongLineAroundThePlace) {
  const Location at =
      locate(decodeSource("f", std::string(5000, 'x') + "here" + std::string(5000, 'y')), {5000, 4});
  EXPECT_EQ(at.column, 5001U);
  EXPECT_LT(at.excerpt.size(), 200U);
  EXPECT_EQ(at.excerpt.substr(at.marked.offset, at.marked.length), "here");
}

TEST(Reporter, CapsEachRuleByItself) {
  const SourceText source = decodeSource("fx/hit.plist", "\n  x");
  Findings findings;
  Reporter reporter(source, findings);
  for (int i = 0; i < 500; ++i) reporter.add(rules::kKeyUnknown, {3, 1}, "x", "unknown");
  EXPECT_FALSE(hasErrors(findings));
  reporter.add(rules::kSyntax, {3, 1}, "", "broken");
  EXPECT_EQ(findings.size(), Reporter::kMostPerRule + 1);
  EXPECT_EQ(headline(findings.back()), "fx/hit.plist:2:3: error[syntax]: broken");
}

}  // namespace fx
