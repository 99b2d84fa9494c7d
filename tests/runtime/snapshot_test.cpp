#include <gtest/gtest.h>

#include <utility>

#include "base/fingerprint.h"
#include "playing.h"
#include "support/files.h"

namespace fx::test {
namespace {

std::string smallSnapshot(fxgate::Owner& owner) {
  fxgate::Effect& effect =
      *valueOf(owner.load(fileOf({R"("id": "a", "maxParticles": 9, "rate": 30, "speed": 5)"})));
  play(effect, 6);
  must(effect.reload(fileOf(
      {R"("id": "b", "maxParticles": 9, "burst": 2, "size": {"keys": [{"t": 0, "v": 1}, {"t": 1, "v": 2}]})"})));
  play(effect, 1);
  return valueOf(effect.save());
}

TEST(RuntimeSnapshot, ARestoredRunHasTheFramesOfAnUnbrokenOne) {
  for (const std::string timing : {"fixed", "cocos2d-x", "creator-3", "creator-2", "creator-old"}) {
    std::string text = sourceBytes("tests/fixtures/effects/every-field.fx.json");
    text.insert(1, R"("timing": ")" + timing + "\",");
    const std::string flatter = fileOf({R"("id": "cartesian", "maxParticles": 300, "rate": 40, "angle": 0)",
                                        R"("id": "polar", "maxParticles": 7, "rate": 9)"},
                                       R"("timing": ")" + timing + "\",");
    fxgate::Owner owner;
    const fxgate::Options options{.has_seed = true, .seed = 3, .world_space = true};
    fxgate::Effect* unbroken = valueOf(owner.load(text, options));
    fxgate::Effect* broken = valueOf(owner.load(text, options));
    for (int frame = 0; frame < 200; ++frame) {
      for (fxgate::Effect* effect : {unbroken, broken}) {
        if (frame % 50 == 10) effect->trigger();
        if (frame == 30) effect->move(5, 6, 7, "polar");
        if (frame == 70) must(effect->reload(flatter));
        if (frame == 180) effect->stop("cartesian");
      }
      fxgate::Effect* restored = valueOf(owner.restore(valueOf(broken->save())));
      owner.unload(std::exchange(broken, restored));
      must(unbroken->update(0.013));
      must(broken->update(0.013));
      ASSERT_EQ(valueOf(broken->dump(1)), valueOf(unbroken->dump(1))) << timing << frame;
    }
    EXPECT_GT(broken->particleCount(), 20);
  }
}

TEST(RuntimeSnapshot, HoldsAllThatVersion3Keeps) {
  for (const std::string timing : {"fixed", "cocos2d-x", "creator-3d"}) {
    std::string text = sourceBytes("tests/fixtures/effects/every-field-3.fx.json");
    text.insert(1, R"("timing": ")" + timing + "\",");
    fxgate::Owner owner;
    fxgate::Effect* unbroken = valueOf(owner.load(text));
    fxgate::Effect* broken = valueOf(owner.load(text));
    for (int frame = 0; frame < 150; ++frame) {
      fxgate::Effect* restored = valueOf(owner.restore(valueOf(broken->save())));
      owner.unload(std::exchange(broken, restored));
      for (fxgate::Effect* effect : {unbroken, broken}) {
        effect->move(static_cast<float>(frame), 0, 0);
        must(effect->update(0.007));
      }
      ASSERT_EQ(valueOf(broken->dumpFull(1)), valueOf(unbroken->dumpFull(1))) << timing << frame;
    }
    EXPECT_GT(broken->particleCount(), 20);
  }
}

TEST(RuntimeSnapshot, Format1StaysReadable) {
  fxgate::Owner owner;
  fxgate::Effect& unbroken = *valueOf(owner.load(sourceBytes("tests/fixtures/effects/every-field.fx.json")));
  play(unbroken, 30);
  fxgate::Effect& restored =
      *valueOf(owner.restore(sourceBytes("tests/fixtures/frozen/0.1/snapshots/every-field.snapshot")));
  EXPECT_EQ(play(restored, 120), play(unbroken, 120));
}

TEST(RuntimeSnapshot, EveryDamagedByteAndEveryCutIsRefused) {
  fxgate::Owner owner;
  const std::string good = smallSnapshot(owner);
  for (std::size_t i = 0; i < good.size(); ++i) {
    std::string bad = good;
    bad[i] ^= 4;
    ASSERT_EQ(owner.restore(bad).code, FXGATE_BAD_SNAPSHOT) << i;
    ASSERT_EQ(owner.restore(good.substr(0, i)).code, FXGATE_BAD_SNAPSHOT) << i;
  }
  EXPECT_EQ(owner.restore(good + '\n').code, FXGATE_BAD_SNAPSHOT);
  EXPECT_NE(owner.restore(std::string(good).replace(8, 1, "\4")).message.find("format version 4"),
            std::string::npos);
  EXPECT_EQ(owner.counters().effects, 1);
}

TEST(RuntimeSnapshot, DamageUnderAValidChecksumIsRefusedOrHarmless) {
  fxgate::Owner owner;
  const std::string good = smallSnapshot(owner);
  std::size_t refused = 0;
  for (std::size_t i = 0; i < 2 * (good.size() - 8); ++i) {
    std::string forged = good.substr(0, good.size() - 8);
    forged[i / 2] = i % 2 == 0 ? '\x7F' : '\xFF';
    const std::uint64_t checksum = fingerprint(forged);
    for (int byte = 0; byte < 8; ++byte) forged += static_cast<char>(checksum >> 8 * byte);
    const auto restored = owner.restore(forged);
    refused += restored ? 0 : 1;
    if (!restored) continue;
    play(*restored.value, 3);
    ASSERT_LE(restored.value->particleCount(), 18);
    owner.unload(restored.value);
  }
  EXPECT_GT(refused, 0);
  EXPECT_EQ(owner.counters().pools, 2);
}

}  // namespace
}  // namespace fx::test
