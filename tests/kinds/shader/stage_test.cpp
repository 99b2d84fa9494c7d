// A shader in the editor, as far as it shows without drawing. tests/external/pages adds the pictures.
#include <gtest/gtest.h>

#include "effect/json/printer.h"
#include "gate/live.h"
#include "kinds/shader/kind.h"
#include "support/inputs.h"
#include "support/json.h"
#include "support/memory_project.h"

namespace fx::shader {
namespace {

constexpr std::string_view kFlash = R"(// fxgate: --decay power=0.5 --set mask=dot.png
CCEffect %{
  techniques:
  - passes:
    - vert: vs:vert
      frag: fs:frag
      properties:
        tint: { value: [1, 0.5, 0, 1], editor: { type: color } }
        power: { value: 8, target: params.y, editor: { displayName: Power, range: [2, 9, 0.1] } }
        shift: { value: [-30, 4], target: params.zw }
        mask: { value: white }
}%
CCProgram vs %{
  precision highp float;
  #include <builtin/uniforms/cc-global>
  in vec3 a_position;
  vec4 vert() { return cc_matViewProj * vec4(a_position, 1.0); }
}%
CCProgram fs %{
  precision highp float;
  #include <./gain>
  #pragma define-meta LAYERS range([1, 3])
  uniform Paint { vec4 tint; vec4 params; };
  uniform sampler2D mask;
  vec4 frag() {
    #if BROKEN
      missing();
    #endif
    #if LAYERS > 2
      return vec4(0.125);
    #endif
    return gain() * tint * params * texture(mask, vec2(0.5));
  }
}%
)";

class ShaderInEditor : public testing::Test, public test::MemoryProject {
 protected:
  using Trials = std::vector<Assignment>;

  ShaderInEditor() {
    write("dot.png", test::dotPng());
    write("gain.chunk", "float gain() { return 2.0; }\n");
    write("a.effect", kFlash);
    asset = workspace_.load(workspace_.fileAt("a.effect")).at(0);
  }

  std::unique_ptr<gate::Stage> stageWith(const Trials& trials) const {
    std::unique_ptr<gate::Stage> stage = *asset.kind->stage(asset, {.trials = trials});
    stage->restart();
    return stage;
  }

  static std::string uniformAfter(gate::Stage& stage, std::uint32_t frames, std::string_view name) {
    for (std::uint32_t frame = 0; frame < frames; ++frame) stage.advance();
    return json::printCompact(*stage.shot({}, {}).uniforms.children.at(0).find(name));
  }

  gate::Asset asset;

 private:
  gate::Workspace workspace_{files(), test::settingsIn(files()), makeKinds({})};
};

TEST_F(ShaderInEditor, PanelShowsTrialsOverTheFilesValues) {
  const Trials trials{
      {"power", "3"}, {"shift", "[1]"}, {"switch:BROKEN", "true"}, {"switch:LAYERS", "\"7\""}};
  test::Lines lines;
  for (const gate::Control& control : asset.kind->panel(asset, {.trials = trials}).controls) {
    EXPECT_TRUE(control.isTrial);
    lines.push_back(control.name + ' ' + std::string(gate::kControlTypeNames.of(control.type)) + ' ' +
                    json::printCompact(control.value) + ' ' + json::printCompact(control.fallback));
    if (control.name == "power") {
      EXPECT_EQ(control.label, "Power");
      EXPECT_EQ(control.slider, (std::array{2.0, 9.0}));
    } else if (control.name == "shift") {
      EXPECT_EQ(control.slider, (std::array{-100.0, 100.0}));
    }
  }
  EXPECT_EQ(lines, (test::Lines{R"(switch:LAYERS choice "1" "1")", "switch:BROKEN flag true false",
                                "tint color [1,0.5,0,1] [1,0.5,0,1]", "power number 3 8",
                                "shift vector [-30,4] [-30,4]", "decay:power number 0.5 0.5",
                                "decay:shift number 0 0", "sprite:grid integer 1 1"}));
}

TEST_F(ShaderInEditor, PokeStartsTheDecaysAgainButNotTheClock) {
  // Half of the 0.5 s is left in frame 16, and so a quarter of the value.
  const auto stage = stageWith({{"decay:shift", "0.5"}, {"decay:power", "1"}, {"power", "3"}});
  EXPECT_EQ(stage->facts.poke, "Hit");
  EXPECT_EQ(uniformAfter(*stage, 16, "params"), "[0,3,-7.5,1]");
  stage->act({17, gate::Gesture::Kind::Poke});
  EXPECT_EQ(uniformAfter(*stage, 1, "params"), "[0,3,-30,4]");
  EXPECT_TRUE(uniformAfter(*stage, 13, "cc_time").starts_with("[0.5,"));
  EXPECT_EQ(uniformAfter(*stageWith({}), 3, "params"), "[0,2,-30,4]");
  EXPECT_EQ(stageWith({{"decay:power", "1"}})->facts.poke, "");
}

TEST_F(ShaderInEditor, SwitchesAndGridChangeTheProgram) {
  const auto hasBranch = [](const gate::Stage& stage) {
    return test::textAt(stage.facts.program, "passes/0/fragment").find("0.125") != std::string::npos;
  };
  const auto tried = stageWith({{"switch:LAYERS", "\"3\""}, {"sprite:grid", "3"}, {"gone", "1"}});
  EXPECT_TRUE(hasBranch(*tried));
  EXPECT_FALSE(hasBranch(*stageWith({})));
  EXPECT_EQ(test::textAt(tried->facts.program, "vertices"), "54");
  const auto broken = asset.kind->stage(asset, {.trials = {{"switch:BROKEN", "true"}}});
  ASSERT_FALSE(broken);
  EXPECT_EQ(broken.error().at(0).rule->name, "shader-compile");
}

TEST_F(ShaderInEditor, NamesItsChunksAndPictures) {
  const gate::StageFacts facts = stageWith({})->facts;
  ASSERT_EQ(facts.reads.size(), 2U);
  EXPECT_TRUE(facts.reads[0].ends_with("/gain.chunk"));
  EXPECT_TRUE(facts.reads[1].ends_with("/dot.png"));
  ASSERT_EQ(facts.materials.size(), 1U);
  EXPECT_EQ(render::pixelsOf(facts.materials[0]).width, 16U);
}

}  // namespace
}  // namespace fx::shader
