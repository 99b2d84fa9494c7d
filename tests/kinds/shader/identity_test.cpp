// The gate on programs and states alone, as on a machine that cannot draw. tests/tools/gate adds the
// pictures.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <map>
#include <numeric>

#include "gate/wording.h"
#include "kinds/shader/kind.h"
#include "kinds/shader/read/key_table.h"
#include "support/memory_project.h"

namespace fx::shader {
namespace {

using gate::Verdict;
using test::replaced;

constexpr std::string_view kTwoTechniques = R"(CCEffect %{
  techniques:
  - passes:
    - vert: vs:vert
      frag: fs:frag
      depthStencilState: { depthTest: false, depthFunc: greater }
      properties:
        tint: { value: [1, 0.5, 1, 1], editor: { type: color, tooltip: Paint } }
  - passes:
    - { vert: "vs:vert", frag: "fs:frag" }
    - { vert: "vs:vert", frag: "glow:frag" }
    - { compute: "count:run" }
}%
CCProgram vs %{
  precision highp float;
  #include <builtin/uniforms/cc-global>
  in vec3 a_position;
  vec4 vert() { return cc_matViewProj * vec4(a_position, 1.0); }
}%
CCProgram fs %{
  precision highp float;
  #include <noise>
  #pragma define-meta LAYERS range([1, 40])
  #pragma define-meta SOFT default(true)
  #pragma define SCALE(x) (x * 11.0)
  #define GAIN 12.0
  #pragma define STEP(v) \
    #if SOFT \
      v *= 13.0; \
    #endif
  uniform Paint { vec4 tint; };
  float rare() { return 14.0; }
  float unused() { return 15.0; }
  vec4 frag() {
    float k = SCALE(GAIN) + grain();
    STEP(k)
    #if LAYERS > 30
      k = 16.0;
    #elif FLASH && HURT
      #if !SOFT
        k = rare();
      #endif
    #else
      k += 17.0;
    #endif
    #if __VERSION__ < 300
      k = 18.0;
    #endif
    return tint * k;
  }
}%
CCProgram glow %{
  float SurfaceHook() { return 19.0; }
  #include <surfaces/main>
}%
CCProgram count %{
  void run() { int n = 20; }
}%
CCProgram spare %{
  void main() { int n = 21; }
}%
)";

constexpr std::string_view kNoiseChunk = R"(#include <deep>
float grain() { return 22.0 + deep(); }
float spare() { return 23.0; }
)";

class ShaderGate : public testing::Test, public test::MemoryProject {
 protected:
  ShaderGate() {
    setenv("FXGATE_EGL", "none", 1);
    write("assets/chunks/noise.chunk", kNoiseChunk);
    write("assets/chunks/deep.chunk", "float deep() {\n#if WET\n return 24.0;\n#endif\n return 0.0; }\n");
  }

  gate::Asset assetOf(std::string_view text) {
    return workspace_.load(workspace_.fileAt("assets/a.effect"), std::string(text)).at(0);
  }

  SourceText record(std::string_view text) {
    Findings notes;
    const gate::Asset asset = assetOf(text);
    const OrFindings<std::string> baseline = asset.kind->record(asset, nullptr, notes);
    if (!baseline) throw std::runtime_error(headline(baseline.error().at(0)));
    return {"a.effect.baseline", *baseline};
  }

  gate::Comparison check(const SourceText& baseline, std::string_view text) {
    const gate::Asset asset = assetOf(text);
    return asset.kind->check(baseline, asset);
  }

  /// The words of the check, which must fail, and so must a comparison of the two files.
  std::string failure(std::string_view before, std::string_view after) {
    const gate::Comparison checked = check(record(before), after);
    const gate::Asset edited = assetOf(after);
    for (const gate::Comparison& each : {checked, edited.kind->compare(assetOf(before), edited, {})}) {
      EXPECT_EQ(each.verdict, Verdict::Changed);
      EXPECT_EQ(each.cause, gate::Cause::File);
    }
    return gate::summaryOf(checked);
  }

  static std::string edited(std::string_view old, std::string_view now) {
    return replaced(std::string(kTwoTechniques), old, now);
  }

 private:
  gate::Workspace workspace_{files(), {.root = files().workingFolder()}, makeKinds({})};
};

