// A scene in the editor: its panel, its stage, and edits in place.
#include <gtest/gtest.h>

#include "gate/live.h"
#include "kinds/particles/kind.h"
#include "kinds/scene/kind.h"
#include "support/inputs.h"
#include "support/memory_project.h"

namespace fx::scene {
namespace {

using test::replaced;

/// Nothing spreads. The crate at 4, 0 has its centre at x 20, y 5.
constexpr std::string_view kRoom = R"({
  "version": 1,
  "duration": 2,
  "fire": {
    "cellSize": 10,
    "effects": {"burning": "flame.fx.json"},
    "rules": {"spreadChance": 0, "spreadInterval": 0.21},
    "materials": {"keg": {"like": "hay", "symbol": "k", "burnRate": 5}},
    "map": ["c.#.c", "k...."],
    "ignite": [{"cell": [0, 0]}, {"cell": [0, 1], "time": 1.5}]
  }
}
)";

class SceneInEditor : public testing::Test, public test::MemoryProject {
 protected:
  SceneInEditor() {
    write("dot.png", test::dotPng());
    write("flame.fx.json",
          R"({"version": 2, "emitters": [{"id": "f", "maxParticles": 10, "burst": 10, "life": 9,
      "speed": [1, 2], "texture": {"file": "dot.png"}}]})");
  }

  gate::Asset assetOf(std::string_view text) {
    return workspace_.load(workspace_.fileAt("a.scene.json"), std::string(text)).at(0);
  }

  std::unique_ptr<gate::Stage> stageOf(std::string_view text, const std::vector<Assignment>& trials = {}) {
    std::unique_ptr<gate::Stage> stage = *kind->stage(assetOf(text), {.trials = trials});
    stage->restart();
    return stage;
  }

  static gate::Shot play(gate::Stage& stage, std::uint32_t frames) {
    for (std::uint32_t frame = 0; frame < frames; ++frame) EXPECT_FALSE(stage.advance());
    return stage.shot({1, 0, 0}, {0, 1, 0});
  }

  static gate::Meter meter(const std::vector<gate::Meter>& meters, std::string_view name) {
    return meters.at(std::ranges::find(meters, name, &gate::Meter::name) - meters.begin());
  }

  /// "VALUE FALLBACK", or empty if there is no such control.
  std::string shown(std::string_view text, std::string_view name,
                    const std::vector<Assignment>& trials = {}) {
    for (const gate::Control& control : kind->panel(assetOf(text), {.trials = trials}).controls) {
      if (control.name == name) return control.value.text + ' ' + control.fallback.text;
    }
    return "";
  }

  static bool same(std::span<const sim::Quad> one, std::span<const sim::Quad> other) {
    return std::ranges::equal(std::as_bytes(one), std::as_bytes(other));
  }

  const std::shared_ptr<const gate::Kind> kind = makeKind({});

 private:
  gate::Workspace workspace_{files(), test::settingsIn(files()), {particles::makeKind(), kind}};
};

TEST_F(SceneInEditor, ShowsTheParticlesThatTheGateHashes) {
  const auto stage = stageOf(kRoom);
  const measure::Playback playback = *kind->open(assetOf(kRoom));
  playback.source->restart(0);
  ASSERT_EQ(stage->facts.frames, 120U);
  gate::Shot hashed;
  for (std::uint32_t frame = 1; frame <= stage->facts.frames; ++frame) {
    hashed = {};
    const Frame views = *playback.source->next();
    for (const ParticleView& view : views) hashed.add(view, stage->facts.materials, 0, {});
    const gate::Shot shot = play(*stage, 1);
    ASSERT_TRUE(same(std::span(shot.quads).subspan(shot.batches.at(0).quads), hashed.quads)) << frame;
  }
  EXPECT_EQ(hashed.quads.size(), 20U);
  EXPECT_EQ(stage->facts.reads.size(), 2U);
  EXPECT_TRUE(stage->facts.reads.at(0).ends_with("/flame.fx.json"));
  EXPECT_TRUE(stage->facts.reads.at(1).ends_with("/dot.png"));
}

TEST_F(SceneInEditor, OffersRainAndScorchOnlyWhereTheFileObeysThem) {
  const std::string wet =
      replaced(std::string(kRoom), R"("rules": {)", R"("rules": {"rain": 0.25, "scorch": {"radius": 2}, )");
  EXPECT_EQ(shown(wet, "fire.rules.rain") + shown(wet, "fire.rules.scorch.radius"), "");
  const std::string obeyed = replaced(wet, R"("version": 1)", R"("version": 2)");
  EXPECT_TRUE(shown(obeyed, "fire.rules.rain").starts_with("0.25 0"));
  EXPECT_EQ(shown(obeyed, "fire.rules.scorch.radius"), "2 1");
}

TEST_F(SceneInEditor, PokeIsAnIgnitionAtThatTimeUntilRestart) {
  const auto stage = stageOf(kRoom);
  play(*stage, 30);
  stage->act({31, gate::Gesture::Kind::Poke, {24, 1, 0}});
  const gate::Shot poked = play(*stage, 70);
  const auto written = stageOf(
      replaced(std::string(kRoom), R"("ignite": [)", R"("ignite": [{"cell": [4, 0], "time": 0.5}, )"));
  EXPECT_EQ(meter(poked.meters, "Fires").value, 3);
  EXPECT_TRUE(same(poked.quads, play(*written, 100).quads));
  stage->restart();
  EXPECT_EQ(meter(play(*stage, 100).meters, "Fires").value, 2);
}

