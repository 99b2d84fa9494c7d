#include <gtest/gtest.h>

#include "effect/json/effect_writer.h"
#include "effect/json/printer.h"
#include "effect/parameter_use.h"
#include "effect/reading.h"
#include "support/files.h"

namespace fx::test {
namespace {

std::string inVersion3(const std::string& members) {
  return withEmitter(members).replace(12, 1, "3");
}

std::string rewritten(const std::string& text) {
  const EffectFile file = effectFrom(text);
  return file.effect ? json::printCompact(json::writeEffect(*file.effect)) : summary(file);
}

std::string familyOf(const std::vector<std::string>& parents) {
  std::string text = R"({"version": 3, "emitters": [)";
  for (std::size_t i = 0; i < parents.size(); ++i) {
    text += std::string(i == 0 ? "" : ",") + R"({"id": "e)" + std::to_string(i) +
            R"(", "maxParticles": 1, "parent": ")" + parents[i] + "\"}";
  }
  return text + "]}";
}

TEST(Version3, ShortSpellingsAreWrittenBackAsVersion2) {
  EXPECT_EQ(rewritten(inVersion3(R"("gravity": [1, -2], "color": {"start": "#FF0033", "end": "#00000000"})")),
            R"({"version":2,"emitters":[{"id":"a","maxParticles":9,"gravity":[1,-2,0],)"
            R"("color":{"start":[1,0,0.2,1],"end":[0,0,0,0]}}]})");
  EXPECT_EQ(rewritten(inVersion3(R"("shapeScale": [2, 3])")),
            R"({"version":3,"emitters":[{"id":"a","maxParticles":9,"shapeScale":[2,3,1]}]})");
}

TEST(Version3, ABadColourIsRefused) {
  for (const char* color : {"#f80", "#ff88zz", "#-f88000", "#ff8800800", "#", "ff8800"}) {
    EXPECT_EQ(rewritten(inVersion3(R"("color": ")" + std::string(color) + '"')),
              "type-invalid /emitters/0/color")
        << color;
  }
}

TEST(Version3, ItsKeysStayIgnoredInVersion2) {
  const std::string members = R"("duration": 1, "loop": true, "parent": "b", "planes": [{"kills": true}],
      "size": {"keys": [{"t": 0, "v": 1}], "otherKeys": [{"t": 0, "v": 2}]})";
  const std::optional<Effect> effect = effectFrom(withEmitter(members)).effect;
  const std::optional<Effect> plain =
      effectFrom(withEmitter(R"("duration": 1, "planes": [{}], "size": {"keys": [{"t": 0, "v": 1}]})"))
          .effect;
  ASSERT_TRUE(effect && plain);
  EXPECT_TRUE(withoutExtras(*effect) == *plain);
  EXPECT_EQ(versionFor(*effect), 2);
}

TEST(Version3, ItsFormsAreErrorsInVersion2) {
  for (const char* members :
       {R"("color": "#ff8800")", R"("wind": [1, 2])", R"("shape": "edge", "shapeParams": [1])",
        R"("size": {"keys": [{"t": 0, "v": 1}], "mode": "extend"})"}) {
    const EffectFile file = effectFrom(withEmitter(members));
    EXPECT_FALSE(file.effect) << members;
    EXPECT_EQ(file.findings.at(0).help, "write version 3") << members;
    EXPECT_EQ(summary(effectFrom(inVersion3(members))), "") << members;
  }
}

TEST(Version3, EachNewFormMakesItsVersion) {
  for (const char* members :
       {R"("shape": "cone", "shapeParams": [9, 0, 1])", R"("shape": "hemisphere", "shapeParams": [1])",
        R"("planes": [{"kills": true}])", R"("speedCurve": {"keys": [{"t": 0, "v": 1}], "readAt": "random"})",
        R"("color": {"keys": [{"t": 0, "v": "#000000"}], "mode": "ping-pong"})", R"("height": 0)"})
    EXPECT_TRUE(rewritten(inVersion3(members)).starts_with(R"({"version":3,)")) << members;
  EXPECT_EQ(versionFor({.timing = Timing::Creator3d}), 3);
}

TEST(Version3, EveryKeyReadsBackExactly) {
  for (const char* name : {"families", "flipbooks", "loops", "moved-emitters", "refined-shapes", "steering",
                           "timing-creator-3d"}) {
    const EffectFile file =
        effectFrom(sourceBytes("tests/determinism/effects/" + std::string(name) + ".fx.json"));
    ASSERT_EQ(summary(file), "") << name;
    EXPECT_TRUE(effectFrom(json::print(json::writeEffect(file.effect.value_or(Effect())))).effect ==
                file.effect)
        << name;
  }
}

TEST(Version3, AParentMustExistAndMakeNoCycle) {
  EXPECT_EQ(summary(effectFrom(familyOf({"e1", "e2", ""}))), "");
  EXPECT_EQ(rewritten(familyOf({"", "e7"})), "parent-invalid /emitters/1/parent");
  EXPECT_EQ(rewritten(familyOf({"e0"})), "parent-invalid /emitters/0/parent");
  const EffectFile cycle = effectFrom(familyOf({"e2", "e3", "e1", "e2"}));
  EXPECT_FALSE(cycle.effect);
  ASSERT_EQ(summary(cycle), "parent-invalid /emitters/1/parent");
  EXPECT_TRUE(cycle.findings[0].message.ends_with(R"("e1" from "e3" from "e2" from "e1")"));
}

TEST(Version3, GenerationsAreLimited) {
  std::vector<std::string> parents{""};
  for (int i = 0; i < 8; ++i) parents.push_back("e" + std::to_string(i));
  EXPECT_EQ(summary(effectFrom(familyOf(parents))), "");
  parents.emplace_back("e8");
  EXPECT_EQ(rewritten(familyOf(parents)), "limit-exceeded /emitters/9/parent");
}

TEST(Version3, AKeyWithoutASayIsTold) {
  for (const char* members :
       {R"("bornOn": "path")", R"("loop": true)", R"("damping": 0.5)", R"("noiseOctaves": 2)", R"("cell": 1)",
        R"("stretch": 1)", R"("arc": 90)", R"("shape": "circle", "shapeParams": [1], "arcSpeed": 5)"}) {
    const EffectFile file = effectFrom(inVersion3(members));
    EXPECT_TRUE(file.effect && summary(file).starts_with("key-unused") && file.findings.size() == 1)
        << members;
  }
}

}  // namespace
}  // namespace fx::test
