#include <gtest/gtest.h>

#include "kinds/particles/kind.h"
#include "support/inputs.h"
#include "support/memory_project.h"

namespace fx::particles {
namespace {

/// One rule of docs/reference/rules.md: an emitter that breaks it, and the nearest that has no finding at
/// all.
struct RuleCase {
  const char* rule;
  /// How the finding's key goes on after "/emitters".
  const char* key;
  /// The emitter's members, with "$" where the two differ.
  const char* members;
  const char* failing;
  const char* passing;
  const char* toml = "";
  /// Members of the effect.
  const char* top = "";
};

// Where a case does not say otherwise: 30 particles a second, of size 8, that live for 1 s in a pool of 100.
constexpr std::pair<const char*, const char*> kUsual[] = {{"\"maxParticles\"", "100"},
                                                          {"\"rate\"", "30"},
                                                          {"\"life\"", "1"},
                                                          {"\"speed\"", "60"},
                                                          {"\"size\"", "8"}};

constexpr RuleCase kRuleCases[] = {
    {"blend-invalid", "/0/blend", R"("blend": [770, $])", "4", "771"},
    {"flip-invalid", "/0/flip", R"("flip": $)", "0", "-1"},
    {"duration-odd", "/0/duration", R"("burst": 5, "duration": $)", "-2", "-1"},
    {"color-scale", "/0/color", R"("color": [$, 0, 0, 1])", "255", "1"},
    // Over 9 s at 60 fps, a fade takes 255 / 540 of a step a frame, which rounds to none.
    {"color-stall", "/0/color",
     R"("rate": 10, "life": $, "color": {"start": [1, 1, 1, 1], "end": [1, 1, 1, 0]})", "9", "1", "",
     R"("timing": "creator-3",)"},
    // The largest float is 3.4e38.
    {"value-non-finite", "/0", R"("rate": 5, "life": 10, "gravity": [0, $, 0])", "3e38", "-10"},
    {"value-huge", "/0/speed", R"("speed": $)", "1e7", "5e5"},
    {"never-visible", "/0/size", R"("size": $)", "0", "1"},
    {"never-visible", "/0/color", R"("blend": "alpha", "color": [1, 1, 1, $])", "0", "0.1"},
    {"never-visible", "/0/color", R"("blend": "additive", "color": [$, 0, 0, 1])", "0", "0.5"},
    {"frame-rate-dependent", "/0/duration", R"("rate": 600, "duration": $)", "0.01", "0.1", "",
     R"("timing": "cocos2d-x",)"},
    {"pool-too-small", "/0/maxParticles", R"("rate": $)", "200", "90"},
    {"pool-too-large", "/0/maxParticles", R"("maxParticles": $)", "5000", "200"},
    // A blend that ignores alpha shows the white of the dot's clear corners.
    {"blend-solid-box", "/0/blend", R"("texture": {"file": "dot.png"}, "blend": [$, 1])", "1", "770"},
    {"wash-out", "/0",
     R"("maxParticles": 1000, "rate": 900, "speed": 50, "angle": [0, 360], "size": 32,
      "color": [1, 0.6, 0.3, 1], "texture": {"file": "dot.png"}, "blend": $)",
     R"("additive")", R"("alpha")"},
    {"budget-particles", "", R"("rate": 0, "burst": $)", "51", "50", "[[budget]]\nparticles = 50"},
    // 1280 x 720 is four times 480 squared.
    {"budget-area", "", R"("rate": 0, "burst": 4, "size": $)", "481", "479", "[[budget]]\nscreens = 1"},
    {"budget-draw-calls", "",
     R"("blend": "alpha"}, {"id": "b", "maxParticles": 9, "burst": 9, "life": 1, "size": 8,
      "blend": $)",
     R"("additive")", R"("alpha")", "[[budget]]\ndraw-calls = 1"},
    // 16 x 16 pixels of four bytes.
    {"budget-texture-bytes", "", R"("blend": "alpha"$)", R"(, "texture": {"file": "dot.png"})", "",
     "[[budget]]\ntexture-bytes = 1023"},
};

Findings lint(const RuleCase& rule, const char* value) {
  test::MemoryProject project;
  project.write("dot.png", test::dotPng());
  project.write("fxgate.toml", rule.toml);
  const std::string members = test::replaced(rule.members, "$", value);
  std::string text = std::string(R"({"version": 2, )") + rule.top + R"("emitters": [{"id": "a", )";
  for (const auto& [key, usual] : kUsual) {
    if (members.find(key) >= members.find("}, {")) text += std::string(key) + ": " + usual + ", ";
  }
  const gate::Workspace workspace(project.files(), test::settingsIn(project.files()), {makeKind()});
  const gate::Asset asset = workspace.load(workspace.fileAt("a.fx.json"), text + members + "}]}").at(0);
  return asset.kind->lint(asset)->findings;
}

TEST(Lint, EachRuleTellsAFaultFromItsSoundNeighbour) {
  for (const RuleCase& rule : kRuleCases) {
    SCOPED_TRACE(std::string(rule.rule) + ": " + rule.members);
    test::Lines broken;
    for (const Finding& finding : lint(rule, rule.failing)) {
      broken.emplace_back(finding.rule->name);
      EXPECT_TRUE(finding.key.starts_with(std::string("/emitters") + rule.key)) << finding.key;
    }
    EXPECT_EQ(broken, test::Lines{rule.rule});
    for (const Finding& finding : lint(rule, rule.passing)) ADD_FAILURE() << headline(finding);
  }
}

}  // namespace
}  // namespace fx::particles
