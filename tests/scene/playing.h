#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "effect/json/parser.h"
#include "effect/reading.h"
#include "scene/json/reader.h"
#include "scene/logic/logic.h"
#include "scene/runner.h"
#include "support/files.h"

namespace fx::scene {

inline Scene parsed(std::string text) {
  const SourceText source{.path = "test.scene.json", .text = std::move(text)};
  Findings findings;
  Reporter reporter(source, findings);
  std::optional<Scene> scene = readScene(json::parse(reporter).root, reporter);
  if (!scene || !findings.empty()) throw std::runtime_error(headline(findings.at(0)));
  return *std::move(scene);
}

/// A scene whose `fire` has these members, and whose top level has `others`, each with a leading comma.
inline Scene withFire(const std::string& members, const std::string& others = "") {
  return parsed(
      R"({"version": 1, "fire": {"effects": {"burning": "spark.fx.json", "exploded": "puff.fx.json"}, )" +
      members + "}" + others + "}");
}

inline Scene everything() {
  return parsed(test::sourceBytes("tests/fixtures/scenes/everything.scene.json"));
}

inline Scene weather() {
  return parsed(test::sourceBytes("tests/fixtures/scenes/weather.scene.json"));
}

/// From tests/fixtures/scenes.
inline std::vector<Effect> effectsOf(const Scene& scene) {
  std::vector<Effect> effects;
  for (const NamedFile& name : scene.effects) {
    const EffectFile file = test::effectFrom(test::sourceBytes("tests/fixtures/scenes/" + name.path));
    if (!file.effect) throw std::runtime_error(name.path + " is no effect");
    effects.push_back(*file.effect);
  }
  return effects;
}

/// A scene with its effects, ready to run.
struct Staged {
  Scene scene;
  std::vector<Effect> effects = effectsOf(scene);

  Runner run(RunOptions options) const {
    return {scene, effects, startingState(scene, scene.seed), std::move(options)};
  }
};

struct Burn {
  std::vector<Event> events;
  LogicState state;

  std::vector<Event> of(EventKind kind, Id subject = kNobody) const {
    std::vector<Event> found;
    for (const Event& event : events) {
      if (event.kind == kind && (subject == kNobody || event.subject == subject)) found.push_back(event);
    }
    return found;
  }
};

/// Plays logic alone.
inline Burn burn(const Scene& scene, Tick ticks, std::uint32_t seed = 0) {
  Logic logic(scene, startingState(scene, seed));
  Burn result;
  for (Tick tick = 0; tick < ticks; ++tick) {
    logic.step();
    result.events.insert(result.events.end(), logic.events().begin(), logic.events().end());
  }
  result.state = logic.state();
  return result;
}

}  // namespace fx::scene
