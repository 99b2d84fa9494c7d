#include <gtest/gtest.h>

#include <array>
#include <cstdlib>

#include "playing.h"
#include "support/files.h"

namespace {

/// `operator new` fails once this many calls have succeeded.
std::size_t allocationsLeft = SIZE_MAX;

}  // namespace

void* operator new(std::size_t bytes) {
  void* block = allocationsLeft > 0 ? std::malloc(bytes + 1) : nullptr;
  if (block == nullptr) throw std::bad_alloc();
  --allocationsLeft;
  return block;
}

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return allocationsLeft > 0 ? std::malloc(bytes + 1) : nullptr;
}

void operator delete(void* block) noexcept {
  std::free(block);
}

void operator delete(void* block, std::size_t /*bytes*/) noexcept {
  std::free(block);
}

namespace fx::test {
namespace {

TEST(RuntimeAllocation, PlayingAndDrawingNeedNone) {
  for (const std::string name : {"every-field", "every-field-3"}) {
    fxgate::Owner owner;
    fxgate::Effect& effect = *valueOf(
        owner.load(sourceBytes("tests/fixtures/effects/" + name + ".fx.json"), {.interpolate = true}));
    const std::array<float, 16> doubled{2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1};
    std::vector<fxgate::Vertex> vertices(4 * 380);
    std::vector<fxgate::Particle> particles(380);
    bool played = true;
    allocationsLeft = 0;
    for (int frame = 0; frame < 120; ++frame) {
      played = effect.trigger() && effect.move(1, 2, 3) && effect.update(0.02) && played;
      played = effect.setTransform(doubled.data()) && effect.aim(9) && effect.bounds() && played;
      if (frame == 60) played = effect.restart() && played;
      effect.draw(vertices.data(), vertices.size() / 4);
      effect.read(particles.data(), particles.size());
      effect.frameHash();
    }
    allocationsLeft = SIZE_MAX;
    EXPECT_TRUE(played) << name;
  }
}

TEST(RuntimeAllocation, AReloadThatRunsDryAtAnyPointChangesNothing) {
  const std::string first = R"("id": "a", "maxParticles": 9, "rate": 30)";
  const std::string edit = fileOf({first + R"(, "size": [1, 2])", R"("id": "c", "maxParticles": 5)"});
  fxgate::Owner owner;
  fxgate::Effect& effect =
      *valueOf(owner.load(fileOf({first, R"("id": "b", "maxParticles": 9, "burst": 3)"})));
  play(effect, 9);
  const std::string before = valueOf(effect.save());
  for (std::size_t allowed = 0;; ++allowed) {
    allocationsLeft = allowed;
    const fxgate::CallStatus status = effect.reload(edit);
    allocationsLeft = SIZE_MAX;
    if (status) break;
    ASSERT_EQ(status.code, FXGATE_NO_MEMORY) << allowed;
    ASSERT_EQ(valueOf(effect.save()), before) << allowed;
    ASSERT_EQ(owner.counters().pools, 2);
  }
  EXPECT_EQ(owner.counters().pools, 3);
}

}  // namespace
}  // namespace fx::test
