#include "kinds/particles/baseline.h"

#include <gtest/gtest.h>

#include "base/fingerprint.h"
#include "base/text.h"
#include "gate/baseline_text.h"
#include "judged.h"
#include "kinds/particles/compared_side.h"
#include "measure/look_difference.h"
#include "support/memory_project.h"

namespace fx::particles {
namespace {

std::string storedText() {
  return test::sourceBytes("tests/fixtures/gated/baselines/fx/torch.fx.json.baseline");
}

class Format2 : public Judged {
 protected:
  Format2() {
    write("dot.png", test::sourceBytes("tests/fixtures/gated/fx/dot.png"));
    text = record(asset(torch)).text;
  }

  const std::string torch = test::sourceBytes("tests/fixtures/gated/fx/torch.fx.json");
  std::string text;
};

TEST_F(Format2, ReadsBackAsTheSameTextWithTheFiguresOfFormat1) {
  const OrFinding<Baseline> baseline = readBaseline({.text = text});
  ASSERT_TRUE(baseline) << baseline.error().message;
  EXPECT_EQ(writeBaseline(*baseline), text);
  Baseline first = *readBaseline({.text = storedText()});
  first.inputs.identity = baseline->inputs.identity;
  // Simulation 2 plays an effect file as 1 does.
  first.inputs.settings.simulation = baseline->inputs.settings.simulation;
  EXPECT_EQ(writeBaseline(first), text);
}

TEST_F(Format2, AnEditOfOneNumberChangesFewLines) {
  const std::string edited = record(asset(test::replaced(torch, "[0.6, 1.1]", "[0.6, 3]"))).text;
  const std::vector<std::string_view> before = split(text, '\n');
  const std::vector<std::string_view> after = split(edited, '\n');
  ASSERT_EQ(before.size(), after.size());
  test::Lines changed;
  for (std::size_t i = 0; i < before.size(); ++i) {
    if (before[i] != after[i]) changed.emplace_back(after[i].substr(0, after[i].find(' ')));
  }
  EXPECT_EQ(changed, (test::Lines{"set", "frames", "hash", "order", "counts", "sums", "runs", "seal"}));
}

TEST_F(Format2, NoLineCanBeLostOrEditedUnseen) {
  for (const std::string_view line : split(text, '\n')) {
    if (line.empty() || line.starts_with('#')) continue;
    const auto at = static_cast<std::size_t>(line.data() - text.data());
    const std::size_t last = at + line.size() - 1;
    for (const std::string& damaged : {std::string(text).erase(at, line.size()),
                                       std::string(text).replace(last, 1, text[last] == '0' ? "1" : "0")}) {
      const OrFinding<Baseline> baseline = readBaseline({.text = damaged});
      ASSERT_FALSE(baseline) << line;
      EXPECT_EQ(baseline.error().rule->name, "baseline-damaged") << line;
    }
  }
}

TEST_F(Format2, WhatALaterReleaseHasSealedIsNoDamage) {
  for (const auto& [old, now] : {std::pair{"version 2", "version 4"},
                                 {"set drag", "set trail.width 4\nset drag"},
                                 {"simulation", "engine startDelay 2\nsimulation"},
                                 {"simulation", "novel\nsimulation"}}) {
    std::string later = test::replaced(text, old, now);
    later.replace(later.find("seal ") + 5, 16, hex64(sealOf({.text = later})));
    EXPECT_EQ(readBaseline({.text = later}).error().rule->name, "version-unsupported") << now;
  }
}

TEST_F(Format2, KeepsTheTargetThatDrewItsTextures) {
  const image::Image grey{2, 1, {9, 9, 9, 99, 200, 200, 200, 50}};
  write("dot.png", image::encodeGreyPng(grey));
  const std::string effect = test::replaced(torch, "\"drag\"", R"("premultiplyTexture": true, "drag")");
  const SourceText baseline = record(asset(effect, "target = 'axmol'"));
  EXPECT_EQ(words(kind->check(baseline, asset(effect))), "identical unknown");
  EXPECT_EQ(kind->check(baseline, asset(effect, "target = 'cocos2d-x-4'")).verdict, gate::Verdict::Changed);
}

TEST_F(Format2, AnyNameAndAnyCurveComeBack) {
  const gate::Asset odd = asset(R"({"version": 2, "emitters": [
    {"id": ";", "maxParticles": 4, "burst": 4, "texture": "# a, b; %", "rate": 1e-7,
     "color": [{"base": 0.5, "spread": 0.1}, [0, 1], 1, 1], "blend": [5, "one"],
     "size": {"keys": [{"t": 0, "v": 1e20, "interp": "bezier", "handles": [0.1, -2, 0.3, 4]}, {"t": 1, "v": 1}],
              "mode": "loop", "overshoot": true, "scale": [1, 2]}},
    {"id": "end", "maxParticles": 4, "burst": 4}]})");
  const SourceText baseline = record(odd);
  const Effect stored = *readBaseline(baseline)->inputs.identity->model;
  EXPECT_TRUE(stored == *openSide(odd)->effect());
}

