#include <fmt/core.h>

#include <map>
#include <regex>

#include "base/number.h"
#include "sim/streams.h"
#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

using Keys = std::map<std::string, double>;

/// Follows the number in the help of a finding, as an artist would.
class Advice : public CommandTest {
 protected:
  void designerFile(const Keys& keys) {
    std::string text =
        R"({"emitterType": 0, "startParticleSize": 4, "startColorRed": 1, "blendFuncSource": 770,
      "blendFuncDestination": 771)";
    for (const auto& [key, value] : keys) text += fmt::format(", \"{}\": {}", key, value);
    write("a.json", text + "}");
  }

  /// Empty if the rule does not fire.
  std::string helpOf(const std::string& rule, const std::string& options = "") {
    const Value report = parseJson(run("validate a.json --format json" + options).out);
    for (const Value& finding : report.find("findings")->children) {
      if (textAt(finding, "rule") == rule) return textAt(finding, "help");
    }
    return "";
  }

  static double numberIn(const std::string& help) {
    std::smatch match;
    EXPECT_TRUE(std::regex_search(help, match, std::regex("[0-9.]+"))) << help;
    return parseDouble(match.str()).value_or(0);
  }

  double peak(const std::string& options = "") {
    return numberIn(textAt(json("stats a.json" + options), "results/0/peak_count"));
  }

  double pick(std::initializer_list<double> values) {
    return values.begin()[sim::mix(++state_) % values.size()];
  }

 private:
  std::uint32_t state_ = 0;
};

TEST_F(Advice, OnAnIgnoredRateNamesOnlyAPoolThatGivesIt) {
  Keys keys{{"maxParticles", 100}, {"particleLifespan", 2}, {"emissionRate", 20}};
  designerFile(keys);
  keys["maxParticles"] = numberIn(helpOf("key-ignored"));
  EXPECT_EQ(keys["maxParticles"], 40);
  designerFile(keys);
  EXPECT_EQ(helpOf("key-ignored"), "");
  for (const double rate : {0.1, 0.7, 9e6}) {
    keys["emissionRate"] = rate;
    designerFile(keys);
    EXPECT_EQ(helpOf("key-ignored"), "remove the key, or set the rate from code") << rate;
  }
}

TEST_F(Advice, OnTheCountKeepsTheBudgetAndUsesIt) {
  write("fxgate.toml", "[[budget]]\nparticles = 100");
  int followed = 0;
  for (int trial = 0; trial < 24; ++trial) {
    const std::string options = trial % 3 == 0 ? " --target creator-3" : trial % 3 == 1 ? " --fps 30" : "";
    Keys keys{{"maxParticles", pick({150, 900, 3000})}, {"duration", pick({-1, 0.05, 0.15, 0.6})},
              {"particleLifespan", pick({0.3, 1, 2})},  {"particleLifespanVariance", pick({0, 0.2, 2})},
              {"emissionRate", pick({0, 900})},         {"startColorAlpha", 1}};
    designerFile(keys);
    const std::string help = helpOf("budget-particles", options);
    if (help.empty()) continue;
    keys["maxParticles"] = numberIn(help);
    designerFile(keys);
    EXPECT_EQ(helpOf("budget-particles", options), "") << read("a.json");
    EXPECT_GE(peak(options), 95) << read("a.json");
    ++followed;
  }
  EXPECT_GE(followed, 12);
}

TEST_F(Advice, OnAPoolFitsItsPeakAlsoWhereThatComesLate) {
  const struct {
    const char* members;
    double peak;
  } cases[] = {
      {R"("rate": 200, "life": 1)", 200},
      {R"("rate": 10, "life": 50)", 500},
      // The bursts never overlap.
      {R"("life": 1, "bursts": [{"time": 1, "count": 300}, {"time": 40, "count": 200}, {"time": 50, "count": 300}])",
       300},
      {R"("rate": 30000, "life": 1)", 30'000},
  };
  for (const auto& [members, expected] : cases) {
    for (const auto& [rule, pool] : {std::pair("pool-too-small", 20), std::pair("pool-too-large", 200'000)}) {
      const auto effect = [&, own = members](double capacity) {
        write("a.json",
              fmt::format(R"({{"version": 2, "emitters": [{{"id": "a", "maxParticles": {}, {}}}]}})",
                          capacity, own));
      };
      effect(pool);
      const double advised = numberIn(helpOf(rule));
      EXPECT_NEAR(advised / expected, 1.3, 0.04) << members;
      effect(advised);
      EXPECT_EQ(helpOf("pool-too-small") + helpOf("pool-too-large"), "") << members;
    }
  }
}

TEST_F(Advice, OnBrevityHoldsAtEveryFrameRate) {
  int followed = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const std::string options = fmt::format(" --fps {}", pick({50, 60, 90, 130}));
    Keys keys{{"maxParticles", pick({20, 600})},
              {"duration", pick({-1, 0.002, 0.01, 0.03})},
              {"particleLifespan", pick({0.02, 0.03, 1})},
              {"startColorAlpha", 1}};
    designerFile(keys);
    const std::string help = helpOf("frame-rate-dependent", options);
    if (help.empty()) continue;
    if (!help.starts_with("emit")) keys["particleLifespan"] = numberIn(help);
    if (!help.starts_with("let")) keys["duration"] = numberIn(help);
    designerFile(keys);
    EXPECT_EQ(helpOf("frame-rate-dependent", options), "") << read("a.json") << options;
    ++followed;
  }
  EXPECT_GE(followed, 8);
}

TEST_F(Advice, OnAStalledColourMovesEveryChannel) {
  for (int trial = 0; trial < 12; ++trial) {
    const std::string options = fmt::format(" --target creator-3 --fps {}", pick({30, 60, 120}));
    const double fade = pick({0.15, 0.37, 0.5});
    Keys keys{{"maxParticles", 30},   {"duration", -1},        {"particleLifespan", 20},
              {"startColorAlpha", 1}, {"finishColorAlpha", 0}, {"finishColorRed", 1 - fade}};
    designerFile(keys);
    keys["particleLifespan"] = numberIn(helpOf("color-stall", options));
    designerFile(keys);
    EXPECT_EQ(helpOf("color-stall", options), "") << read("a.json") << options;
    keys["particleLifespan"] *= 1.1;
    designerFile(keys);
    EXPECT_NE(helpOf("color-stall", options), "") << read("a.json") << options;
  }
}

TEST_F(Advice, OnAColourScaleNamesNoValueThatIsStillTooLarge) {
  designerFile({{"maxParticles", 5}, {"particleLifespan", 1}, {"startColorAlpha", 1000}});
  EXPECT_EQ(helpOf("color-scale"), "write values from 0 to 1");
}

}  // namespace
}  // namespace fx::test