/// The shader with `member` in a map of that section, which the second technique holds.
std::string withMember(Section section, const std::string& member) {
  const std::map<Section, std::string_view> around{
      {Section::Pass, "@"},
      {Section::Blend, "blendState: { @ }"},
      {Section::Target, "blendState: { targets: [{ blend: true }, { @ }] }"},
      {Section::Rasterizer, "rasterizerState: { @ }"},
      {Section::DepthStencil, "depthStencilState: { @ }"},
      {Section::Property, "properties: { p: { @ } }"},
      {Section::Sampler, "properties: { p: { sampler: { @ } } }"},
      {Section::Editor, "properties: { p: { editor: { @ } } }"}};
  const std::string text(kTwoTechniques);
  if (section == Section::Effect)
    return replaced(text, "  techniques:", fmt::format("  {}\n  techniques:", member));
  if (section == Section::Technique)
    return replaced(text, "  - passes:\n    - {", fmt::format("  - {}\n    passes:\n    - {{", member));
  return replaced(
      text, "{ vert: ", fmt::format("{{ {}, vert: ", replaced(std::string(around.at(section)), "@", member)));
}

TEST_F(ShaderGate, FailsAfterAnEditOfEveryKeyButTheInspectorsLabels) {
  std::size_t count = 0;
  for (const KeyRow& row : kKeyRows) {
    if (row.form == ValueForm::Map || row.form == ValueForm::Maps) continue;
    const std::vector<std::string_view> values = row.form == ValueForm::Word
                                                     ? stateWords(row.words, Dialect::Creator3)
                                                 : row.form == ValueForm::Flag ? split("true false", ' ')
                                                                               : split("0 1", ' ');
    for (const std::string_view key : split(row.keys, ' ')) {
      // These name code, which has its own test.
      if (isOneOf(key, {"vert", "frag", "compute"})) continue;
      SCOPED_TRACE(key);
      const std::string before = withMember(row.section, fmt::format("{}: {}", key, values.front()));
      const std::string after = withMember(row.section, fmt::format("{}: {}", key, values.back()));
      if (row.section == Section::Editor || key == "editor") {
        EXPECT_EQ(check(record(before), after).verdict, Verdict::Identical);
        continue;
      }
      const std::string words = failure(before, after);
      EXPECT_NE(words.find(fmt::format("{} {} -> {}", key, values.front(), values.back())), std::string::npos)
          << words;
      ++count;
    }
  }
  EXPECT_GT(count, 80U);
}

TEST_F(ShaderGate, FailsAfterAnEditInEveryKindOfPlace) {
  const std::vector<std::array<std::string_view, 3>> edits{
      {"a_position, 1.0", "a_position, 2.0", "passes[0].vert and 2 more stages: edited vert() in vs"},
      {"16.0", "6.0", "edited frag() in fs, under #if LAYERS, which starts at line 38"},
      {"> 30", "> 31", "edited frag() in fs"},
      {"k = rare()", "k -= rare()", "under #if SOFT"},
      {"17.0", "7.0", "under the #else of FLASH,HURT"},
      {"18.0", "8.0", "under #if __VERSION__"},
      {"14.0", "4.0", "edited rare() in fs"},
      {"FLASH && HURT", "FLASH || HURT", "edited frag()"},
      {"FLASH && HURT", "FLASH&&HURT", "edited frag()"},
      {"LAYERS > 30", "LAYERS>30", "edited frag()"},
      {"[1, 40]", "[1, 41]", "edited declarations in fs"},
      {"default(true)", "default(false)", "edited declarations in fs"},
      {"11.0", "1.0", "edited declarations in fs"},
      {"12.0", "2.0", "edited declarations in fs"},
      {"13.0", "3.0", "edited declarations in fs"},
      {"precision highp float;\n  #include <noise>", "precision lowp float;\n  #include <noise>",
       "declarations in fs"},
      {"19.0", "9.0", "techniques[1].passes[1].frag: edited SurfaceHook() in glow"},
      {"surfaces/main", "surfaces/other", "edited declarations in glow"},
      {"= 20", "= 2", "techniques[1].passes[2].compute: edited run() in count"},
      {"glow:frag", "glow:other", "techniques[1].passes[1].frag: edited the entry"},
      {"    - { compute: \"count:run\" }\n", "", "removed run() in count"},
      {"1, 0.5, 1", "1, 0.25, 1",
       "techniques[0].passes[0].properties.tint.value [1,0.5,1,1] -> [1,0.25,1,1]"},
      {"depthStencilState: { depthTest: false, ",
       "depthStencilState.depthTest: false\n      depthStencilState: { ",
       "depthStencilState.depthTest false -> true"},
      {"type: color", "type: vector", "editor.type 'color' -> 'vector'"},
      {"depthTest: false, ", "", "depthStencilState.depthTest false -> true"},
      {"depthTest: false", "depthTest: false, later: { key: 3 }", "depthStencilState.later.key unset -> 3"},
      {"{ compute:", "{ embeddedMacros: { WET: true }, compute:", "embeddedMacros.WET unset -> true"},
      {"{ compute:", "{ properties: { bare: {} }, compute:", "properties.bare unset -> declared"},
  };
  for (const auto& [old, now, expected] : edits) {
    SCOPED_TRACE(now);
    const std::string words = failure(kTwoTechniques, edited(old, now));
    EXPECT_NE(words.find(expected), std::string::npos) << words;
  }
}

