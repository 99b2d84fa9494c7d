#include "sim/pool.h"

#include <gtest/gtest.h>

#include <random>

#include "sim/built_in.h"
#include "sim/play.h"

namespace fx::sim {
namespace {

struct Slot {
  std::uint32_t id;
  bool dead;
};

/// Each sweep, one slot at a time as the engines word it.
std::vector<std::uint32_t> sweptByHand(std::vector<Slot> slots, Sweep sweep) {
  for (std::size_t i = 0; i < slots.size();) {
    if (!slots[i].dead) {
      ++i;
      continue;
    }
    while (sweep == Sweep::Cocos2dx && slots.size() > 1 && slots.back().dead) slots.pop_back();
    if (i < slots.size()) slots[i] = slots.back();
    slots.pop_back();
  }
  std::vector<std::uint32_t> ids;
  ids.reserve(slots.size());
  for (const Slot& slot : slots) ids.push_back(slot.id);
  return ids;
}

std::vector<std::uint32_t> sweptByPool(const std::vector<Slot>& slots, Sweep sweep) {
  Pool pool(static_cast<std::uint32_t>(slots.size()), 2, nullptr);
  pool.setCount(pool.capacity());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    pool.ids()[i] = slots[i].id;
    pool.row(0)[i] = slots[i].dead ? 1 : 2;
    pool.row(1)[i] = static_cast<float>(slots[i].id);
  }
  ageAndRemove(pool, 1, sweep);
  for (std::size_t i = 0; i < pool.count(); ++i) EXPECT_EQ(pool.row(1)[i], static_cast<float>(pool.ids()[i]));
  return {pool.ids(), pool.ids() + pool.count()};
}

std::size_t bytesPerParticle(const Emitter& emitter, bool worldSpace) {
  PoolOwner owner;
  const Player player({.emitters = {emitter}}, {.owner = &owner, .worldSpace = worldSpace});
  return owner.bytes() / emitter.maxParticles;
}

}  // namespace

TEST(Pool, SweepsAsTheEnginesDo) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::vector<Slot> slots(random() % 200);
    const auto deadInTen = random() % 11;
    for (std::uint32_t i = 0; i < slots.size(); ++i) slots[i] = {i, random() % 10 < deadInTen};
    for (const Sweep sweep : {Sweep::Exact, Sweep::Cocos2dx}) {
      ASSERT_EQ(sweptByPool(slots, sweep), sweptByHand(slots, sweep));
    }
  }
}

TEST(Pool, Cocos2dxLosesALivingParticleBeforeADeadTail) {
  const std::vector<Slot> slots{{0, false}, {1, false}, {2, true}};
  EXPECT_EQ(sweptByPool(slots, Sweep::Exact).size(), 2U);
  EXPECT_EQ(sweptByPool(slots, Sweep::Cocos2dx).size(), 1U);
}

TEST(Pool, HoldsOnlyTheChannelsInUseAndAtMost128Bytes) {
  // The id, the remaining life, and a position and a velocity in the plane.
  EXPECT_EQ(bytesPerParticle(puff(10000), false), 24U);

  Emitter full = puff(10000);
  const Random any = Random::range(0, 1);
  const Curve curve{.keys = {{0, {0}}, {1, {1}}}};
  full.shape = Shape::Sphere;
  full.speedCurve = curve;
  full.forces = {.radial = any, .tangential = any};
  full.alignToLaunch = true;
  full.size = {.start = {any}, .end = {{any}}};
  full.rotation = {.start = {any}, .curve = curve};
  full.color = {.start = {any, any, any, any}, .end = {{any, any, any, any}}};
  EXPECT_LE(bytesPerParticle(full, true), 128U);
}

}  // namespace fx::sim
