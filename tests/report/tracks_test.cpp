#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <random>

#include "image/deflate.h"
#include "report/pages/shared_framing.h"
#include "report/pages/tracks.h"
#include "sim/player.h"

namespace fx::pages {
namespace {

std::vector<std::int64_t> unpacked(const Numbers& numbers) {
  std::vector<std::int64_t> values;
  std::int64_t folded = 0;
  int shift = 0;
  const std::string bytes = *image::inflated(numbers.packed(), image::Wrapper::Zlib);
  for (const char byte : bytes) {
    folded += std::int64_t{byte & 127} << shift;
    shift += 7;
    if ((byte & 128) != 0) continue;
    values.push_back(folded % 2 == 0 ? folded / 2 : -(folded + 1) / 2);
    folded = shift = 0;
  }
  return values;
}

Track trackAlong(int length, const std::function<double(int)>& path) {
  Track track;
  for (int age = 0; age < length; ++age) track.samples.emplace_back().fill(wholeNumber(path(age)));
  return track;
}

/// Reads the track back as track_codec.h describes it, and returns the number of parabolas of its first
/// channel.
int expectWithinTolerance(const Track& track) {
  Numbers numbers;
  appendTracks(numbers, {&track, 1}, TrackForm::Quad, 1);
  const std::vector<std::int64_t> values = unpacked(numbers);
  std::size_t at = 3;
  const auto next = [&] { return static_cast<double>(values.at(at++)); };
  int parabolas = 0;
  for (std::size_t channel = 0; channel < kChannelCount; ++channel) {
    double start = next();
    for (std::size_t age = 0; age + 1 < track.samples.size(); parabolas += channel == 0 ? 1 : 0) {
      auto span = static_cast<std::size_t>(next());
      if (span == 0) span = track.samples.size() - 1 - age;
      const double bend = next();
      const double end = next();
      for (std::size_t i = 0; i <= span; ++i) {
        const double t = static_cast<double>(i) / static_cast<double>(span);
        EXPECT_NEAR(start + (end - start) * t + 4 * bend * t * (1 - t), track.samples.at(age + i)[channel],
                    kChannelTolerance[channel] + 1e-6);
      }
      age += span;
      start = end;
    }
  }
  EXPECT_EQ(at, values.size());
  return parabolas;
}

TEST(Numbers, KeepSignAndRange) {
  Numbers numbers;
  for (const double value : {0.0, -0.6, 63.5, -65.0, 1e30, -1e30, std::numeric_limits<double>::quiet_NaN()}) {
    numbers.add(wholeNumber(value));
  }
  EXPECT_EQ(unpacked(numbers), (std::vector<std::int64_t>{0, -1, 64, -65, 1 << 28, -(1 << 28), 0}));
}

TEST(TrackCodec, AThrowIsOneParabola) {
  EXPECT_EQ(expectWithinTolerance(trackAlong(200, [](int t) { return 30 * t - 0.17 * t * t; })), 1);
}

TEST(TrackCodec, ACurveSplitsAtItsKey) {
  EXPECT_EQ(expectWithinTolerance(trackAlong(100, [](int t) { return t < 20 ? 12 * t : 300 - 3 * t; })), 2);
}

TEST(TrackCodec, OrbitsStepsAndNoiseStayWithinTolerance) {
  EXPECT_LT(expectWithinTolerance(trackAlong(300, [](int t) { return 800 * std::sin(t / 30.0); })), 20);
  expectWithinTolerance(trackAlong(90, [](int t) { return t < 37 ? 500 : 3; }));
  std::mt19937 random(1);
  for (const int length : {1, 2, 3, 1800}) {
    expectWithinTolerance(
        trackAlong(length, [&](int) { return static_cast<double>(random() % 4000) - 2000; }));
  }
}

TEST(Share, IsEvenOverAnyRunOfIds) {
  for (const std::uint32_t first : {16U, 70'000U, UINT32_MAX - 1000}) {
    int kept = 0;
    for (std::uint32_t i = 0; i < 1000; ++i) kept += isInShare(first + i, 0.1) ? 1 : 0;
    EXPECT_NEAR(kept, 100, 3);
  }
  EXPECT_TRUE(isInShare(0, 1e-6));
}

TEST(Recorder, FollowsAParticleThatChangesItsSlot) {
  Recorder recorder({.camera = render::Camera::of(render::View::Front, kViewUnits, kViewUnits)});
  const auto add = [&](std::vector<measure::Dot> dots, std::array<std::uint32_t, kLanes> ids) {
    const SampleFrame sample({.dots = std::move(dots)});
    ParticleView view = sample.frame()[0];
    view.ids = ids.data();
    recorder.add({&view, 1});
  };
  add({{1, 2}, {10, 20}}, {7, 8});
  add({{11, 21}, {5, 5}}, {8, 9});

  const std::vector<Track>& tracks = recorder.layers().at(0);
  ASSERT_EQ(tracks.size(), 3U);
  EXPECT_EQ(tracks[1].samples, (std::vector<TrackSample>{{10, 20, 0, 0, 0, 0, 0, 0, 1}, {11, 21}}));
  EXPECT_EQ(tracks[2].birth, 1U);
}

TEST(Recorder, KeepsOrLeavesOutARibbonWholeAndInItsOrder) {
  const Emitter sparks{.id = "a",
                       .maxParticles = 40,
                       .burst = 40,
                       .angle = Random::range(0, 360),
                       .speed = Random::constant(300)};
  const Effect effect{.emitters = {sparks,
                                   {.id = "trail",
                                    .maxParticles = 4000,
                                    .rate = 120,
                                    .life = Random::constant(0.1F),
                                    .look = {.facing = Facing::Trail},
                                    .descent = {"a", BornOn::Path}}}};
  const std::vector<render::EmitterMaterial> materials = render::materialsOf(effect, {});
  Recorder recorder({.camera = render::Camera::of(render::View::Front, kViewUnits, kViewUnits),
                     .materials = materials,
                     .share = 0.5});
  sim::Player player(effect);
  for (int frame = 0; frame < 30; ++frame) {
    player.advance(1.0 / 60);
    recorder.add(player.frame());
  }
  ASSERT_EQ(recorder.formOf(1), TrackForm::Ribbon);
  std::map<std::int32_t, std::vector<double>> distances;
  for (const Track& track : recorder.layers()[1])
    distances[track.samples[0][3]].push_back(std::hypot(track.samples[0][0], track.samples[0][1]));
  EXPECT_GE(distances.size(), 20U);
  EXPECT_LE(distances.size(), 30U);
  for (const auto& [ribbon, points] : distances) {
    EXPECT_EQ(points.size(), 61U) << "one at the start, and two a frame";
    EXPECT_TRUE(std::ranges::is_sorted(points));
  }
}

}  // namespace
}  // namespace fx::pages