TEST_F(ShaderGate, SeesIntoTheProjectsChunks) {
  const SourceText baseline = record(kTwoTechniques);
  edit("assets/chunks/noise.chunk", "23.0", "3.0");
  EXPECT_EQ(check(baseline, kTwoTechniques).verdict, Verdict::Identical);
  edit("assets/chunks/deep.chunk", "24.0", "4.0");
  EXPECT_EQ(gate::summaryOf(check(baseline, kTwoTechniques)),
            "changed in code: the file was edited; techniques[0].passes[0].frag and 1 more stage: edited "
            "deep() in deep, under #if WET");
}

TEST_F(ShaderGate, NamesTheLineOfAnEditBetweenTwoFiles) {
  const gate::Asset after = assetOf(edited("tint * k", "tint / k"));
  const gate::Comparison comparison = after.kind->compare(assetOf(kTwoTechniques), after, {});
  EXPECT_EQ(comparison.edited.line, 49U);
  EXPECT_TRUE(gate::summaryOf(comparison).ends_with("edited frag() in fs, at line 49"));
}

TEST_F(ShaderGate, PassesWhatLeavesEveryProgramAndStateAlone) {
  const SourceText baseline = record(kTwoTechniques);
  const std::vector<std::array<std::string_view, 2>> edits{
      {"k = 16.0;", "k /* bright */ =\n\t16.0 ; // really"},
      {"16.0", "1.6e1"},
      {"#if !SOFT", "#  if  ! SOFT // why not"},
      {"(x * 11.0)", "\\\n (x*11.)"},
      {"15.0", "5.0"},
      {"= 21", "= 1"},
      {"<noise>", "\"noise.chunk\"\n#include <noise>"},
      {"{ depthTest: false, depthFunc: greater }",
       "\n        depthFunc: GREATER # far\n        depthTest: False"},
      {"depthFunc: greater", "depthFunc: 4, depthWrite: true"},
      {"1, 0.5, 1", "1.0, .50, 0x1"},
      {"tooltip: Paint", "tooltip: Tint, slide: true"},
      {"  techniques:\n  - passes:\n    - vert: vs:vert\n",
       "  shared: &s { vert: 'vs:vert' }\n  techniques:\n  - passes:\n    - <<: *s\n      rasterizerState: "
       "{}\n"},
  };
  for (const auto& [old, now] : edits) EXPECT_EQ(record(edited(old, now)).text, baseline.text) << now;
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : kTwoTechniques) windows += c == '\n' ? "\r\n" : std::string(1, c);
  EXPECT_EQ(record(windows).text, baseline.text);

  const gate::Comparison renamed =
      check(baseline, replaced(edited("count:run", "sum:run"), "count %{", "sum %{"));
  EXPECT_EQ(renamed.verdict, Verdict::Identical);
  EXPECT_TRUE(renamed.stale);
}

TEST_F(ShaderGate, KeepsAFunctionThatAnIfMayHaveCutWrongly) {
  const auto inOtherPass = [&](std::string_view number) {
    return replaced(
        edited("void run() { int n = 20; }",
               "void idle() {\n#if A\n{\n#else\n{\n#endif\n}}\nvoid run() { int n = @; }\n#if B\n}\n#endif"),
        "@", number);
  };
  failure(inOtherPass("1"), inOtherPass("2"));
}

TEST_F(ShaderGate, WritesANumberThatManyPassesShareOnce) {
  std::string passes = "    - &p { vert: 'vs:vert', frag: 'fs:frag', priority: 77 }\n";
  for (int i = 0; i < 30; ++i) passes += "    - *p\n";
  const std::string text = edited("    - { compute", passes + "    - { compute");
  const std::string before = record(text).text;
  const std::vector<std::string_view> was = split(before, '\n');
  for (const auto& [old, lines] : {std::pair("77", 1), std::pair("16.0", 2)}) {
    const std::string after = record(replaced(text, old, "78.5")).text;
    const std::vector<std::string_view> is = split(after, '\n');
    ASSERT_EQ(is.size(), was.size());
    EXPECT_EQ(std::inner_product(is.begin(), is.end(), was.begin(), 0, std::plus(), std::not_equal_to()),
              lines);
  }
}

TEST_F(ShaderGate, RefusesABaselineWithoutItsDigest) {
  const gate::Comparison comparison =
      check({"a", replaced(record(kTwoTechniques).text, "programs ", "# ")}, kTwoTechniques);
  EXPECT_EQ(comparison.findings.at(0).rule->name, "baseline-damaged");
}

}  // namespace
}  // namespace fx::shader
