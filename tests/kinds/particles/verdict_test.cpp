#include "judged.h"
#include "kinds/particles/baseline.h"

namespace fx::particles {
namespace {

using test::replaced;

const std::string kSparks = R"({"version": 2, "seed": 1, "emitters": [{
  "id": "main", "maxParticles": 80, "rate": 60, "life": [0.5, 1], "shape": "circle", "shapeParams": [4],
  "speed": [40, 80],
  "size": 8, "blend": "alpha", "texture": {"file": "dot.png"}}]})";

using Verdicts = Judged;

TEST_F(Verdicts, AreTheSameAgainstTheFileAndAgainstItsBaseline) {
  write("same.png", test::dotPng());
  write("red.png", test::dotPng(255, 0, 0));
  const std::string reseeded = replaced(kSparks, "\"seed\": 1", "\"seed\": 2");
  const struct {
    std::string text;
    const char* expected;
  } cases[] = {
      {replaced(kSparks, "[40, 80]", "[4e1, 80.0]"), "identical unknown"},
      {replaced(kSparks, "dot.png", "same.png"), "identical unknown"},
      {replaced(kSparks, "\"maxParticles\": 80", "\"maxParticles\": 90"), "identical file"},
      {reseeded, "reshuffled seed"},
      {replaced(kSparks, "[40, 80]", "[40, 81]"), "changed file"},
      {replaced(kSparks, "alpha", "additive"), "changed file"},
      {replaced(kSparks, "dot.png", "red.png"), "changed texture"},
      // A new seed must not hide an edit, however slight.
      {replaced(reseeded, "[40, 80]", "[40, 80.01]"), "changed file"},
      {replaced(reseeded, "dot.png", "red.png"), "changed texture"},
      {replaced(kSparks, "[40, 80]", "[80, 40"), "changed unreadable"},
  };
  const gate::Asset before = asset(kSparks);
  const SourceText baseline = record(before);
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(words(kind->compare(before, asset(text), {})), expected) << text;
    EXPECT_EQ(words(kind->check(baseline, asset(text))), expected) << text;
  }
}

TEST_F(Verdicts, AChangeNamesItsFrameItsParameterAndItsLine) {
  const gate::Comparison result =
      kind->check(record(asset(kSparks)), asset(replaced(kSparks, "[40,", "[70,")));
  EXPECT_EQ(result.firstFrame, 1U);
  EXPECT_EQ(result.moved, test::Lines{"position"});
  ASSERT_EQ(result.parameters.size(), 1U);
  EXPECT_EQ(result.parameters[0].name + ' ' + result.parameters[0].after, "speed [70, 80]");
  EXPECT_EQ(result.edited.line, 3U);
}

TEST_F(Verdicts, CloseNeedsEveryGroupWithinItsTolerance) {
  const gate::Asset before = asset(kSparks);
  const gate::Asset larger = asset(replaced(kSparks, "\"size\": 8", "\"size\": 8.25"));
  EXPECT_EQ(words(kind->compare(before, larger, {{{0, 0.3, 0}}})), "close file");
  EXPECT_EQ(words(kind->compare(before, larger, {{{9, 0.2, 9}}})), "changed file");
  EXPECT_EQ(words(kind->compare(before, asset(replaced(kSparks, "alpha", "additive")), {{{9, 9, 9}}})),
            "changed file");
}

// Another simulator is stood in for by the frames of another effect, under this one's parameters.
TEST_F(Verdicts, WithNothingElseToBlameItIsTheSimulator) {
  const std::string delayed = replaced(kSparks, "\"rate\"", "\"delay\": 0.5, \"rate\"");
  Baseline stored = *readBaseline(record(asset(replaced(delayed, "[40,", "[70,"))));
  stored.inputs = readBaseline(record(asset(delayed)))->inputs;
  const SourceText forged{.text = writeBaseline(stored)};
  EXPECT_EQ(gate::verdictInWords(kind->check(forged, asset(delayed))),
            "changed from frame 31 in position: the simulator changed, and the file did not");
  // An edit that is harmless today must not pass on the strength of a replay that is not the recorded one.
  EXPECT_EQ(kind->check(forged, asset(replaced(delayed, "80, ", "90, "))).firstFrame, 31U);
}

TEST_F(Verdicts, ABaselinesSettingsHoldUnlessOthersAreChosen) {
  const SourceText baseline = record(asset(kSparks, "replay = {fps = 30, frames = 40, seed = 5}"));
  EXPECT_EQ(words(kind->check(baseline, asset(kSparks))), "identical unknown");
  EXPECT_EQ(record(asset(kSparks), &baseline).text, baseline.text);
  EXPECT_EQ(words(kind->check(baseline, asset(kSparks, "replay.fps = 60"))), "changed settings");
  EXPECT_EQ(words(kind->check(baseline, asset(kSparks, "replay.seed = 6"))), "reshuffled seed");
}

TEST_F(Verdicts, TheDefaultTargetInTheSettingsFileIsNoChoice) {
  const std::string plist = test::sourceBytes("tests/fixtures/cases/plain.plist");
  const SourceText baseline = record(asset(plist, "target = 'creator-3'", "a.plist"));
  EXPECT_EQ(words(kind->check(baseline, asset(plist, "target = 'cocos2d-x-3'\ny-axis = 'auto'", "a.plist"))),
            "identical unknown");
  EXPECT_EQ(words(kind->check(baseline, asset(plist, "target = 'axmol'", "a.plist"))), "changed settings");
}

TEST(ReplayChoices, EachChoiceWinsOverTheRecordedOne) {
  using Choices = measure::ReplayChoices;
  const auto all = [](const Choices& c) {
    return std::tuple(c.frames, c.fps, c.seed, c.scale, c.simulation, c.generator, c.target, c.yAxis);
  };
  const Choices chosen{10, 20, 0, 1.0F, 1, Generator{0}, Target{0}, YAxis{0}};
  const Choices recorded{11, 21, 31, 2.0F, 2, Generator{1}, Target{1}, YAxis{1}};
  EXPECT_TRUE(all(chosen.over(recorded)) == all(chosen));
  EXPECT_TRUE(all(Choices().over(recorded)) == all(recorded));
  EXPECT_TRUE(all(Choices{.fps = 20}.over({.frames = 11})) == all({.frames = 11, .fps = 20}));
}

}  // namespace
}  // namespace fx::particles
