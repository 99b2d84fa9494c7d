#include "gate/wording.h"

#include <gtest/gtest.h>

#include "gate/impression.h"

namespace fx::gate {
namespace {

using measure::LookFigure;

std::string told(LookFigure::Kind kind, std::string_view variable, double before, double after) {
  const auto index = static_cast<std::size_t>(std::ranges::find(measure::kVariableNames, variable) -
                                              measure::kVariableNames.begin());
  const std::string words =
      describe(LookFigure{.place = {40}, .kind = kind, .variable = index, .before = before, .after = after});
  EXPECT_TRUE(words.ends_with(" at frame 40")) << words;
  return words.substr(0, words.rfind(" at frame"));
}

TEST(Wording, AStatisticIsToldAsAPlayerSeesIt) {
  using Kind = LookFigure::Kind;
  EXPECT_EQ(told(Kind::Count, "x", 60, 120), "there are twice as many particles");
  EXPECT_EQ(told(Kind::Mean, "y", 9.753, -78.14), "particles lie 88 units lower");
  EXPECT_EQ(told(Kind::Mean, "x", 0, 1234.5), "particles lie 1,200 units further right");
  EXPECT_EQ(told(Kind::Mean, "size", 32, 40), "particles are 25% larger");
  EXPECT_EQ(told(Kind::Mean, "rotation", 0, -30), "particles are turned 30 degrees counter-clockwise");
  EXPECT_EQ(told(Kind::Mean, "b", 0.2, 0.6), "particles are more blue");
  EXPECT_EQ(told(Kind::Mean, "a", 1, 0.6), "particles are 40% fainter");
  EXPECT_EQ(told(Kind::Mean, "distance", 30, 20), "particles lie nearer to the emitter");
  EXPECT_EQ(told(Kind::Spread, "x", 10, 13), "the effect is 30% wider");
  EXPECT_EQ(told(Kind::Spread, "size", 4, 1), "the particles' sizes vary less");
  EXPECT_EQ(told(Kind::Correlation, "x", 0, 0.9), "particles form another pattern");
}

TEST(Wording, AChangeOfTheSimulatorIsToldFromTheStatistics) {
  const LookFigure figure{.place = {12, "smoke"}, .before = 10, .after = 5};
  const Comparison comparison{
      .verdict = Verdict::Changed,
      .cause = Cause::Simulator,
      .firstFrame = 3,
      .visibility = 1,
      .figures = {"later also color"},
      .look = measure::LookDifference{.deviation = 1, .largest = figure, .runs = 512}};
  EXPECT_EQ(gistOf(comparison),
            "changed: the change is obvious; for one thing, in \"smoke\", there are half as many particles "
            "at frame 12 (the simulator changed, and "
            "the file did not)");
  EXPECT_EQ(
      summaryOf(comparison),
      "changed from frame 3: the simulator changed, and the file did not; later also color; obvious (1) "
      "over 512 seeds: count in \"smoke\" at frame 12: 10 -> 5");
}

}  // namespace
}  // namespace fx::gate
