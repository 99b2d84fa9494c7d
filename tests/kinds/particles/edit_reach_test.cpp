// Edits that a replay of the usual length does not show. Frames are worked out from the times: at 60 a
// second, what is due at t seconds shows on frame 60 t + 1.
#include <fmt/core.h>

#include "judged.h"
#include "kinds/particles/baseline.h"

namespace fx::particles {
namespace {

using test::replaced;

std::string effectOf(std::string_view members, std::string_view others = "") {
  return fmt::format(R"({{"version": 2, "emitters": [{{"id": "a", {}}}{}]}})", members, others);
}

class LateEdits : public Judged {
 protected:
  /// The summary, which must start alike against the file, against its baseline, and between two baselines.
  std::string judge(const std::string& text, std::string_view old, std::string_view now,
                    const std::string& toml = "") {
    const gate::Asset before = asset(text, toml);
    const gate::Asset after = asset(replaced(text, old, now), toml);
    const gate::Comparison result = kind->compare(before, after, {});
    const SourceText baseline = record(before);
    const gate::Asset stored = asset(record(after).text, "", "b.baseline");
    for (const gate::Comparison& other : {kind->check(baseline, after), kind->compare(before, stored, {}),
                                          kind->compare(asset(baseline.text, "", "a.baseline"), stored, {})})
      EXPECT_EQ(gate::verdictInWords(other), gate::verdictInWords(result)) << now;
    return gate::summaryOf(result);
  }
};

#define EXPECT_STARTS(text, start) EXPECT_EQ((text).substr(0, std::string_view(start).size()), start)

const std::string kDrip =
    effectOf(R"("maxParticles": 2, "rate": 0.4, "life": 0.8, "size": 10, "speed": [5, 9])");

TEST_F(LateEdits, ASlowEmitterIsRecordedUntilItsFirstParticleHasDied) {
  // Born on frame 150, with 48 frames to live.
  const Baseline baseline = *readBaseline(record(asset(kDrip)));
  EXPECT_EQ(baseline.trace.frames.at(149).sums.count, 1U);
  EXPECT_NEAR(baseline.inputs.settings.frames, 149 + 48, 1);
  EXPECT_TRUE(warnings.empty());
  EXPECT_EQ(kind->open(asset(kDrip))->settings.frames, 120U);
  EXPECT_STARTS(judge(kDrip, "10", "400"),
                "changed from frame 150 in shape: the file was edited; size 10 -> 400");
}

TEST_F(LateEdits, ABaselineWithoutAParticleGetsAWarning) {
  record(asset(kDrip, "replay.frames = 20"));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_STARTS(headline(warnings[0]), "a.fx.json: warning[never-visible]: none of the baseline's 20 frames");
}

TEST_F(LateEdits, TheFrameIsFound) {
  const std::string stream = effectOf(R"("maxParticles": 600, "rate": 6000, "life": 0.09, "duration": 40)");
  EXPECT_STARTS(judge(stream, "40", "50"), "changed from frame 2401 in count");
  EXPECT_STARTS(judge(stream, "40", "1", "replay.frames = 10"), "changed from frame 61 in count");
  const std::string pulses = effectOf(
      R"("maxParticles": 600, "life": 0.1, "bursts": [{"count": 600, "cycles": -1, "interval": 1}])");
  const std::string summary = judge(pulses, "-1", "50");
  EXPECT_STARTS(summary, "changed from frame 3001 in count");
  EXPECT_NE(summary.find("obvious"), std::string::npos) << summary;
}

TEST_F(LateEdits, AnEditThatIsNotFoundStillFails) {
  const std::string summary =
      judge(effectOf(R"("maxParticles": 5, "rate": 1, "duration": 7200)"), "7200", "7300");
  EXPECT_STARTS(
      summary, "changed: the file was edited; duration 7200 -> 7300; no difference shows up to frame 216000");
}

TEST_F(LateEdits, AnotherSeedIsFollowedToo) {
  const std::string late =
      replaced(effectOf(R"("maxParticles": 600, "burst": 600, "life": 0.1, "speed": 9, "delay": 40)"), "{",
               R"({"seed": 1, )");
  EXPECT_STARTS(judge(late, "1,", "2,"), "reshuffled from frame 2401 in position");
  EXPECT_STARTS(judge(late, "1,", "2,", "replay.seed = 5"),
                "reshuffled: the seed or generator differs; seed 1 -> 2");
  EXPECT_STARTS(judge(replaced(late, R"("speed": 9)", R"("rate": 1)"), "1,", "2,"), "identical");
}

TEST_F(LateEdits, WhatIsShownToHaveNoEffectPasses) {
  const std::string endless =
      effectOf(R"("maxParticles": 40, "rate": 30, "life": [0.5, 1], "color": [2, 1, 1, 1], "size": 3)",
               R"(, {"id": "b", "maxParticles": 9, "burst": 12, "duration": 5})");
  for (const auto& [old, now] : {std::pair{"40", "4000"},
                                 {"[2,", "[3,"},
                                 {"5}", "6}"},
                                 {"12", "15"},
                                 {R"("size": 3)", R"("size": {"start": 3, "end": 3}, "radius": 7)"}})
    EXPECT_STARTS(judge(endless, old, now), "identical: the file was edited");
}

TEST_F(LateEdits, APoolThatMayFillOneDayIsNotShownToBeLargeEnough) {
  const std::string text =
      effectOf(R"("maxParticles": 600, "rate": 30, "life": 0.1, "bursts": [{"time": 60, "count": 600}])");
  EXPECT_STARTS(judge(text, "600", "700"), "changed from frame 3601 in count");
}

TEST_F(LateEdits, ABurstThatPrewarmingHidesStillCounts) {
  const std::string text = effectOf(R"("maxParticles": 9, "burst": 9, "prewarm": 5, "size": 10)");
  EXPECT_NE(judge(text, "10", "20").find("until the game triggers it"), std::string::npos);
}

TEST_F(LateEdits, ABurstThatATriggerNoLongerFiresCounts) {
  const std::string text = effectOf(R"("maxParticles": 9, "burst": 9)");
  EXPECT_EQ(judge(text, R"("burst": 9)", R"("bursts": [{"count": 9}])").find("changed"), 0U);
  // The rate fills the pool in the first step, with or without the burst.
  const std::string flooded = effectOf(R"("maxParticles": 9, "rate": 600, "duration": 0.1, "burst": 5)");
  EXPECT_NE(judge(flooded, "5", "0").find("until the game triggers it"), std::string::npos);
}

TEST_F(LateEdits, ChosenSettingsHideNoEdit) {
  // The particles are gone by the first of ten frames a second.
  const std::string brief = effectOf(R"("maxParticles": 9, "burst": 9, "life": 0.08, "size": 4)");
  EXPECT_STARTS(judge(brief, "4", "40", "replay.fps = 10"), "changed");
  // Both reds round to 1.
  const std::string red = effectOf(R"("maxParticles": 9, "burst": 12, "color": [0.6, 0, 0, 1])");
  EXPECT_STARTS(judge(red, "0.6", "0.9", "replay.scale = 1"), "changed");
  EXPECT_STARTS(judge(red, "12", "15", "replay.scale = 1\nreplay.fps = 10"), "identical");
}

TEST_F(LateEdits, AToleranceIsHeldToMoreThanTheFirstParticles) {
  // One particle in five seconds, of which one in nine is fast enough to reach the wall.
  const std::string text =
      effectOf(R"("maxParticles": 9, "rate": 0.2, "angle": 0, "speed": [10, 190], "size": 8)");
  const auto verdict = [&](std::string_view now) {
    return words(kind->compare(asset(text), asset(replaced(text, "8}", now)), {{{1, 1, 1}}}));
  };
  EXPECT_EQ(verdict("8.25}"), "close file");
  EXPECT_EQ(verdict(R"(8.25, "planes": [{"position": [170, 0, 0], "normal": [-1, 0, 0]}]})"), "changed file");
}

TEST_F(LateEdits, AToleranceExcusesNothingThatComesLater) {
  const std::string text =
      effectOf(R"("maxParticles": 600, "rate": 5000, "life": 0.1, "size": 8, "duration": 40)",
               R"(, {"id": "b", "maxParticles": 600, "burst": 600, "life": 0.1, "delay": 35, "size": 4})");
  const std::string nudged = replaced(text, "8,", "8.25,");
  const auto verdict = [&](const std::string& after) {
    return words(kind->compare(asset(text), asset(after), {{{1, 1, 1}}}));
  };
  EXPECT_EQ(verdict(nudged), "close file");
  EXPECT_EQ(verdict(replaced(nudged, "4}", "4.5}")), "close file");
  EXPECT_EQ(verdict(replaced(nudged, "4}", "44}")), "changed file");
  EXPECT_EQ(verdict(replaced(nudged, "40}", "50}")), "changed file");
}

}  // namespace
}  // namespace fx::particles
