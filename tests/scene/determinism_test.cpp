#include <gtest/gtest.h>

#include <set>

#include "effect/json/printer.h"
#include "playing.h"
#include "scene/json/saved_state.h"

namespace fx::scene {
namespace {

std::pair<std::uint64_t, std::uint64_t> hashesOf(const Staged& staged, RunOptions options) {
  Runner runner = staged.run(std::move(options));
  while (runner.advance()) {
  }
  EXPECT_EQ(runner.fault(), RunFault::None);
  return {runner.logicHash(), runner.presentationHash()};
}

/// Through the text of a file.
LogicState savedAndLoaded(const Scene& scene, const LogicState& state) {
  const SourceText source{.path = "state.json", .text = json::print(saveState(scene, state))};
  Findings findings;
  Reporter reporter(source, findings);
  std::optional<LogicState> loaded = loadState(scene, json::parse(reporter).root, reporter);
  if (!loaded || !findings.empty()) throw std::runtime_error(headline(findings.at(0)));
  return *std::move(loaded);
}

TEST(SceneDeterminism, TheFixturesHaveEveryKindOfEvent) {
  std::set<EventKind> kinds;
  for (const Scene& scene : {everything(), weather()}) {
    for (const Event& event : burn(scene, scene.duration, scene.seed).events) kinds.insert(event.kind);
  }
  for (std::size_t kind = 0; kind < kEventNames.all.size(); ++kind) {
    EXPECT_TRUE(kinds.contains(static_cast<EventKind>(kind))) << kEventNames.all[kind];
  }
}

TEST(SceneDeterminism, LogicIsTheSameOnEveryProfileAndFrameRateAndWithPresentationOff) {
  const Staged staged{everything()};
  const std::uint64_t logic = hashesOf(staged, {}).first;
  const DeviceProfile starved{
      .name = "starved", .particles = 10, .voices = 1, .frameBudgetMs = 1, .cost = {5}};
  std::set<std::uint64_t> presentations;
  for (const DeviceProfile& profile : {desktopProfile(), mobileProfile(), starved}) {
    for (const std::uint32_t fps : {7U, 30U, 60U, 144U}) {
      const auto hashes = hashesOf(staged, {.profile = profile, .fps = fps});
      EXPECT_EQ(hashes.first, logic) << profile.name << " at " << fps;
      presentations.insert(hashes.second);
    }
  }
  EXPECT_EQ(presentations.size(), 12U);
}

TEST(SceneDeterminism, TheSeedChangesLogicAndTheCameraDoesNot) {
  Staged staged{everything()};
  const auto first = hashesOf(staged, {.profile = mobileProfile()});
  EXPECT_EQ(hashesOf(staged, {.profile = mobileProfile()}), first);
  staged.scene.camera.path[0].position.x += 50;
  const auto moved = hashesOf(staged, {.profile = mobileProfile()});
  EXPECT_EQ(moved.first, first.first);
  EXPECT_NE(moved.second, first.second);
  ++staged.scene.seed;
  EXPECT_NE(hashesOf(staged, {}).first, first.first);
}

void expectRestoringAtAnyTick(const Scene& scene) {
  Logic unbroken(scene, startingState(scene, scene.seed));
  std::vector<LogicState> states{unbroken.state()};
  std::vector<std::vector<Event>> events;
  for (Tick tick = 0; tick < scene.duration; ++tick) {
    unbroken.step();
    states.push_back(unbroken.state());
    events.emplace_back(unbroken.events().begin(), unbroken.events().end());
  }
  for (Tick saved = 0; saved <= scene.duration; ++saved) {
    Logic restored(scene, savedAndLoaded(scene, states[saved]));
    for (Tick tick = saved; tick < scene.duration; ++tick) {
      restored.step();
      ASSERT_TRUE(std::vector(restored.events().begin(), restored.events().end()) == events[tick])
          << "saved at " << saved << ", tick " << tick;
      ASSERT_EQ(restored.state().hash, states[tick + 1].hash) << "saved at " << saved << ", tick " << tick;
    }
    ASSERT_EQ(restored.state().tiles, states.back().tiles);
    ASSERT_EQ(restored.state().actors, states.back().actors);
    ASSERT_EQ(restored.state().health, states.back().health);
    ASSERT_EQ(restored.state().scorch, states.back().scorch);
  }
}

TEST(Saving, RestoringAtAnyTickGivesTheSameLaterFrames) {
  expectRestoringAtAnyTick(everything());
  expectRestoringAtAnyTick(weather());
}

TEST(Saving, PresentationIsRebuiltFromTheLogic) {
  const Staged staged{
      withFire(R"("map": ["cccc", "cccc"], "ignite": [{"cell": [0, 0]}])",
               R"(, "duration": 3, "timeline": [{"effect": "puff.fx.json", "triggers": [1.4, 2]}])")};
  const RunOptions options{.profile = desktopProfile()};
  Runner unbroken = staged.run(options);
  while (unbroken.frame() < 90) unbroken.advance();
  Runner restored(staged.scene, staged.effects, savedAndLoaded(staged.scene, unbroken.state()), options);
  while (unbroken.advance()) {
    ASSERT_TRUE(restored.advance());
    ASSERT_GT(restored.usage().granted.particles, 100U);
    ASSERT_EQ(hash::digestFrame(restored.shown().particles).sums,
              hash::digestFrame(unbroken.shown().particles).sums);
    ASSERT_EQ(restored.usage().granted.lights, unbroken.usage().granted.lights);
  }
}

}  // namespace
}  // namespace fx::scene