TEST_F(SceneInEditor, PokeLightsNeitherFloorNorStoneNorTheOutside) {
  const auto stage = stageOf(kRoom);
  for (const Vec3& place :
       {Vec3{10, 5, 0}, Vec3{0, 5, 0}, Vec3{26, 5, 0}, Vec3{-26, -5, 0}, Vec3{1e30F, 0, 0}})
    stage->act({1, gate::Gesture::Kind::Poke, place});
  EXPECT_EQ(meter(play(*stage, 2).meters, "Fires").value, 1);
}

TEST_F(SceneInEditor, TrialsChangeCountsAndLimits) {
  const std::vector<Assignment> trials{{"particles:flame.fx.json", "35"},
                                       {"device:particles", "30"},
                                       {"device:frameBudget", "1"},
                                       {"gone", "1"}};
  const auto stage = stageOf(kRoom, trials);
  const gate::Shot shot = play(*stage, 2);
  EXPECT_EQ(meter(shot.meters, "Particles asked").value, 35);
  EXPECT_EQ(meter(shot.meters, "Particles granted").value, 30);
  EXPECT_EQ(meter(shot.meters, "Particles granted").limit, 30);
  EXPECT_EQ(meter(shot.meters, "Governor").words, "full detail");
  // It lowers a stage after every 10 slow frames.
  EXPECT_EQ(meter(play(*stage, 9).meters, "Governor").words, "less emission far away");
  const gate::Survey survey = *stage->survey();
  EXPECT_EQ(meter(survey.meters, "Particles asked").value, 70);
  EXPECT_EQ(meter(survey.meters, "Governor").words, "far fires as sprites");
  EXPECT_EQ(survey.series.at(0).values.size(), 120U);
  EXPECT_EQ(shown(kRoom, "particles:flame.fx.json", trials), "35 10");
  EXPECT_EQ(shown(kRoom, "device:particles", {{"device:particles", "-5"}}), "0 800");
  EXPECT_EQ(shown(kRoom, "device:particles", {{"device:particles", "\"many\""}}), "800 800");
}

TEST_F(SceneInEditor, PanelHasTheFilesValuesOverTheirDefaults) {
  remove("flame.fx.json");
  EXPECT_EQ(shown(kRoom, "fire.rules.spreadInterval"), "0.21 0.2");
  EXPECT_EQ(shown(kRoom, "fire.materials.crate.flammability"), "0.8 0.8");
  EXPECT_EQ(shown(kRoom, "fire.materials.keg.burnRate"), "5 2");
  for (const char* absent : {"stone.burnRate", "hay.burnRate", "crate.blastRadius"})
    EXPECT_EQ(shown(kRoom, std::string("fire.materials.") + absent), "") << absent;
}

TEST_F(SceneInEditor, EverySavedControlTakesBothEndsOfItsRange) {
  const std::string scene = replaced(std::string(kRoom), R"("map": ["c.#.c", "k...."])",
                                     R"("generate": {"theme": "damp-cave"}, "map": ["c.#.B", "k...."])");
  std::size_t saved = 0;
  for (const gate::Control& control : kind->panel(assetOf(scene), {}).controls) {
    if (control.isTrial) continue;
    ++saved;
    for (const double end :
         {control.min.value(), control.max.value(), control.slider[0], control.slider[1]}) {
      const Edit edit{Edit::Verb::Set, control.name, Value::real(end).text};
      const std::string edited = *kind->edit(assetOf(scene), {&edit, 1});
      EXPECT_EQ(shown(edited, control.name).substr(0, edit.value.size() + 1), edit.value + ' ')
          << control.name;
    }
  }
  // Four of the scene, four of each of five materials, two more of the barrel and one of the oil.
  EXPECT_EQ(saved, 27U);
}

TEST_F(SceneInEditor, EditsLeaveTheRestOfTheText) {
  const std::vector<Edit> edits{{Edit::Verb::Set, "fire.rules.spreadChance", "0.5"},
                                {Edit::Verb::Remove, "fire.materials.keg.burnRate"}};
  EXPECT_EQ(
      *kind->edit(assetOf(kRoom), edits),
      replaced(replaced(std::string(kRoom), "Chance\": 0,", "Chance\": 0.5,"), ", \"burnRate\": 5", ""));
  const Edit misspelt{Edit::Verb::Set, "fire.rules.spreadChanse", "1"};
  EXPECT_EQ(kind->edit(assetOf(kRoom), {&misspelt, 1}).error().message,
            R"(the file has no "fire.rules.spreadChanse"; did you mean "spreadChance"?)");
  EXPECT_FALSE(kind->edit(assetOf(kRoom.substr(0, 100)), edits));
}

TEST_F(SceneInEditor, AHugeGridTakesFewQuads) {
  const auto stage =
      stageOf(replaced(std::string(kRoom), "\"cellSize\"", "\"size\": [2048, 2048], \"cellSize\""));
  const std::uint32_t quads = play(*stage, 1).batches.at(0).quads;
  EXPECT_GT(quads, 1000U);
  EXPECT_LT(quads, 20'000U);
}

}  // namespace
}  // namespace fx::scene
