#include "kinds/particles/baseline.h"

#include <gtest/gtest.h>

#include "base/text.h"
#include "gate/baseline_text.h"
#include "measure/look_difference.h"
#include "support/files.h"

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

TEST(Baseline, WithoutAnyOneLineItIsRefusedOrStillUsable) {
  const std::string text = storedText();
  std::size_t refused = 0;
  for (const std::string_view line : split(text, '\n')) {
    const OrFinding<Baseline> baseline =
        readBaseline({.text = std::string(text).erase(line.data() - text.data(), line.size())});
    if (!baseline) {
      ++refused;
      continue;
    }
    EXPECT_EQ(baseline->trace.frames.size(), baseline->inputs.settings.frames);
    EXPECT_FALSE(measure::compareStatistics(baseline->statistics, baseline->statistics).differs());
  }
  EXPECT_GE(refused, 15U);
}

TEST(BaselineText, AnyTextSurvivesAsAWord) {
  for (const std::string text : {"", "%", "two words", "# end", "line\r\nbreak", "100%25", "\xE7\x81\xAB"}) {
    const SourceText source{.text = gate::baselineText("test", "name " + gate::asWord(text) + " 7\n")};
    gate::BaselineReader reader(source, "test");
    ASSERT_TRUE(reader.nextLine() && reader.take("name"));
    EXPECT_EQ(reader.text(), text);
    EXPECT_EQ(reader.integer(), 7U);
    EXPECT_FALSE(reader.nextLine() || reader.fault());
  }
}

}  // namespace
}  // namespace fx::particles
