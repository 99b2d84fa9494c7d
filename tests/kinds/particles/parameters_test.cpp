// What diffs and exports take from the table of parameters, against words that are written out here.
#include <gtest/gtest.h>

#include "kinds/particles/convert/plist_fit.h"
#include "kinds/particles/identity.h"

namespace fx::particles {
namespace {

std::string editsFromDefaults(Effect edited) {
  const Loading textures{.textures = {{}}};
  edited.emitters[0].id = "a";
  std::string words;
  for (const auto& change :
       changesBetween(identityOf({.emitters = {{.id = "a"}}}, textures), identityOf(edited, textures))) {
    words += change.name + ": " + change.before + " -> " + change.after + "; ";
  }
  return words;
}

TEST(ParameterChanges, WhatIsLeftOutIsNamedByItsDefault) {
  EXPECT_EQ(editsFromDefaults({.timing = Timing::Creator3, .emitters = {{.rate = 2, .duration = 3}}}),
            "timing: fixed -> creator-3; rate: 0 -> 2; duration: endless -> 3; ");
  EXPECT_EQ(editsFromDefaults({.emitters = {{.angle = Random::constant(5), .forces = {.wind = {1, 2, 3}}}}}),
            "angle: none -> 5; wind: [0, 0, 0] -> [1, 2, 3]; ");
  EXPECT_EQ(editsFromDefaults(
                {.emitters = {{.shape = Shape::Circle, .shapeParams = {4}, .look = {.softParticle = true}}}}),
            "shape: point -> circle; shapeParams: none -> [4]; softParticle: false -> true; ");
}

TEST(PlistFit, LostParametersAreNamedAndLeftOut) {
  Emitter emitter{.maxParticles = 9, .rate = std::nullopt, .delay = 1, .angle = Random()};
  emitter.forces = {.gravity = {1, 2, 0}, .drag = 1, .planes = {{}}};
  const PlistFit fit = fitEmitter(emitter, Target::Cocos2dx3);
  std::string losses;
  for (const Remark& loss : fit.losses) losses += loss.text + "; ";
  EXPECT_EQ(losses, "a plist starts at once; a plist has no drag; a plist has no planes to bounce on; ");
  EXPECT_EQ(fit.emitter.delay, 0);
  EXPECT_EQ(fit.emitter.forces, (Forces{.gravity = {1, 2, 0}}));

  // Under polar motion the forces did nothing, so nothing of them is lost.
  emitter.motion = Motion::Polar;
  EXPECT_EQ(fitEmitter(emitter, Target::Cocos2dx3).losses.size(), 1);
}

}  // namespace
}  // namespace fx::particles
