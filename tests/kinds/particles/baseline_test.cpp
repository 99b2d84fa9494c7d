#include "kinds/particles/baseline.h"

#include <gtest/gtest.h>

#include "base/text.h"
#include "gate/baseline_text.h"
#include "kinds/particles/compared_side.h"
#include "measure/look_difference.h"
#include "support/memory_project.h"

namespace fx::particles {
namespace {

std::string storedText() {
  return test::sourceBytes("tests/fixtures/gated/baselines/fx/torch.fx.json.baseline");
}

TEST(Baseline, ReadsBackAsTheSameText) {
  const OrFinding<Baseline> baseline = readBaseline({.text = storedText()});
  ASSERT_TRUE(baseline) << baseline.error().message;
  EXPECT_EQ(measure::hashOf(baseline->trace), baseline->hash);
  EXPECT_EQ(writeBaseline(*baseline), storedText());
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
  EXPECT_NE(look.largest.find("mean y"), std::string::npos) << look.largest;
  EXPECT_NE(look.largest.find("frame 40"), std::string::npos) << look.largest;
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
