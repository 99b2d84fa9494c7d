#include "effect/json/parser.h"
#include "effect/json/printer.h"
#include "fuzz/effects.h"
#include "fuzz/targets.h"
#include "scene/json/reader.h"
#include "scene/json/saved_state.h"
#include "scene/logic/logic.h"
#include "scene/runner.h"
#include "support/files.h"

namespace fx::fuzz {
namespace {

/// Gives the document in `bytes` to `read`. Empty after an error.
template <typename T, typename Read>
std::optional<T> readJson(std::string_view bytes, Read read) {
  const SourceText source = decodeSource("a.json", std::string(bytes));
  Findings findings;
  Reporter reporter(source, findings);
  const Document document = json::parse(reporter);
  std::optional<T> result = document.complete ? read(document.root, reporter) : std::nullopt;
  requireSound(findings, source);
  require(result || hasErrors(findings), "a refusal has a reason");
  return result;
}

std::optional<scene::LogicState> readState(const scene::Scene& played, std::string_view bytes) {
  return readJson<scene::LogicState>(
      bytes, [&](const Value& root, Reporter& reporter) { return scene::loadState(played, root, reporter); });
}

/// The scene that saved states are loaded into.
const scene::Scene& savedScene() {
  static const auto kScene = readJson<scene::Scene>(
      test::sourceBytes("tests/fixtures/scenes/everything.scene.json"), scene::readScene);
  if (!kScene) std::abort();
  return *kScene;
}

scene::LogicState stateAfter(const scene::Scene& played, scene::LogicState state, int ticks) {
  constexpr std::uint64_t kMostWork = 100'000;
  scene::Logic logic(played, std::move(state));
  for (int tick = 0; tick < ticks && logic.work() < kMostWork; ++tick) logic.step();
  return logic.state();
}

Inputs sceneSeeds() {
  Inputs seeds = filesIn({"examples", "tests/fixtures"}, {".scene.json"});
  for (const int ticks : {1, 40, 150}) {
    const scene::LogicState state = stateAfter(savedScene(), scene::startingState(savedScene(), 5), ticks);
    seeds.push_back(json::printCompact(scene::saveState(savedScene(), state)));
  }
  return seeds;
}

/// Plays logic, saves, and shows a few frames.
void playScene(const scene::Scene& played, scene::LogicState start) {
  const scene::LogicState state = stateAfter(played, std::move(start), 60);
  const std::string saved = json::printCompact(scene::saveState(played, state));
  const std::optional<scene::LogicState> loaded = readState(played, saved);
  require(loaded && stateAfter(played, *loaded, 15).hash == stateAfter(played, state, 15).hash,
          "a scene goes on the same from its saved state", saved);

  static const auto kSpark =
      loadBytes("a.fx.json", test::sourceBytes("tests/fixtures/scenes/spark.fx.json")).effect;
  const std::vector<Effect> effects(played.effects.size(), kSpark.value_or(Effect()));
  scene::Runner runner(played, effects, state, {.profile = scene::mobileProfile()});
  for (int frame = 0; frame < 3; ++frame) runner.advance();
}

bool runScene(std::string_view bytes) {
  if (bytes.find("fxgate-scene-state") != std::string_view::npos) {
    const std::optional<scene::LogicState> state = readState(savedScene(), bytes);
    if (state) playScene(savedScene(), *state);
    return state.has_value();
  }
  constexpr std::int32_t kMostCells = 2000;
  const auto read = readJson<scene::Scene>(bytes, scene::readScene);
  if (read && (!read->fire || read->fire->size.x * read->fire->size.y <= kMostCells))
    playScene(*read, scene::startingState(*read, read->seed));
  return read.has_value();
}

}  // namespace

Fuzzer sceneFuzzer() {
  return {"scene", sceneSeeds, runScene};
}

}  // namespace fx::fuzz
