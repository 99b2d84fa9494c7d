#include <gtest/gtest.h>

#include "formats/origin.h"
#include "reading.h"

namespace fx::legacy {
namespace {

constexpr ReadOptions kOnCreator{.target = Target::Creator3};

TEST(Values, TwinsGiveEqualEffects) {
  const EffectFile plain = readBytes(caseBytes("plain.plist"));
  ASSERT_TRUE(plain.effect);
  for (const char* name :
       {"binary.plist", "plain.pex", "plain.json", "junk-after-end.plist", "placeholder-unused.plist"}) {
    EXPECT_EQ(readBytes(caseBytes(name)).effect, plain.effect) << name;
  }
}

TEST(Values, NumbersAreReadAsCocos2dxReadsThem) {
  const struct {
    const char* element;
    float speed;
    RuleNames rules;
  } rows[] = {
      {"<real> 1.5e1\n</real>", 15, {}},
      {"<real>&#49;<!-- c -->2</real>", 12, {}},
      {"<real>1,5</real>", 1, {"number-invalid"}},
      {"<real> 7.5abc</real>", 7.5F, {"number-invalid"}},
      {"<real>0x10</real>", 16, {"number-invalid"}},
      {"<real>x10</real>", 0, {"number-invalid"}},
      {"<real>0.0x10</real>", 0, {"number-invalid"}},
      {"<real/>", 0, {"number-invalid"}},
      {"<integer>12.0</integer>", 12, {}},
      {"<integer>12.9</integer>", 12, {"number-invalid"}},
      {"<string>2.5</string>", 2.5F, {}},
      {"<string>0.123456789</string>", 0.1234567F, {}},
      {"<string>1.23456789e-3</string>", 1.2345678F, {"number-invalid"}},
      {"<string></string>", 0, {"value-misread"}},
      {"<true/>", 1, {"type-invalid"}},
      {"<data>AAAA</data>", 0, {"type-invalid"}},
      {"<float>3</float>", 0, {"type-invalid"}},
      {"<real><![CDATA[3]]></real>", 0, {"type-invalid", "number-invalid"}},
  };
  for (const auto& row : rows) {
    EXPECT_EQ(emitterOf(with("speed", row.element)).speed.first, row.speed) << row.element;
    EXPECT_EQ(rulesOf(with("speed", row.element)), row.rules) << row.element;
  }
}

TEST(Values, TextIsTrueUnlessItIsZeroOrFalse) {
  for (const char* text :
       {"<string>NO</string>", "<string>False</string>", "<string>0.0</string>", "<string/>"}) {
    EXPECT_TRUE(emitterOf(with("rotationIsDir", text)).alignToLaunch) << text;
    EXPECT_EQ(rulesOf(with("rotationIsDir", text)), RuleNames{"value-misread"}) << text;
    EXPECT_FALSE(emitterOf(with("rotationIsDir", text), kOnCreator).alignToLaunch) << text;
  }
  EXPECT_FALSE(emitterOf(with("rotationIsDir", "<string>false</string>")).alignToLaunch);
  EXPECT_TRUE(emitterOf(with("rotationIsDir", "<string>TRUE</string>"), kOnCreator).alignToLaunch);
}

TEST(Values, FlipIsAnIntegerThatDefaultsToOne) {
  EXPECT_EQ(emitterOf(caseBytes("plain.plist")).flip, 1);
  EXPECT_EQ(emitterOf(with("yCoordFlipped", "<false/>")).flip, 0);
  EXPECT_EQ(emitterOf(with("yCoordFlipped", "<real>0.9</real>")).flip, 0);
  EXPECT_EQ(emitterOf(with("yCoordFlipped", "<integer>-1</integer>")).flip, -1);
  EXPECT_EQ(emitterOf(with("yCoordFlipped", "<integer>-1</integer>"), kOnCreator).flip, 1);
}

TEST(Values, ConfigNameCutsRadiiToIntegersExceptOnCreator) {
  const std::string polar =
      with("emitterType", "<integer>1</integer>",
           with("maxRadius", "<real>10.7</real>", with("minRadius", "<real>-1.7</real>")));
  const std::string named = with("configName", "<string>x</string>", polar);
  EXPECT_EQ(emitterOf(named).radius, OverLife<1>::constant(10));
  EXPECT_EQ(emitterOf(polar).radius.end.value()[0].first, -1.7F);
  EXPECT_EQ(emitterOf(named, kOnCreator).radius, emitterOf(polar).radius);
}

TEST(Values, CreatorHasItsOwnRateBlendAndColours) {
  EXPECT_EQ(emitterOf(caseBytes("own-rate.plist"), kOnCreator).rate, 10.0);
  EXPECT_EQ(emitterOf(caseBytes("own-rate.plist")).rate, std::nullopt);
  const Emitter emitter = emitterOf(with("blendFuncSource", "<integer>2</integer>",
                                         with("blendFuncDestination", "<integer>0</integer>",
                                              with("startColorVarianceRed", "<real>-0.5</real>"))),
                                    kOnCreator);
  EXPECT_EQ(emitter.look.blend, kAlphaBlend);
  EXPECT_TRUE(emitter.look.keepAspect && !emitter.look.premultiplyTexture);
  EXPECT_EQ(emitter.color.start[0], Random::constant(1));
  EXPECT_EQ(emitter.color.start[1], Random::constant(128.0F / 255));
}

TEST(Values, OnlyUndefinedSimulationsGiveNoEffect) {
  const struct {
    const char *key, *element, *rule;
  } rows[] = {{"maxParticles", "<integer>-1</integer>", "out-of-range"},
              {"maxParticles", "<integer>99999999999</integer>", "limit-exceeded"},
              {"particleLifespan", "<real>-1</real>", "out-of-range"},
              {"emitterType", "<integer>2</integer>", "out-of-range"},
              {"speed", "<real>nan</real>", "number-invalid"},
              {"angle", "<real>1e39</real>", "number-invalid"}};
  for (const auto& row : rows) {
    EXPECT_FALSE(readBytes(with(row.key, row.element)).effect) << row.key;
    EXPECT_EQ(rulesOf(with(row.key, row.element)), RuleNames{row.rule}) << row.key;
  }
  EXPECT_EQ(emitterOf(with("maxRadius", "<real>nan</real>")), emitterOf(caseBytes("plain.plist")));
}

TEST(Values, FilesWhoseYPointsDownAreMirrored) {
  std::string pex = replaced(caseBytes("plain.pex"), "<yCoordFlipped value=\"1\"/>", "");
  pex = replaced(replaced(pex, "angle value=\"90.0\"", "angle value=\"270\""), "gravity x=\"0.0\" y=\"0.0\"",
                 "gravity x=\"3\" y=\"50\"");
  pex = replaced(pex, "tangentialAcceleration value=\"0.0\"", "tangentialAcceleration value=\"7\"");
  const Emitter mirrored = emitterOf(pex);
  EXPECT_EQ(mirrored.angle, Random::spread(90, 25));
  EXPECT_EQ(mirrored.forces.gravity, (Vec3{3, -50, 0}));
  EXPECT_EQ(mirrored.forces.tangential, Random::constant(-7));
  EXPECT_EQ(rulesOf(pex), RuleNames{"axis-assumed"});
  EXPECT_EQ(emitterOf(pex, {.yAxis = YAxis::Up}).angle, Random::spread(270, 25));
  EXPECT_EQ(rulesOf(pex, {.yAxis = YAxis::Up}), RuleNames{});
  EXPECT_EQ(emitterOf(caseBytes("plain.json"), {.yAxis = YAxis::Down}).angle, Random::spread(270, 25));
  EXPECT_EQ(emitterOf(caseBytes("plain.plist"), {.yAxis = YAxis::Down}).angle, Random::spread(90, 25));
}

TEST(Values, DurationAndLifeFollowTheEngineThatAFileCameFrom) {
  const std::string pex = replaced(caseBytes("plain.pex"), "duration value=\"-1.0\"", "duration value=\"0\"");
  EXPECT_EQ(emitterOf(pex).duration, 0);
  EXPECT_EQ(emitterOf(replaced(pex, "<yCoordFlipped value=\"1\"/>", "")).duration, kEndless);
  const Emitter solar2d =
      emitterOf(R"({"maxParticles": 9, "particleLifespan": 0, "duration": 0, "yCoordFlipped": -1})");
  EXPECT_EQ(solar2d.duration, 0);
  EXPECT_EQ(solar2d.life, Random::constant(0.05F));
  EXPECT_EQ(solar2d.flip, 1);
}

TEST(Values, FieldsLeadToTheirKeys) {
  EffectFile plist(std::make_shared<ParsedFile>());
  plist.format = Format::XmlPlist;
  EXPECT_EQ(formats::originOf(plist, 0, ParameterId::Life).key, "particleLifespan");
  EXPECT_EQ(formats::originOf(plist, 0, ParameterId::Blend).key, "blendFuncSource");
  EXPECT_EQ(formats::originOf(plist, 0, ParameterId::Shape).key, "");
  EXPECT_EQ(formats::originOf(plist, 0, ParameterId::None).key, "");
  EXPECT_EQ(formats::originOfChange(plist, 0, "size.start").key, "startParticleSize");
  EXPECT_EQ(formats::originOfChange(plist, 0, "size.end").key, "finishParticleSize");
  EXPECT_EQ(formats::originOfChange(plist, 0, "radius.end").key, "minRadius");
  EXPECT_EQ(formats::originOfChange(plist, 0, "rotation.end").key, "rotationEnd");
  EXPECT_EQ(formats::originOfChange(plist, 0, "color.end").key, "finishColorRed");
  EXPECT_EQ(formats::originOfChange(plist, 0, "color.keys[1]").key, "");
}

}  // namespace
}  // namespace fx::legacy
