#include "effect/json/effect_writer.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "effect/json/printer.h"
#include "effect/json/vocabulary.h"
#include "reading.h"
#include "support/files.h"

namespace fx::test {
namespace {

/// Makes effects within the model's ranges. Each field keeps its default half of the time.
class EffectMaker {
 public:
  explicit EffectMaker(std::uint32_t seed) : bits_(seed) {}

  Effect effect() {
    Effect made{static_cast<std::uint32_t>(bits_()), pick<Generator>(2), pick<Timing>(3),
                pick<ColorSpace>(2)};
    for (std::uint32_t i = below(3); i > 0; --i)
      made.emitters.push_back(emitter("\"\xC3\xA9\n" + std::to_string(i)));
    return made;
  }

 private:
  std::uint32_t below(std::uint32_t count) { return bits_() % count; }
  bool coin() { return below(2) == 0; }
  float share() { return static_cast<float>(below(1 << 24)) / (1 << 24); }

  template <typename Enum>
  Enum pick(std::uint32_t count) {
    return static_cast<Enum>(below(count));
  }

  /// Of any magnitude, denormals included.
  float positive() {
    const float mantissa = share();
    return std::ldexp(mantissa, static_cast<int>(below(260)) - 140);
  }

  float number() { return coin() ? positive() : -positive(); }
  Vec3 vector() { return {number(), number(), number()}; }

  Random random() {
    const float a = number();
    const float b = number();
    if (coin()) return Random::range(std::min(a, b), std::max(a, b));
    return Random::spread(a, coin() ? 0 : positive());
  }

  Curve curve(std::size_t components) {
    Curve made{std::vector<CurveKey>(1 + below(3)), pick<CurveMode>(2), coin()};
    float time = 0;
    for (CurveKey& key : made.keys) {
      key.time = time += coin() ? 0 : share() / 4;
      for (std::size_t i = 0; i < components; ++i) key.value[i] = number();
      key.interpolation = pick<Interpolation>(3);
      if (key.interpolation == Interpolation::Bezier) key.handles = {share(), number(), share(), number()};
    }
    return made;
  }

  template <std::size_t N>
  void vary(OverLife<N>& quantity) {
    for (Random& component : quantity.start) maybe(component, random());
    if (coin()) {
      for (Random& component : quantity.end.emplace()) maybe(component, random());
    } else if (coin()) {
      quantity.curve = curve(N);
    }
  }

  template <typename T, typename U>
  void maybe(T& field, U value) {
    if (coin()) field = std::move(value);
  }

  Emitter emitter(std::string id) {
    Emitter made{.id = std::move(id), .maxParticles = 1 + below(1000)};
    maybe(made.rate, coin() ? std::optional<double>() : below(1000) / 7.0);
    maybe(made.burst, below(1000));
    maybe(made.bursts, std::vector<Burst>{{positive(), below(9)}, {0, 0, coin() ? -1 : 5, 1 + share()}});
    maybe(made.duration, number());
    maybe(made.delay, positive());
    maybe(made.prewarm, share());
    maybe(made.life, Random{Random::Form::Spread, positive(), positive()});
    maybe(made.position, vector());
    made.motion = pick<Motion>(2);
    maybe(made.angle, coin() ? Random() : random());
    maybe(made.flip, static_cast<std::int32_t>(bits_()));
    made.shape = pick<Shape>(8);
    for (std::size_t i = 0; i < json::signatureOf(made.shape).most; ++i) maybe(made.shapeParams[i], share());
    if (made.shape == Shape::Ring) made.shapeParams[1] += made.shapeParams[0];
    maybe(made.speed, random());
    maybe(made.speedCurve, curve(1));
    maybe(made.forces, Forces{vector(),
                              random(),
                              random(),
                              vector(),
                              positive(),
                              {{}, {vector(), number(), positive()}},
                              {{}, {vector(), {1, number(), 0}, share(), share()}}});
    made.alignToLaunch = coin();
    maybe(made.angularSpeed, random());
    for (OverLife<1>* quantity : {&made.radius, &made.size, &made.rotation}) vary(*quantity);
    vary(made.color);
    made.look = {.blend = json::kNamedBlends[below(3)],
                 .premultiplyTexture = coin(),
                 .keepAspect = coin(),
                 .softParticle = coin(),
                 .drawOrder = pick<DrawOrder>(2)};
    maybe(made.look.blend, Blend{json::kNamedFactors[below(11)], static_cast<std::int32_t>(below(800)) - 10});
    maybe(made.look.texture,
          TextureName{coin() ? TextureName::Kind::File : TextureName::Kind::AtlasKey, "a\\b.png"});
    maybe(made.look.subTexture, std::array{number(), number(), number(), number()});
    return made;
  }

  std::mt19937 bits_;
};

TEST(EffectWriter, EveryEffectReadsBackExactly) {
  for (std::uint32_t seed = 0; seed < 1000; ++seed) {
    const Effect effect = EffectMaker(seed).effect();
    const Value document = json::writeEffect(effect);
    const std::string text = seed % 2 == 0 ? json::print(document) : json::printCompact(document);
    const EffectFile file = effectFrom(text);
    ASSERT_TRUE(file.effect == effect) << "seed " << seed << ": " << summary(file) << "\n" << text;
    ASSERT_TRUE(json::writeEffect(file.effect.value_or(Effect{})) == document) << "seed " << seed;
  }
}

TEST(EffectWriter, WritesTheCanonicalForm) {
  const std::string text = sourceBytes("tests/fixtures/effects/every-field.fx.json");
  const EffectFile file = effectFrom(text);
  EXPECT_EQ(summary(file), "");
  EXPECT_EQ(json::print(json::writeEffect(file.effect.value_or(Effect{}))), text);
}

TEST(EffectWriter, LeavesDefaultsOut) {
  Effect effect{.emitters = {{.id = "a", .maxParticles = 9}}};
  effect.emitters[0].forces.gravity = {-0.0F, 0.1F, 0};
  EXPECT_EQ(json::printCompact(json::writeEffect(effect)),
            R"({"version":2,"emitters":[{"id":"a","maxParticles":9,"gravity":[0,0.1,0]}]})");
}

}  // namespace
}  // namespace fx::test
