// Scenes as a game drives them, through the C API.
#include <fxgate/scene.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <memory>
#include <random>

#include "effect/json/parser.h"
#include "playing.h"
#include "runtime/definition.h"
#include "scene/json/reader.h"
#include "scene/runner.h"

namespace fx::test {
namespace {

enum GameEffect : std::uint8_t { kTorch, kPuff, kSkid, kHalo };

/// A torch holds 60 particles for ever, on a line of 60 units. A puff is 10 for half a second, a skid bears
/// only when it moves, and a halo moves along.
const std::array<std::pair<const char*, std::string>, 4> kGameEffects{{
    {"torch.json",
     fileOf({R"("id": "a", "maxParticles": 70, "rate": 60, "life": 1.01, "angle": 0, "speed": 60,
                              "size": 2, "color": [1, 1, 1, 1])"})},
    {"fx/a puff.json",
     fileOf({R"("id": "a", "maxParticles": 10, "rate": 0, "burst": 10, "life": 0.5, "speed": [5, 50])"})},
    {"skid.json",
     fileOf({R"("id": "a", "maxParticles": 99, "rate": 0, "rateOverDistance": 1, "life": 0.3)"}, "", 3)},
    {"halo.json", fileOf({R"("id": "a", "maxParticles": 1, "burst": 1, "life": 99, "speed": 0, "size": 2,
                             "space": "local")"},
                         "", 3)},
}};

constexpr std::string_view kLevel =
    R"({"version": 1, "duration": 1, "fire": {"effects": {"burning": "torch.json"},
    "rules": {"spreadChance": 1, "rain": 1}, "map": ["hhB", "..c"], "actors": [{"name": "rat", "cell": [0, 1]}]}})";

class Game {
 public:
  explicit Game(fxgate_scene_options options = {}) {
    std::vector<fxgate_scene_effect> effects;
    for (const auto& [path, text] : kGameEffects) {
      definitions_.push_back({valueOf(fxgate::Definition::parse(text))});
    }
    for (std::size_t i = 0; i < kGameEffects.size(); ++i)
      effects.push_back({kGameEffects[i].first, &definitions_[i]});
    if (options.effects == nullptr) {
      options.effects = effects.data();
      options.effect_count = effects.size();
    }
    scene_.reset(fxgate_scene_create(&options, &error));
  }

  operator fxgate_scene*() const { return scene_.get(); }

  fxgate_instance spawn(fxgate_spawn_options options) { return fxgate_scene_spawn(*this, &options, &error); }

  const fxgate_scene_frame& play(int frames, float ms = 1, double seconds = 1.0 / 60) {
    const fxgate_scene_frame* frame = fxgate_scene_update(*this, 0, 0, &error);
    for (int i = 0; i < frames && frame != nullptr; ++i)
      frame = fxgate_scene_update(*this, seconds, ms, &error);
    if (frame == nullptr) throw std::runtime_error(error.message);
    return *frame;
  }

  std::vector<fxgate::Vertex> vertices() {
    std::vector<fxgate::Vertex> vertices(4000);
    fxgate_mesh mesh{vertices.data(), vertices.size() / 4};
    EXPECT_TRUE(fxgate_scene_draw(*this, nullptr, &mesh, &error));
    vertices.resize(4 * mesh.quads);
    return vertices;
  }

  std::string written(decltype(fxgate_scene_save) call) {
    std::string text;
    const auto keep = [](void* user, const void* bytes, std::size_t size) {
      static_cast<std::string*>(user)->assign(static_cast<const char*>(bytes), size);
    };
    return call(*this, keep, &text, &error) ? text : error.message;
  }

  fxgate_error error{};

