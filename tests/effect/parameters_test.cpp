#include "effect/parameters.h"

#include <gtest/gtest.h>

#include <set>

namespace fx::test {
namespace {

template <typename Owner>
class EveryTable : public testing::Test {};
using Owners = testing::Types<Effect, Emitter, Burst, Attractor, Plane>;
TYPED_TEST_SUITE(EveryTable, Owners);

// A row that was copied from another easily keeps its key or its member.
TYPED_TEST(EveryTable, RowsHaveTheirOwnKeyAndMember) {
  const TypeParam owner;
  std::set<std::string_view> keys;
  std::set<ConstMemberPointer> members;
  for (const Parameter<TypeParam>& parameter : parametersOf<TypeParam>()) {
    EXPECT_TRUE(keys.insert(parameter.key).second) << parameter.key;
    EXPECT_TRUE(members.insert(parameter.member.in(owner)).second) << parameter.key;
  }
}

TYPED_TEST(EveryTable, RowsCanMakeAControl) {
  for (const Parameter<TypeParam>& parameter : parametersOf<TypeParam>()) {
    EXPECT_TRUE(parameter.help.ends_with('.')) << parameter.key;
    const auto [min, max] = parameter.slider;
    if (parameter.unit == ParameterUnit::None && min == max) continue;
    EXPECT_TRUE(parameter.range.min <= min && min < max && max <= parameter.range.max) << parameter.key;
    EXPECT_TRUE(parameter.limit == 0 || max <= parameter.limit) << parameter.key;
  }
}

TEST(Parameters, OnlySomeEditsRestartAPool) {
  EXPECT_TRUE(restartsPool(Emitter(), Emitter{.maxParticles = 5}));
  EXPECT_TRUE(restartsPool(Emitter(), Emitter{.motion = Motion::Polar}));
  EXPECT_TRUE(restartsPool(Effect(), Effect{.timing = Timing::Creator3}));
  EXPECT_FALSE(restartsPool(Emitter(), Emitter{.rate = 9, .forces = {.drag = 1}}));
  EXPECT_FALSE(restartsPool(Effect(), Effect{.seed = 1}));
}

TEST(Parameters, OnlyForcesCountAsForcesAlongZ) {
  EXPECT_TRUE(hasForceAlongZ({.forces = {.gravity = {0, 0, 1}}}));
  EXPECT_TRUE(hasForceAlongZ({.forces = {.wind = {0, 0, -1}}}));
  EXPECT_FALSE(
      hasForceAlongZ({.position = {0, 0, 1}, .shapeParams = {1, 1, 1}, .forces = {.wind = {1, 1, 0}}}));
}

}  // namespace
}  // namespace fx::test
