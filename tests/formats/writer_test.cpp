#include <gtest/gtest.h>

#include "formats/legacy/plist_writer.h"
#include "reading.h"

namespace fx::legacy {
namespace {

std::string writtenFor(const Emitter& emitter, Target target = Target::Cocos2dx3) {
  return printPlist(writeKeys(emitter, target, ""));
}

std::string textOfKey(const std::string& plist, std::string_view key) {
  const EffectFile file = readBytes(plist);
  const Value* value = file.root().find(key);
  return value == nullptr ? "absent" : value->text;
}

TEST(Writer, NumbersHaveNoExponentAndReadBackExactly) {
  Emitter emitter = emitterOf(caseBytes("plain.plist"));
  // Through a double, the shortest form of this speed reads back as another float.
  emitter.forces.gravity = {-1.25e-7F, 3e20F, 0};
  emitter.speed = Random::constant(7.038531e-26F);
  const std::string plist = writtenFor(emitter);
  EXPECT_EQ(textOfKey(plist, "gravityx"), "-0.000000125");
  EXPECT_EQ(textOfKey(plist, "gravityy"), "300000000000000000000");
  EXPECT_EQ(emitterOf(plist), emitter);
}

TEST(Writer, LooseValuesGoBackAsTheyWere) {
  const std::string plist = writtenFor(emitterOf(caseBytes("loose-values.plist")));
  EXPECT_EQ(textOfKey(plist, "maxParticles"), "60.5");
  EXPECT_EQ(textOfKey(plist, "sourcePositionVariancex"), "-30");
  EXPECT_EQ(textOfKey(plist, "finishParticleSize"), "-1");
}

TEST(Writer, AnEditWinsOverAKeptValue) {
  Emitter emitter = emitterOf(with("configName", "<string>x</string>", caseBytes("loose-values.plist")));
  emitter.maxParticles = 7;
  EXPECT_EQ(textOfKey(writtenFor(emitter), "maxParticles"), "7");
  EXPECT_EQ(textOfKey(writtenFor(emitter), "configName"), "x");
  emitter.motion = Motion::Polar;
  emitter.radius = OverLife<1>::constant(10.5F);
  EXPECT_EQ(emitterOf(writtenFor(emitter)).radius, emitter.radius);
}

TEST(Writer, AKeyThatOneTargetIgnoresDoesNotWakeOnAnother) {
  const Emitter emitter = emitterOf(caseBytes("own-rate.plist"));
  EXPECT_EQ(textOfKey(writtenFor(emitter), "emissionRate"), "10");
  EXPECT_EQ(textOfKey(writtenFor(emitter, Target::Creator3), "emissionRate"), "0");
}

TEST(Writer, BlendFactorZeroReachesCreator) {
  Emitter emitter = emitterOf(caseBytes("plain.plist"));
  emitter.look.blend = {gl::kDstColor, gl::kZero};
  const std::string plist = writtenFor(emitter, Target::Creator3);
  EXPECT_EQ(emitterOf(plist, {.target = Target::Creator3}).look.blend, emitter.look.blend);
  EXPECT_EQ(emitterOf(plist).look.blend, emitter.look.blend);
}

}  // namespace
}  // namespace fx::legacy