// The first release's baseline of the torch, whose flame lasts 0.8 s and never has more than 72 particles.
TEST_F(Format2, Format1IsJudgedOnAllThatItHolds) {
  const SourceText first{.text = storedText()};
  const gate::Comparison same = kind->check(first, asset(torch));
  EXPECT_TRUE(same.verdict == gate::Verdict::Identical && same.oldFormat && !same.stale);
  const std::string larger = test::replaced(torch, "120", "500");
  EXPECT_EQ(words(kind->check(first, asset(larger))), "identical file");
  const std::string late =
      test::replaced(torch, "\"drag\"", R"("bursts": [{"time": 40, "count": 99}], "drag")");
  EXPECT_EQ(kind->check(first, asset(late)).firstFrame, 2401U);
  // Without all of its words, it cannot show that an edit is harmless.
  const SourceText bare{.text = test::replaced(storedText(), "set drag 0.5\n", "")};
  EXPECT_EQ(words(kind->check(bare, asset(torch))), "identical unknown");
  EXPECT_EQ(words(kind->check(bare, asset(larger))), "changed file");
}

TEST(Baseline, EveryTruncationIsNamedAsDamage) {
  const std::string text = storedText();
  for (std::size_t length = 0; length + 1 < text.size(); length += 37) {
    const OrFinding<Baseline> baseline = readBaseline({.text = text.substr(0, length)});
    ASSERT_FALSE(baseline) << length;
    EXPECT_EQ(baseline.error().rule->name, "baseline-damaged");
  }
}

// The file has "at 40 53.338 0.08 flame", and under it "y 22.983 0.037 11.55 0.029".
TEST(Baseline, StoredStatisticsShowAMeanThatHasMoved) {
  const OrFinding<Baseline> stored = readBaseline({.text = storedText()});
  const OrFinding<Baseline> moved =
      readBaseline({.text = test::replaced(storedText(), "y 22.983 ", "y 34.533 ")});
  ASSERT_TRUE(stored && moved);
  const measure::LookDifference look = measure::compareStatistics(stored->statistics, moved->statistics);
  EXPECT_NEAR(look.deviation, 1, 0.05) << "it has moved by one standard deviation";
  EXPECT_EQ(split(look.largest.value().inWords(), ':')[0], "mean y in \"flame\" at frame 40");
}

TEST(Baseline, WithoutAnyOneLineItIsRefusedOrPlaysTheSame) {
  const std::string text = storedText();
  const Baseline whole = *readBaseline({.text = text});
  for (const std::string_view line : split(text, '\n')) {
    if (line.empty()) continue;
    const OrFindings<ComparedSide> side =
        openSide(SourceText{.text = std::string(text).erase(line.data() - text.data(), line.size())});
    if (!side) {
      EXPECT_FALSE(line.starts_with('#') || line.starts_with("set ") || line.starts_with("dot ")) << line;
      continue;
    }
    const ReplayInputs& inputs = side->known.inputs;
    EXPECT_EQ(inputs.settings, whole.inputs.settings) << line;
    EXPECT_EQ(inputs.identity->effect, whole.inputs.identity->effect) << line;
    EXPECT_EQ(inputs.identity->look, whole.inputs.identity->look) << line;
    EXPECT_EQ(side->known.trace.drawOrder, whole.trace.drawOrder) << line;
    EXPECT_EQ(measure::hashOf(side->known.trace), 0x783f2d489affbc77U) << line;
  }
}

TEST(BaselineText, AnyTextSurvivesAsAWord) {
  for (const std::string text : {"", "%", "two words", "# end", "line\r\nbreak", "100%25", "\xE7\x81\xAB"}) {
    const SourceText source{.text = gate::baselineText("test", 1, "name " + gate::asWord(text) + " 7\n")};
    gate::BaselineReader reader(source, "test", 1);
    ASSERT_TRUE(reader.nextLine() && reader.take("name"));
    EXPECT_EQ(reader.text(), text);
    EXPECT_EQ(reader.integer(), 7U);
    EXPECT_FALSE(reader.nextLine() || reader.fault());
  }
}

}  // namespace
}  // namespace fx::particles