 private:
  std::vector<fxgate_definition> definitions_;
  std::unique_ptr<fxgate_scene, decltype(&fxgate_scene_release)> scene_{nullptr, fxgate_scene_release};
};

fxgate_profile profileOf(std::uint32_t particles) {
  fxgate_profile profile = *fxgate_profile_named("desktop");
  profile.particles = profile.particle_pool = particles;
  return profile;
}

/// The two hashes, and the frames, of a recording that is played as the gate does.
std::array<std::uint64_t, 3> replayed(const std::string& recording) {
  const SourceText source{"recording", recording};
  Findings findings;
  Reporter reporter(source, findings);
  const std::optional<scene::Scene> scene = scene::readScene(json::parse(reporter).root, reporter);
  if (!scene || !scene->played || !findings.empty()) throw std::runtime_error(headline(findings.at(0)));
  std::vector<Effect> effects;
  for (const scene::NamedFile& file : scene->effects) {
    for (const auto& [path, text] : kGameEffects) {
      if (path == file.path) effects.push_back(**runtime::readDefinition(path, text));
    }
  }
  scene::Runner runner(*scene, effects, scene::startingState(*scene, scene->seed),
                       {.profile = scene->played->device, .frameMs = scene->played->frameMs});
  while (runner.advance()) {
  }
  return {runner.logicHash(), runner.presentationHash(), runner.frame()};
}

TEST(GameScene, ParticlesGoByPriorityAndThenNearness) {
  const fxgate_profile profile = profileOf(120);
  Game game({.profile = &profile});
  game.spawn({kTorch, 0, 100});
  game.spawn({kTorch, 0, 200});
  game.spawn({kTorch, 0, 300, 1, 5});
  game.spawn({kTorch, 0, 9000, 1, 9});
  const fxgate_scene_frame& frame = game.play(100);
  EXPECT_EQ(frame.particles_asked, 180);
  EXPECT_EQ(frame.particles, 120);
  ASSERT_EQ(frame.sprite_count, 1);
  EXPECT_EQ(frame.sprites[0].y, 200);
  EXPECT_EQ(frame.sprites[0].instance, 2);
  EXPECT_STREQ(frame.sprites[0].effect, "torch.json");
  EXPECT_EQ(game.vertices().size(), 4 * 120);
}

TEST(GameScene, TheGovernorFollowsTheGamesFrameTimes) {
  Game game;
  game.spawn({kTorch});
  game.spawn({kTorch, 400});
  EXPECT_EQ(game.play(100).particles, 120);
  EXPECT_EQ(game.play(9, 30).stage, 0);
  EXPECT_EQ(game.play(1, 30).stage, 1);
  EXPECT_EQ(game.play(20, 30).particles, 60);
  EXPECT_EQ(game.play(0).sprite_count, 1);
  const fxgate_scene_frame& calm = game.play(3 * 60 + 70);
  EXPECT_EQ(calm.stage, 0);
  EXPECT_EQ(calm.particles, 120);
}

TEST(GameScene, AnInstanceLivesUntilItHasPlayedOut) {
  Game game;
  const fxgate_instance puff = game.spawn({kPuff});
  const fxgate_instance stopped = game.spawn({kTorch});
  const fxgate_instance removed = game.spawn({kTorch});
  EXPECT_TRUE(fxgate_scene_alive(game, puff));
  EXPECT_EQ(game.play(20).particles, 10 + 20 + 20);
  EXPECT_TRUE(fxgate_scene_stop(game, stopped) && fxgate_scene_remove(game, removed));
  EXPECT_FALSE(fxgate_scene_alive(game, removed) || fxgate_scene_move(game, removed, 1, 1));
  EXPECT_EQ(game.play(15).particles, 20);
  EXPECT_FALSE(fxgate_scene_alive(game, puff));
  EXPECT_TRUE(fxgate_scene_alive(game, stopped));
  EXPECT_EQ(game.play(50).particles, 0);
  EXPECT_FALSE(fxgate_scene_alive(game, stopped) || fxgate_scene_alive(game, 0) ||
               fxgate_scene_alive(game, 4));
}

TEST(GameScene, InstancesAreAimedScaledAndTinted) {
  fxgate_profile low = profileOf(400);
  low.particle_size = 0.5F;
  Game game({.profile = &low});
  const fxgate_instance torch = game.spawn({kTorch, 100, 10, 3});
  EXPECT_TRUE(fxgate_scene_aim(game, torch, 90) && fxgate_scene_tint(game, torch, 1, 0.5F, 0, 0.25F));
  game.play(1);
  // One step of one unit, three times as long; a size of 2, three times as large and halved.
  const fxgate::Vertex corner = game.vertices().at(0);
  EXPECT_NEAR(corner.x, 100 - 1.5, 1e-3);
  EXPECT_NEAR(corner.y, 10 + 3 - 1.5, 1e-3);
  EXPECT_EQ((std::array<int, 4>{corner.r, corner.g, corner.b, corner.a}), (std::array{255, 127, 0, 63}));
}

TEST(GameScene, AMovingInstanceBearsByDistance) {
  Game game;
  const fxgate_instance skid = game.spawn({kSkid});
  EXPECT_EQ(game.play(10).particles, 0);
  for (int frame = 1; frame <= 10; ++frame) {
    fxgate_scene_move(game, skid, 3.0F * static_cast<float>(frame), 0);
    game.play(1);
  }
  EXPECT_EQ(game.play(0).particles, 30);
}

TEST(GameScene, AnOldInstanceComesIntoViewAtItsSteadyState) {
  Game game;
  game.spawn({kTorch, 5000});
  EXPECT_EQ(game.play(70, 1, 1).particles, 0);
  EXPECT_TRUE(fxgate_scene_camera(game, 5000, 0, 960, 640, 240));
  EXPECT_EQ(game.play(1).particles, 60);
  EXPECT_EQ(game.play(100).particles, 60);
}

TEST(GameScene, ManyThatComeIntoViewAtOnceCatchUpOverSeveralFrames) {
  const fxgate_profile profile = profileOf(6000);
  Game game({.profile = &profile});
  for (int i = 0; i < 100; ++i) game.spawn({kTorch, 5000});
  game.play(200);
  fxgate_scene_camera(game, 5000, 0, 960, 640, 240);
  // Each has 122 frames to play, and the thirteenth passes 1,500.
  EXPECT_EQ(game.play(1).particles, 13 * 60);
  EXPECT_EQ(game.play(0).sprite_count, 87);
  EXPECT_EQ(game.play(7).particles, 6000);
}

TEST(GameScene, AnEntryThatHasOutlastedAnyFileIsNotPlayedFromItsStart) {
  constexpr std::string_view kFile =
      R"({"version": 1, "timeline": [{"effect": "torch.json", "position": [5000, 0]}]})";
  Game game({kFile.data(), kFile.size()});
  game.play(700, 1, 1);
  fxgate_scene_camera(game, 5000, 0, 960, 640, 240);
  EXPECT_EQ(game.play(1).particles, 60);
  EXPECT_EQ(game.play(200).particles, 60);
}

TEST(GameScene, ASavedStateKeepsAnIgnitionThatIsStillToCome) {
  Game game({kLevel.data(), kLevel.size()});
  fxgate_scene_ignite(game, 0, 0);
  const std::string state = game.written(fxgate_scene_save);
  Game restored(
      {.file = kLevel.data(), .file_size = kLevel.size(), .state = state.data(), .state_size = state.size()});
  EXPECT_EQ(restored.play(30).logic_hash, game.play(30).logic_hash);
  EXPECT_GT(restored.play(0).light_count, 0);
}

TEST(GameScene, PooledInstancesTakeNoMoreMemory) {
  Ledger ledger;
  const fxgate::Allocator allocator = ledger.allocator();
  const fxgate_definition puff{valueOf(fxgate::Definition::parse(kGameEffects[kPuff].second))};
  const fxgate_scene_effect effect{"puff.json", &puff, 20};
  {
    Game game({.effects = &effect, .effect_count = 1, .allocator = &allocator});
    const std::size_t atFirst = ledger.allocations;
    for (int round = 0; round < 5; ++round) {
      for (int i = 0; i < 20; ++i) game.spawn({});
      EXPECT_EQ(game.play(1).particles, 200);
      game.play(40);
    }
    EXPECT_EQ(ledger.allocations, atFirst);
  }
  EXPECT_TRUE(ledger.blocks.empty());
}

TEST(GameScene, DrawingBetweenFramesIsSmoothAndChangesNoHash) {
  std::vector<std::uint64_t> hashes;
  for (const bool interpolates : {false, true}) {
    Game game({.interpolate = interpolates});
    game.spawn({kTorch});
    const fxgate_instance halo = game.spawn({kHalo});
    game.play(10);
    fxgate_scene_move(game, halo, 0, 8);
    game.play(1);
    game.play(1, 1, 1.0 / 240);
    const std::vector<fxgate::Vertex> vertices = game.vertices();
    EXPECT_NEAR(vertices.front().x + 1, interpolates ? 10.25 : 11, 1e-3);
    EXPECT_NEAR(vertices.back().y - 1, interpolates ? 2 : 8, 1e-3);
    hashes.push_back(game.play(10).presentation_hash);
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(GameScene, TheFireTellsItsEventsAndGoesOnFromASavedState) {
  const fxgate_scene_options options{kLevel.data(), kLevel.size()};
  Game game(options);
  EXPECT_FALSE(fxgate_scene_ignite(game, 3, 0));
  EXPECT_TRUE(fxgate_scene_ignite(game, 2, 0));
  const fxgate_scene_frame& lit = game.play(1);
  ASSERT_EQ(lit.event_count, 2);
  EXPECT_EQ(std::string(lit.events[1].subject) + ' ' + lit.events[1].kind, "rat#0 fled");
  EXPECT_STREQ(lit.events[0].kind, "ignited");
  EXPECT_STREQ(lit.events[0].subject, "oil-barrel(2,0)");
  EXPECT_EQ((std::array<std::size_t, 4>{lit.light_count, lit.actor_count, lit.cue_count, lit.particles}),
            (std::array<std::size_t, 4>{1, 1, 2, 1}));
  game.play(20);
  fxgate_cell cell{};
  ASSERT_TRUE(fxgate_scene_cell(game, 2, 0, &cell));
  EXPECT_STREQ(cell.condition, "burning");
  EXPECT_EQ((std::array{cell.x, cell.y, cell.burn}), (std::array{32.0F, 16.0F, 20.0F / 60}));

  const std::string state = game.written(fxgate_scene_save);
  Game restored(
      {.file = kLevel.data(), .file_size = kLevel.size(), .state = state.data(), .state_size = state.size()});
  const fxgate_scene_frame& later = game.play(1, 1, 1);
  // The barrel explodes at a burn value of 0.6, and an update tells the events of all its frames.
  EXPECT_TRUE(std::any_of(later.events, later.events + later.event_count, [](const fxgate_event& event) {
    return event.kind == std::string("exploded") && event.tick == 36;
  }));
  EXPECT_EQ(restored.play(60).logic_hash, later.logic_hash);
}

TEST(GameScene, AnyPlayThroughReplaysToItsHashes) {
  for (std::uint32_t seed = 0; seed < 8; ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](std::uint32_t most) { return static_cast<float>(random() % (16 * most)) / 16.1F; };
    const fxgate_profile profile = profileOf(150);
    Game game({.file = kLevel.data(),
               .file_size = kLevel.size(),
               .profile = &profile,
               .has_seed = true,
               .seed = seed,
               .record = true,
               .interpolate = seed % 2 == 0});
    fxgate_instance last = game.spawn({kTorch});
    for (int update = 0; update < 300; ++update) {
      const auto any = static_cast<fxgate_instance>(last - random() % std::min(last, 12U));
      const auto effect = static_cast<std::uint32_t>(random() % kGameEffects.size());
      if (below(8) < 1)
        last = game.spawn({effect, below(600), below(90), 0.5F + below(2), static_cast<int>(below(3))});
      fxgate_scene_move(game, any, below(600), below(90));
      if (below(3) < 1) fxgate_scene_aim(game, any, 90 * std::floor(below(2)));
      if (below(9) < 1) fxgate_scene_tint(game, any, below(2), 1, 1, below(1));
      if (below(30) < 1) fxgate_scene_stop(game, any);
      if (below(30) < 1) fxgate_scene_remove(game, any);
      if (below(20) < 1) fxgate_scene_camera(game, below(300), 0, 400, 300, 100);
      if (below(50) < 1) fxgate_scene_ignite(game, static_cast<int>(below(3)), 0);
      game.play(1, update % 100 < 40 ? 15 + below(20) : below(9), below(40) / 1000);
      game.vertices();
    }
    const fxgate_scene_frame& end = game.play(0);
    EXPECT_EQ(replayed(game.written(fxgate_scene_record)),
              (std::array<std::uint64_t, 3>{end.logic_hash, end.presentation_hash, end.frame}))
        << seed;
  }
}

TEST(GameScene, ARecordingEndsAtTheLimitAndTheGameGoesOn) {
  Game game({.record = true});
  const fxgate_scene_frame at600 = game.play(600, 1, 1);
  game.spawn({kPuff});
  EXPECT_EQ(game.play(1).particles, 10);
  EXPECT_EQ(game.play(0).recorded_frames, 36'000);
  EXPECT_EQ(replayed(game.written(fxgate_scene_record)),
            (std::array<std::uint64_t, 3>{at600.logic_hash, at600.presentation_hash, 36'000}));
}

TEST(GameScene, BadInputIsNamed) {
  const auto refusalOf = [](const fxgate_scene_options& options) {
    Game game(options);
    return game == nullptr ? std::string(game.error.message) : "";
  };
  const auto ofFile = [&](std::string_view text) { return refusalOf({text.data(), text.size(), "l.json"}); };
  EXPECT_EQ(ofFile(R"({"version": 1, "timeline": [{"effect": "x.json"}]})"),
            R"(l.json names "x.json", which is not among the effects)");
  EXPECT_TRUE(ofFile(R"({"version": 1, "duration": -1, "timeline": []})")
                  .starts_with("l.json:1:28: error[out-of-range]"));
  EXPECT_TRUE(ofFile(R"({"version": 2, "played": {}})").starts_with("l.json is a recording"));
  EXPECT_TRUE(refusalOf({.state = "{}", .state_size = 2}).starts_with("the state of scene:1:1"));
  fxgate_profile profile = profileOf(10);
  profile.particle_size = 0;
  EXPECT_TRUE(refusalOf({.profile = &profile}).starts_with("in the profile, particle-size is 0"));
  profile.particle_size = std::nanf("");
  EXPECT_TRUE(refusalOf({.profile = &profile}).starts_with("the profile must be finite"));

  Game game;
  EXPECT_EQ(game.spawn({4}), 0);
  EXPECT_EQ(game.spawn({kTorch, 0, std::nanf("")}), 0);
  EXPECT_STREQ(game.error.message, "y is nan, but must be from -1000000 to 1000000");
  EXPECT_EQ(fxgate_scene_update(game, 0.1, std::nanf(""), nullptr), nullptr);
  EXPECT_EQ(game.play(1).frame, 1);
  EXPECT_EQ(game.written(fxgate_scene_record), "the scene was created without the option record");
}

TEST(GameScene, ATierIsTheRichestThatNineFramesInTenMeet) {
  const std::array tiers{*fxgate_profile_named("desktop"), *fxgate_profile_named("mobile"), profileOf(1)};
  const auto tierFor = [&](std::size_t slowFrames, float slowMs) {
    std::vector<float> times(100, 10);
    std::fill_n(times.begin(), slowFrames, slowMs);
    return fxgate_choose_tier(tiers.data(), tiers.size(), times.data(), times.size());
  };
  EXPECT_EQ((std::array{tierFor(10, 90), tierFor(11, 20), tierFor(11, 90)}),
            (std::array<std::size_t, 3>{0, 1, 2}));
  EXPECT_EQ(fxgate_choose_tier(tiers.data(), tiers.size(), nullptr, 0), 0);
  EXPECT_EQ(fxgate_profile_named("phone"), nullptr);
}

}  // namespace
}  // namespace fx::test
