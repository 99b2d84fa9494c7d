// Drawing between two fixed steps.
#include <gtest/gtest.h>

#include <map>

#include "playing.h"

namespace fx::test {
namespace {

/// Particles of many lives, so that slots change hands, which all fly along x at 60 units a second. Each has
/// a y of its own.
constexpr const char* kLanesOfTraffic = R"("id": "a", "maxParticles": 300, "rate": 400, "life": [0.1, 0.6],
    "shape": "rectangle", "shapeParams": [0, 1000], "angle": 0, "speed": 60, "size": 2, "blend": "additive")";

/// The x of each quad that has a size, by its y.
std::map<float, float> shownPlaces(fxgate::Effect& effect) {
  std::map<float, float> places;
  const std::vector<fxgate::Vertex> vertices = verticesOf(effect);
  for (std::size_t i = 0; i < vertices.size(); i += 4) {
    if (vertices[i + 1].x > vertices[i].x) places[vertices[i].y] = vertices[i].x;
  }
  return places;
}

TEST(RuntimeInterpolation, EveryFrameMovesByItsOwnTimeOnAnyClock) {
  const std::vector<std::vector<double>> clocks{{1.0 / 144}, {1.0 / 600}, {0.013, 0.021, 0.004, 0.05}};
  for (const std::vector<double>& times : clocks) {
    fxgate::Owner owner;
    fxgate::Effect& smooth = *valueOf(owner.load(fileOf({kLanesOfTraffic}), {.interpolate = true}));
    fxgate::Effect& plain = *valueOf(owner.load(fileOf({kLanesOfTraffic})));
    std::size_t followed = 0;
    for (std::size_t frame = 0; frame < 300; ++frame) {
      const std::map<float, float> before = shownPlaces(smooth);
      const double seconds = times[frame % times.size()];
      must(smooth.update(seconds));
      must(plain.update(seconds));
      ASSERT_EQ(smooth.frameHash(), plain.frameHash());
      for (const auto& [y, x] : shownPlaces(smooth)) {
        if (!before.contains(y)) continue;
        ASSERT_NEAR(x - before.at(y), 60 * seconds, 2e-3) << "frame " << frame;
        ++followed;
      }
    }
    EXPECT_GT(followed, 10'000);
  }
}

TEST(RuntimeInterpolation, ChildrenAndRibbonsGrowOutOfTheirPast) {
  fxgate::Owner owner;
  const std::string file = fileOf(
      {R"("id": "a", "maxParticles": 1, "burst": 1, "rate": 0, "life": 9, "angle": 0, "speed": 60, "size": 0)",
       R"("id": "b", "maxParticles": 99, "parent": "a", "bornOn": "path", "rate": 60, "life": 9, "speed": 0,
          "size": 2, "facing": "trail")"},
      "", 3);
  fxgate::Effect& effect = *valueOf(owner.load(file, {.interpolate = true}));
  play(effect, 10);
  for (const double tip : {9.25, 9.5, 9.75, 10.0, 10.25}) {
    must(effect.update(1.0 / 240));
    EXPECT_NEAR(effect.bounds().value_or(fxgate::Box{}).max[0], tip, 1e-3);
  }
}

TEST(RuntimeInterpolation, AnEnginesTimingAndARestartShowTheLatestStep) {
  fxgate::Owner owner;
  const std::string engines = fileOf({kLanesOfTraffic}, R"("timing": "cocos2d-x",)");
  fxgate::Effect& smooth = *valueOf(owner.load(engines, {.interpolate = true}));
  fxgate::Effect& plain = *valueOf(owner.load(engines));
  play(smooth, 9);
  play(plain, 9);
  EXPECT_EQ(bytesOf(verticesOf(smooth)), bytesOf(verticesOf(plain)));

  fxgate::Effect& again = *valueOf(owner.load(fileOf({kLanesOfTraffic}), {.interpolate = true}));
  play(again, 2);
  const std::string second = bytesOf(verticesOf(again));
  play(again, 7);
  must(again.restart());
  play(again, 2);
  EXPECT_EQ(bytesOf(verticesOf(again)), second);
  must(again.set("gravity", "0,0,0"));
  EXPECT_EQ(bytesOf(verticesOf(again)), second);
}

}  // namespace
}  // namespace fx::test
