#include <gtest/gtest.h>

#include <array>
#include <cfenv>
#include <cstring>

#include "playing.h"
#include "runtime/definition.h"
#include "sim/hash/dump_writer.h"
#include "sim/hash/frame_hash.h"
#include "sim/player.h"
#include "support/files.h"

namespace fx::test {
namespace {

const std::string kRising =
    R"("id": "a", "maxParticles": 99, "rate": 60, "life": 9, "angle": 90, "speed": 60)";

TEST(RuntimeEffect, PlaysTheFramesOfAPlainPlayerInBothSpaces) {
  for (const char* name : {"effects/every-field.fx.json", "cases/v1.fx.json"}) {
    const std::string text = sourceBytes(std::string("tests/fixtures/") + name);
    sim::Player player(*runtime::readDefinition(name, text));
    hash::ReplayHash expected;
    for (int frame = 0; frame < 90; ++frame) {
      player.advance(1.0 / 60);
      expected.add(hash::digestFrame(player.frame()).sums);
    }
    fxgate::Owner owner;
    EXPECT_EQ(play(*valueOf(owner.load(text)), 90), expected.value());
    EXPECT_EQ(play(*valueOf(owner.load(text, {.world_space = true})), 90), expected.value());
    EXPECT_NE(play(*valueOf(owner.load(text, {.has_seed = true, .seed = 5})), 90), expected.value());
  }
}

TEST(RuntimeEffect, NeitherFrameTimesNorTheHostsRoundingChangeTheState) {
  const std::string text = sourceBytes("tests/fixtures/effects/every-field.fx.json");
  fxgate::Owner owner;
  fxgate::Effect& steady = *valueOf(owner.load(text));
  play(steady, 60);
  std::fesetround(FE_UPWARD);
  fxgate::Effect& uneven = *valueOf(owner.load(text));
  for (const double seconds : {0.001, 0.25, -1.0, 0.0, 0.249}) must(uneven.update(seconds));
  must(uneven.prewarm(0.5));
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(valueOf(uneven.dump(1)), valueOf(steady.dump(1)));
  EXPECT_EQ(uneven.prewarm(61).code, FXGATE_BAD_ARGUMENT);
}

TEST(RuntimeEffect, TriggersAndStopsOneEmitterOrAll) {
  fxgate::Owner owner;
  fxgate::Effect& effect =
      *valueOf(owner.load(fileOf({kRising, R"("id": "b", "maxParticles": 9, "burst": 2)"})));
  play(effect, 3);
  EXPECT_TRUE(effect.stop("a") && effect.trigger("b"));
  EXPECT_FALSE(effect.stop("c") || effect.trigger("c") || effect.move(0, 0, 0, "c"));
  play(effect, 3);
  EXPECT_EQ(particlesOf(effect, "a").size(), 3);
  EXPECT_EQ(particlesOf(effect, "b").size(), 4);
  EXPECT_FALSE(effect.finished());
  must(effect.update(9));
  EXPECT_TRUE(effect.finished());
  effect.trigger();
  play(effect, 1);
  EXPECT_EQ(effect.particleCount(), 2);
}

TEST(RuntimeEffect, ParticlesFollowInLocalSpaceAndStayInWorldSpace) {
  for (const bool world : {false, true}) {
    fxgate::Owner owner;
    fxgate::Effect& effect =
        *valueOf(owner.load(fileOf({kRising}), {.world_space = world, .origin = {10, 0, 0}}));
    play(effect, 1);
    effect.move(100, 0, 7);
    play(effect, 1);
    const auto particles = particlesOf(effect);
    EXPECT_NEAR(particles.at(0).x, world ? 10 : 100, 1e-3);
    EXPECT_NEAR(particles.at(0).y, 2, 1e-3);
    EXPECT_NEAR(particles.at(1).x, 100, 1e-3);
    EXPECT_EQ(particles.at(1).z, 7);
  }
}

TEST(RuntimeEffect, ErrorsAreTheCommandLines) {
  fxgate::Owner owner;
  const auto bad =
      owner.load(sourceBytes("tests/fixtures/cases/v1-no-capacity.fx.json"), {.name = "fx/a.fx.json"});
  EXPECT_EQ(bad.code, FXGATE_BAD_EFFECT);
  EXPECT_EQ(bad.message,
            "fx/a.fx.json:7:20: error[out-of-range]: maxParticles is 0, but must be from 1 to 4194304");
  for (const char* name : {"plain.plist", "binary.plist", "plain.pex", "plain.json"}) {
    const auto legacy = owner.load(sourceBytes(std::string("tests/fixtures/cases/") + name));
    EXPECT_NE(legacy.message.find("fxgate migrate"), std::string::npos) << legacy.message;
  }
  EXPECT_EQ(owner.load(fileOf({kRising}), {.simulation = 99}).code, FXGATE_BAD_ARGUMENT);
  EXPECT_EQ(owner.counters().effects, 0);
}

/// A cell's text by RFC 4180.
static std::string withQuotesResolved(const std::string& cell) {
  if (!cell.starts_with('"')) return cell;
  std::string text;
  for (std::size_t i = 1; i + 1 < cell.size(); i += cell[i] == '"' ? 2 : 1) text += cell[i];
  return text;
}

TEST(RuntimeDump, AnIdStaysTextAndReadsBack) {
  fxgate::Owner owner;
  fxgate::Effect& effect =
      *valueOf(owner.load(fileOf({R"("id": "=a,\"b", "maxParticles": 1, "burst": 1, "size": 0.1,
                                                          "angle": 0, "position": [1.5, 16777216, 0])"})));
  play(effect, 1);
  EXPECT_EQ(valueOf(effect.dump(7)), "7,\"'=a,\"\"b\",0,1.5,16777216,0,0.1,0,1,1,1,1\n");
  for (const char* id :
       {"main", "'quoted", "=1+1", "'=1+1", "''-x", "@", "'", "a-b", "a;=1", "a;'=1", "\t\t-", ";\"+"}) {
    const std::string cell = withQuotesResolved(hash::csvCell(id));
    EXPECT_NE(cell.find_first_of("=+-@"), 0) << cell;
    EXPECT_EQ(hash::withoutFormulaGuard(cell), id);
  }
}

TEST(RuntimeCApi, TurnsEveryFailureIntoAValue) {
  Ledger ledger;
  const fxgate_allocator allocator = ledger.allocator();
  fxgate_owner* owner = fxgate_owner_create(&allocator);
  fxgate_error error{};
  EXPECT_EQ(fxgate_load(owner, nullptr, 0, nullptr, nullptr), nullptr);
  const std::string manyFaults =
      fileOf(std::vector<std::string>(50, R"("id": "é", "maxParticles": "ééééééé")"));
  EXPECT_EQ(fxgate_load(owner, manyFaults.data(), manyFaults.size(), nullptr, &error), nullptr);
  EXPECT_GE(std::strlen(error.message), sizeof(error.message) - 2);

  const std::string text = fileOf({kRising});
  ledger.mostBlocks = 0;
  EXPECT_EQ(fxgate_load(owner, text.data(), text.size(), nullptr, &error), nullptr);
  EXPECT_EQ(error.code, FXGATE_NO_MEMORY);
  ledger.mostBlocks = 2;
  fxgate_effect* effect = fxgate_load(owner, text.data(), text.size(), nullptr, &error);
  EXPECT_EQ(error.code, FXGATE_OK);
  EXPECT_FALSE(fxgate_save(
      effect, [](void*, const void*, size_t) { throw std::runtime_error("disk full"); }, nullptr, &error));
  EXPECT_EQ(error.code, FXGATE_HOST_FAILED);
  EXPECT_STREQ(error.message, "disk full");
  fxgate_owner_release(owner);
  EXPECT_TRUE(ledger.blocks.empty());
}

TEST(RuntimeCApi, ControlsReadsDrawsAndRestores) {
  fxgate_owner* owner = fxgate_owner_create(nullptr);
  const std::string text = fileOf({kRising + R"(, "burst": 1)"});
  fxgate_effect* first = fxgate_load(owner, text.data(), text.size(), nullptr, nullptr);
  EXPECT_TRUE(fxgate_prewarm(first, 0.5, nullptr) && fxgate_reload(first, text.data(), text.size(), nullptr));
  EXPECT_TRUE(fxgate_stop(first, nullptr) && fxgate_trigger(first, "a") && fxgate_move(first, "a", 0, 0, 3));
  const auto append = [](void* to, const void* bytes, size_t size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
  };
  std::string bytes;
  EXPECT_TRUE(fxgate_save(first, append, &bytes, nullptr));
  fxgate_unload(owner, first);

  fxgate_effect* effect = fxgate_restore(owner, bytes.data(), bytes.size(), nullptr);
  EXPECT_TRUE(fxgate_update(effect, 0.5, nullptr));
  EXPECT_EQ(fxgate_particle_count(effect), 32);
  EXPECT_FALSE(fxgate_finished(effect));
  fxgate_particle particle{};
  EXPECT_EQ(fxgate_read(effect, &particle, 1), 1);
  EXPECT_EQ(particle.z, 3);
  std::array<fxgate_vertex, 8> vertices{};
  const fxgate_batch* batches = nullptr;
  ASSERT_EQ(fxgate_draw(effect, nullptr, vertices.data(), 2, &batches), 1);
  EXPECT_EQ(batches[0].quads, 2);
  std::string rows;
  EXPECT_TRUE(fxgate_dump(effect, 1, append, &rows, nullptr));
  EXPECT_EQ(std::count(rows.begin(), rows.end(), '\n'), 32);
  EXPECT_EQ(fxgate_owner_counters(owner).effects, 1);
  fxgate_owner_release(owner);
}

TEST(CApi, ReadsAndDumpsHeightAndCell) {
  constexpr std::string_view kFile = R"({"version": 3, "emitters": [{"id": "a", "maxParticles": 1, "burst": 1,
    "size": 2, "height": 7, "tileColumns": 4, "cell": 3}]})";
  fxgate_owner* owner = fxgate_owner_create(nullptr);
  fxgate_effect* effect = fxgate_load(owner, kFile.data(), kFile.size(), nullptr, nullptr);
  ASSERT_TRUE(fxgate_update(effect, 1.0 / 60, nullptr));
  fxgate_particle particle{};
  EXPECT_EQ(fxgate_read(effect, &particle, 1), 1);
  EXPECT_EQ(particle.height, 7);
  EXPECT_EQ(particle.cell, 3);
  const auto append = [](void* user, const void* bytes, size_t size) {
    static_cast<std::string*>(user)->append(static_cast<const char*>(bytes), size);
  };
  std::string rows;
  EXPECT_TRUE(fxgate_dump(effect, 1, append, &rows, nullptr));
  EXPECT_TRUE(fxgate_dump_full(effect, 1, append, &rows, nullptr));
  EXPECT_EQ(rows, "1,a,0,0,0,0,2,0,1,1,1,1\n1,a,0,0,0,0,2,0,1,1,1,1,7,3\n");
  fxgate_owner_release(owner);
}

}  // namespace
}  // namespace fx::test
