#include <gtest/gtest.h>

#include "effect/json/effect_writer.h"
#include "effect/json/extras.h"
#include "effect/json/printer.h"
#include "reading.h"
#include "support/files.h"

namespace fx::test {
namespace {

std::string version1With(const std::string& old, const std::string& replacement) {
  std::string text = sourceBytes("tests/fixtures/cases/v1.fx.json");
  return text.replace(text.find(old), old.size(), replacement);
}

std::string fixed(const EffectFile& file) {
  const Fix fix = file.findings.at(0).fix.value_or(Fix{});
  return std::string(file.source().text).replace(fix.span.offset, fix.span.length, fix.replacement);
}

Effect effectOf(const std::string& text) {
  const EffectFile file = effectFrom(text);
  EXPECT_TRUE(file.effect) << summary(file);
  return file.effect.value_or(Effect{});
}

TEST(EffectReader, ReadsVersion1) {
  Emitter sparks{.id = "sparks", .maxParticles = 200, .rate = 60, .burst = 20, .duration = 1.5F};
  sparks.life = Random::range(0.4F, 1.2F);
  sparks.shape = Shape::Cone;
  sparks.shapeParams = {25, 0, 0};
  sparks.speed = Random::range(80, 160);
  sparks.forces.gravity = {0, -200, 0};
  sparks.size.curve = Curve{{{0, {12}}, {0.7F, {8}, Interpolation::Step}, {1, {0}}}};
  sparks.color.curve = Curve{{{0, {0.8F, 0.7F, 0.3F, 1}}, {1, {0.8F, 0.1F, 0, 0}}}};
  sparks.look = {.blend = kAdditiveBlend, .texture = {TextureName::Kind::AtlasKey, "dot"}};

  const EffectFile file = effectFrom(sourceBytes("tests/fixtures/cases/v1.fx.json"));
  EXPECT_EQ(summary(file), "");
  EXPECT_EQ(file.format, Format::Json1);
  EXPECT_EQ(file.effect, (Effect{.seed = 42, .generator = Generator::Xorshift32, .emitters = {sparks}}));
}

TEST(EffectReader, Version1HasItsOwnMeanings) {
  EXPECT_TRUE(effectOf(version1With("additive", "premultiplied")).emitters.at(0).look.premultiplyTexture);
  const EffectFile bezier = effectFrom(version1With("step", "bezier"));
  EXPECT_EQ(summary(bezier), "bezier-straight /emitters/0/size/keys/1/interp");
  EXPECT_EQ(fixed(bezier), version1With("step", "linear"));
  EXPECT_EQ(bezier.effect, effectOf(fixed(bezier)));
  EXPECT_EQ(summary(effectFrom(version1With("\"rate\"", "\"subTexture\": null, \"rate\""))),
            "type-loose /emitters/0/subTexture");
  EXPECT_EQ(summary(effectFrom(version1With("cone", "circle"))), "type-invalid /emitters/0/shape");
  EXPECT_EQ(effectOf(version1With("\"rate\"", "\"delay\": 3, \"rate\"")).emitters.at(0).delay, 0);
}

TEST(EffectReader, ReadsEachVersion2FieldIntoItsPlace) {
  const Effect effect = effectOf(sourceBytes("tests/fixtures/effects/every-field.fx.json"));
  const Emitter& first = effect.emitters.at(0);
  EXPECT_EQ(first.bursts, (std::vector<Burst>{{0.5F, 7, -1, 0.25F}}));
  EXPECT_EQ((std::array{first.duration, first.delay, first.prewarm}), (std::array{2.0F, 0.1F, 0.2F}));
  EXPECT_EQ(first.forces, (Forces{{0, -200, 0},
                                  Random::constant(5),
                                  Random::range(-6, 6),
                                  {7, 0, 0},
                                  0.5F,
                                  {{{0, 50, 0}, -40, 90}},
                                  {{{0, -10, 0}, {1, 1, 0}, 0.4F, 0.1F}}}));
  EXPECT_EQ(first.size.start[0], Random::range(0.5F, 1));
  EXPECT_EQ(first.color.start[1], Random::spread(0.5F, 0.1F));
  EXPECT_EQ(first.look, (Look{{775, 1},
                              true,
                              {TextureName::Kind::File, "dot.png"},
                              {0, 0, 0.5F, 0.25F},
                              true,
                              true,
                              DrawOrder::Birth}));
  EXPECT_FALSE(effect.emitters.at(1).rate);
  EXPECT_EQ(effect.emitters.at(1).angularSpeed, Random::constant(-90));
}

TEST(EffectReader, ReportsTheFaultOfEachCase) {
  for (const auto& [name, expected] : std::vector<std::pair<std::string, std::string>>{
           {"v1-duplicate-id", "id-duplicate /emitters/1/id"},
           {"v1-no-capacity", "out-of-range /emitters/0/maxParticles"},
           {"v1-life-reversed", "range-reversed /emitters/0/life"},
           {"v1-empty-curve", "curve-empty /emitters/0/size/keys"},
           {"v1-key-past-end", "out-of-range /emitters/0/size/keys/2/t"},
           {"future", "version-unsupported /version"}}) {
    const EffectFile file = effectFrom(sourceBytes("tests/fixtures/cases/" + name + ".fx.json"));
    EXPECT_EQ(summary(file), expected);
    EXPECT_FALSE(file.effect) << name;
  }
}

TEST(EffectReader, RefusesWhatLeavesTheSimulationUndefined) {
  for (const auto& [members, expected] : std::vector<std::pair<std::string, std::string>>{
           {R"("rate": "1,5")", "number-invalid /emitters/0/rate"},
           {R"("delay": null)", "type-invalid /emitters/0/delay"},
           {R"("rate": 2e9)", "limit-exceeded /emitters/0/rate"},
           {R"("rate": "auto", "life": -1)", "out-of-range /emitters/0/life"},
           {R"("speed": 1e39)", "out-of-range /emitters/0/speed"},
           {R"("prewarm": 61)", "limit-exceeded /emitters/0/prewarm"},
           {R"("burst": 1.5)", "type-invalid /emitters/0/burst"},
           {R"("bursts": [{"count": 1, "cycles": 2}])", "key-missing /emitters/0/bursts/0/interval"},
           {R"("bursts": [{"count": 0, "cycles": -1, "interval": 1e-30}])",
            "limit-exceeded /emitters/0/bursts/0/interval"},
           {R"("shape": "box", "shapeParams": [1, 2])", "shape-params /emitters/0/shapeParams"},
           {R"("shape": "sphere")", "shape-params /emitters/0/shape"},
           {R"("shape": "ring", "shapeParams": [2, 1])", "range-reversed /emitters/0/shapeParams"},
           {R"("color": [1, [1, 0], 1, 1])", "range-reversed /emitters/0/color/1"},
           {R"("size": {"keys": [{"t": 0, "v": 1, "interp": "bezier"}]})",
            "key-missing /emitters/0/size/keys/0/handles"},
           {R"("size": {"keys": [)" + repeated(R"({"t": 0, "v": 1})", 1025) + "]}",
            "limit-exceeded /emitters/0/size/keys"},
           {R"("planes": [)" + repeated("{}", 17) + "]", "limit-exceeded /emitters/0/planes"},
           {R"("rate": 1}, {"id": "b", "maxParticles": 1e12)", "limit-exceeded /emitters/1/maxParticles"},
           {R"("rate": 1}, {"id": "b", "maxParticles": 4194300)", "limit-exceeded /emitters"},
           {R"("rate": 1)" + repeated("}, {", 256, ""), "limit-exceeded /emitters"}}) {
    const EffectFile file = effectFrom(withEmitter(members));
    EXPECT_EQ(summary(file), expected);
    EXPECT_FALSE(file.effect) << expected;
  }
  EXPECT_EQ(summary(effectFrom("[]")), "type-invalid ");
  EXPECT_EQ(summary(effectFrom("{}")), "key-missing /version");
}

TEST(EffectReader, KeepsTheEffectWhenItCanStillPlay) {
  for (const auto& [members, expected] : std::vector<std::pair<std::string, std::string>>{
           {R"("duration": -3, "flip": 0, "blend": [2, 771], "color": [255, 0, 0, 1])", ""},
           {R"("life": {"base": 0, "spread": 1}, "subTexture": [0.6667, 0, 0.3334, 1])", ""},
           {R"("life": [-1, 1])", "out-of-range /emitters/0/life"},
           {R"("subTexture": [0.5, 0, 0.6, 1])", "out-of-range /emitters/0/subTexture"},
           {R"("shapeParams": [1])", "shape-params /emitters/0/shapeParams"},
           {R"("radius": 4)", "key-unused /emitters/0/radius"},
           {R"("a/b": 4)", "key-unknown /emitters/0/a~1b"}}) {
    const EffectFile file = effectFrom(withEmitter(members));
    EXPECT_EQ(summary(file), expected);
    EXPECT_TRUE(file.effect) << members;
  }
  effectOf(R"({"version": 2, "timing": "cocos2d-x", "emitters": [{"id": "a", "maxParticles": 0}]})");
}

TEST(EffectReader, FixesMendTheFileAndSayWhetherItPlaysTheSame) {
  for (const auto& [broken, mended] : std::vector<std::pair<std::string, std::string>>{
           {R"("life": [2.0,  1])", R"("life": [1,  2.0])"},
           {R"("rate": " 1.50")", R"("rate": 1.5)"},
           {R"("keepAspect": "TRUE")", R"("keepAspect": true)"},
           {R"("rate": 1, "rate": 2)", R"("rate": 2)"},
           {R"("Rate": 1)", R"("rate": 1)"},
           {R"("blend": "aditive")", R"("blend": "additive")"},
           {R"("size": {"keys": [{"t": 1, "v": 1}, {"t": 0, "v": 2}]})",
            R"("size": {"keys": [{"t": 0, "v": 2}, {"t": 1, "v": 1}]})"}}) {
    const EffectFile before = effectFrom(withEmitter(broken));
    EXPECT_EQ(fixed(before), withEmitter(mended));
    const EffectFile after = effectFrom(fixed(before));
    EXPECT_EQ(summary(after), "");
    EXPECT_EQ(before.findings.at(0).fix.value_or(Fix{}).keepsLook, before.effect == after.effect) << broken;
  }
}

TEST(EffectReader, UnknownKeysSurviveAndEditorStateCanBeTaken) {
  const std::string text =
      withEmitter(R"("extras": {"tag": 1, "comment": "stays"}, "tag": 2, "previewCamera": [0, 5],
                                          "size": {"start": 1, "end": 2, "unit": "px"})");
  EXPECT_EQ(summary(effectFrom(text)),
            "key-unknown /emitters/0/size/unit, key-unknown /emitters/0/tag, editor-state "
            "/emitters/0/previewCamera");
  Effect effect = effectOf(text);
  EXPECT_EQ(effectOf(json::print(json::writeEffect(effect))), effect);
  EXPECT_EQ(json::printCompact(json::takeEditorState(effect)),
            R"({"emitters":{"a":{"previewCamera":[0,5]}}})");
  EXPECT_EQ(json::printCompact(effect.emitters.at(0).extras),
            R"({"tag":1,"comment":"stays","/size/unit":"px","/tag":2})");
  EXPECT_EQ(json::takeEditorState(effect), Value());
}

}  // namespace
}  // namespace fx::test
