#include <fmt/core.h>

#include "tools/in_memory/commands.h"

namespace fx::test {
namespace {

/// By docs/internals/determinism.md, the first draws of xorshift32 lie near 0.71 for the seed 42 and near
/// 0.09 for 43, so these lives are all near 1.2 s or all near 0.6 s.
class ShippedSeed : public CommandTest {
 protected:
  void effect(const char* path, int seed, std::string_view rng,
              std::string_view emission = R"("maxParticles": 100, "burst": 100)") {
    write(path, fmt::format(R"({{"version": 2, "seed": {}, "rng": "{}", "emitters": [{{"id": "a", {},
      "life": [0.5, 1.5], "speed": [20, 40], "shape": "circle", "shapeParams": [1], "size": 4}}]}})",
                            seed, rng, emission));
  }

  std::string verdict(const std::string& operands) {
    return textAt(json("diff-frames " + operands, 1), "results/0/verdict");
  }
};

TEST_F(ShippedSeed, OfAWeakGeneratorChangesTheLookHoweverItIsChosen) {
  effect("a/fx.json", 42, "xorshift32");
  effect("b/fx.json", 43, "xorshift32");
  EXPECT_EQ(verdict("a/fx.json --to-seed 43"), "changed");
  EXPECT_EQ(verdict("a/fx.json --to-rng counter"), "changed");
  EXPECT_EQ(verdict("a/fx.json b/fx.json"), "changed");
  EXPECT_NE(output("diff-frames a/fx.json b/fx.json --allow reshuffled --verbose", 1)
                .find("between these two seeds"),
            std::string::npos);

  output("replay-hash --update a b --baselines kept");
  EXPECT_EQ(verdict("kept/a/fx.json.baseline b/fx.json"), "changed");
  EXPECT_EQ(verdict("b/fx.json kept/a/fx.json.baseline"), "changed");
  EXPECT_EQ(verdict("kept/a/fx.json.baseline kept/b/fx.json.baseline"), "changed");
  output("replay-hash --check a --baselines kept --seed 43 --allow reshuffled", 1);
}

TEST_F(ShippedSeed, ShowsInFewParticlesAndInAPoolThatIsAlwaysFull) {
  for (const char* emission : {R"("maxParticles": 8, "burst": 8)", R"("maxParticles": 60, "rate": 40)",
                               R"("maxParticles": 16, "rate": 600)"}) {
    effect("fx.json", 42, "xorshift32", emission);
    EXPECT_EQ(verdict("fx.json --to-seed 43"), "changed") << emission;
  }
}

TEST_F(ShippedSeed, OfASoundGeneratorIsChance) {
  for (const char* emission : {R"("maxParticles": 1, "burst": 1)", R"("maxParticles": 100, "burst": 100)"}) {
    effect("fx.json", 42, "counter", emission);
    for (const char* seed : {"43", "7000"})
      EXPECT_EQ(verdict(std::string("fx.json --to-seed ") + seed), "reshuffled") << emission << seed;
  }
}

TEST_F(ShippedSeed, OfAWeakGeneratorIsChanceWhereLivesAreFixed) {
  effect("fx.json", 42, "xorshift32");
  edit("fx.json", "[0.5, 1.5]", "1");
  EXPECT_EQ(verdict("fx.json --to-seed 43"), "reshuffled");
}

TEST_F(ShippedSeed, IsWhatAMigrationToTheSoundGeneratorReports) {
  effect("fx.json", 43, "xorshift32");
  EXPECT_NE(output("migrate fx.json --rng counter --out new --show note").find("obvious"), std::string::npos);
}

}  // namespace
}  // namespace fx::test
