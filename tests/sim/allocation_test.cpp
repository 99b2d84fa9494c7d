#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "sim/play.h"

namespace {
thread_local std::size_t heapAllocations = 0;
}

void* operator new(std::size_t bytes) {
  ++heapAllocations;
  if (void* block = std::malloc(bytes == 0 ? 1 : bytes)) return block;
  throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
  std::free(block);
}

void operator delete(void* block, std::size_t /*bytes*/) noexcept {
  std::free(block);
}

namespace fx::sim {

TEST(Memory, NothingIsAllocatedAfterConstruction) {
  Emitter emitter{.id = "a", .maxParticles = 500, .rate = 400, .bursts = {{0, 50, -1, 0.3F}}, .prewarm = 1};
  emitter.forces = {.radial = Random::range(1, 2), .attractors = {{{1, 2, 3}, 4, 5}}, .planes = {{}}};
  emitter.size.curve = Curve{.keys = {{0, {0}}, {1, {1}}}};
  Emitter trail{.id = "b", .maxParticles = 900, .rate = 60, .look = {.facing = Facing::Trail}};
  trail.descent = {.parent = "a", .bornOn = BornOn::Path, .endsWithParent = true};
  trail.noise.strength = {1, 2, 3};
  for (const Timing timing :
       {Timing::Fixed, Timing::Cocos2dx, Timing::Creator3, Timing::Creator2, Timing::Creator3d}) {
    PoolOwner owner;
    const std::size_t atFirst = heapAllocations;
    Player player({.timing = timing, .emitters = {emitter, trail}}, {.owner = &owner});
    const std::size_t constructed = heapAllocations;
    const std::size_t poolBytes = owner.bytes();
    for (int frame = 0; frame < 300; ++frame) player.advance(1.0 / 60);
    player.restart(5);
    EXPECT_EQ(heapAllocations, constructed);
    EXPECT_GT(constructed, atFirst);
    EXPECT_EQ(owner.bytes(), poolBytes);
  }
}

}  // namespace fx::sim
