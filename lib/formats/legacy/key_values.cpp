#include "formats/legacy/key_values.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"

namespace fx::legacy {
namespace {

/// The values as one engine takes them.
class EngineView {
 public:
  EngineView(const KeyValues& values, Target target)
      : values_(values), target_(target), engine_(traitsOf(target)) {}

  float number(Key key) const {
    if (key == Key::EndRadiusVariance && !engine_.readsEndRadiusVariance) return 0;
    double value = values_.number(key);
    if (engine_.creatorRules && isColor(key)) value = colorLevelOf(value, target_) / 255;
    // These three are read as integers from a file that has a configName.
    const bool whole = key == Key::StartRadius || key == Key::EndRadius || key == Key::AngularSpeed;
    if (whole && engine_.readsFlipAndConfigName && !values_.configName.empty()) value = std::trunc(value);
    const auto rounded = static_cast<float>(value);
    return rounded == 0 ? 0 : rounded;
  }

  Random random(Key base) const { return Random::spread(number(base), std::abs(number(base + 1))); }

  /// From the 2N keys at `first` and the 2N after them.
  template <std::size_t N>
  OverLife<N> overLife(Key first) const {
    OverLife<N> result;
    std::array<Random, N> end;
    bool changes = false;
    for (std::size_t i = 0; i < N; ++i) {
      result.start[i] = random(first + 2 * i);
      end[i] = random(first + 2 * (N + i));
      changes = changes || !end[i].isConstant() || end[i] != result.start[i];
    }
    if (changes) result.end = end;
    return result;
  }

  OverLife<1> sizeOrRadius(Key first) const {
    OverLife<1> result = overLife<1>(first);
    if (number(first + 2) == kSameAsStart) result.end.reset();
    return result;
  }

  std::int32_t blendFactor(Key key, std::int32_t creatorDefault) const {
    const std::int32_t factor = values_.integer(key);
    if (engine_.creatorRules && !values_[key]) return creatorDefault;
    if (!engine_.hasOwnBlendNumbers) return factor;
    return factor >= 0 && factor < std::ssize(kCreatorBlendFactors) ? kCreatorBlendFactors[factor] : factor;
  }

 private:
  const KeyValues& values_;
  Target target_;
  const EngineTraits& engine_;
};

void takeGravityMode(const EngineView& view, Emitter& emitter) {
  emitter.shapeParams = {std::abs(view.number(Key::SourceVarianceX)),
                         std::abs(view.number(Key::SourceVarianceY)), 0};
  emitter.shape = emitter.shapeParams == Vec3{} ? Shape::Point : Shape::Rectangle;
  emitter.speed = view.random(Key::Speed);
  emitter.forces.gravity = {view.number(Key::GravityX), view.number(Key::GravityY), 0};
  emitter.forces.radial = view.random(Key::Radial);
  emitter.forces.tangential = view.random(Key::Tangential);
  emitter.alignToLaunch = view.number(Key::RotationIsDir) != 0;
}

void putRandom(KeyValues& values, Key base, const Random& random) {
  values[base] = random.mean();
  values[base + 1] =
      random.form == Random::Form::Spread ? random.second : random.second / 2 - random.first / 2;
}

template <std::size_t N>
void putOverLife(KeyValues& values, Key first, const OverLife<N>& value) {
  for (std::size_t i = 0; i < N; ++i) {
    putRandom(values, first + 2 * i, value.start[i]);
    putRandom(values, first + 2 * (N + i), value.end.value_or(value.start)[i]);
  }
}

/// Only `kSameAsStart` lets a particle keep its own draw, and a real end of that value must step aside.
void putSizeOrRadius(KeyValues& values, Key first, const OverLife<1>& value) {
  putOverLife(values, first, value);
  if (!value.end && !value.start[0].isConstant()) {
    putRandom(values, first + 2, Random::constant(kSameAsStart));
  } else if (value.end && values.number(first + 2) == kSameAsStart) {
    values[first + 2] = std::nextafter(kSameAsStart, 0.0F);
  }
}

}  // namespace

std::int32_t KeyValues::integer(Key key) const {
  return static_cast<std::int32_t>(std::clamp<double>(number(key), INT32_MIN, INT32_MAX));
}

double colorLevelOf(double setting, Target target) {
  const double level = std::clamp(setting * 255, 0.0, 255.0);
  return traitsOf(traitsOf(target).timing).colors == ColorSteps::Rounded ? std::nearbyint(level)
                                                                         : std::floor(level);
}

bool isInUse(Key key, const KeyValues& values, Target target) {
  const EngineTraits& engine = traitsOf(target);
  const KeyUse use = infoOf(key).use;
  if (use == KeyUse::Never || (use == KeyUse::Creator && !engine.creatorRules)) return false;
  if (use == (values.isRadiusMode() ? KeyUse::GravityMode : KeyUse::RadiusMode)) return false;
  if (key == Key::Flip) return engine.readsFlipAndConfigName;
  const EngineView view(values, target);
  if (key == Key::EndSizeVariance) return view.number(Key::EndSize) != kSameAsStart;
  if (key == Key::EndRadiusVariance)
    return engine.readsEndRadiusVariance && view.number(Key::EndRadius) != kSameAsStart;
  return true;
}

Emitter toEmitter(const KeyValues& values, Target target) {
  const EngineTraits& engine = traitsOf(target);
  const EngineView view(values, target);
  Emitter emitter{.id = "main", .rate = std::nullopt};
  emitter.maxParticles = static_cast<std::uint32_t>(values.integer(Key::MaxParticles));
  if (const double rate = values.number(Key::EmissionRate); engine.creatorRules && rate != 0) {
    // At the limit, any pool fills in one update.
    emitter.rate = std::min(rate, limits::kBirthsPerSecond);
  }
  emitter.duration = view.number(Key::Duration);
  emitter.life = view.random(Key::Life);
  if (traitsOf(engine.timing).keepsDoubles)
    keepDoubles(emitter, values.number(Key::Life), values.number(Key::Duration));
  emitter.angle = view.random(Key::Angle);
  if (engine.readsFlipAndConfigName && values[Key::Flip]) emitter.flip = values.integer(Key::Flip);
  if (values.isRadiusMode()) {
    emitter.motion = Motion::Polar;
    emitter.radius = view.sizeOrRadius(Key::StartRadius);
    emitter.angularSpeed = view.random(Key::AngularSpeed);
  } else {
    takeGravityMode(view, emitter);
  }
  emitter.size = view.sizeOrRadius(Key::StartSize);
  emitter.rotation = view.overLife<1>(Key::StartRotation);
  emitter.color = view.overLife<4>(Key::StartRed);

  Look& look = emitter.look;
  look.blend = {view.blendFactor(Key::BlendSource, kAlphaBlend.source),
                view.blendFactor(Key::BlendDestination, kAlphaBlend.destination)};
  look.premultiplyTexture = engine.premultipliesTextures;
  look.keepAspect = !engine.premultipliesTextures;
  if (!values.textureFileName.empty()) look.texture = {TextureName::Kind::File, values.textureFileName};
  return emitter;
}

KeyValues toKeyValues(const Emitter& emitter, Target target) {
  const EngineTraits& engine = traitsOf(target);
  KeyValues values{.textureFileName = emitter.look.texture.name};
  for (Key key = Key::SourceX; key <= Key::AngularSpeedVariance; key = key + 1) values[key] = 0;
  values[Key::EmitterType] = emitter.motion == Motion::Polar ? 1 : 0;
  values[Key::MaxParticles] = emitter.maxParticles;
  values[Key::Duration] = emitter.duration;
  if (engine.creatorRules) values[Key::EmissionRate] = emitter.rate;
  values[Key::Flip] = emitter.flip;
  putRandom(values, Key::Life, emitter.life);
  if (traitsOf(engine.timing).keepsDoubles) {
    values[Key::Life] = meanLifeOf(emitter);
    values[Key::Duration] = durationOf(emitter);
  }
  putRandom(values, Key::Angle, emitter.angle.value_or(Random{}));
  if (emitter.motion == Motion::Polar) {
    putSizeOrRadius(values, Key::StartRadius, emitter.radius);
    putRandom(values, Key::AngularSpeed, emitter.angularSpeed);
  } else {
    values[Key::SourceVarianceX] = emitter.shapeParams[0];
    values[Key::SourceVarianceY] = emitter.shapeParams[1];
    putRandom(values, Key::Speed, emitter.speed);
    values[Key::GravityX] = emitter.forces.gravity[0];
    values[Key::GravityY] = emitter.forces.gravity[1];
    putRandom(values, Key::Radial, emitter.forces.radial);
    putRandom(values, Key::Tangential, emitter.forces.tangential);
    values[Key::RotationIsDir] = emitter.alignToLaunch ? 1 : 0;
  }
  putSizeOrRadius(values, Key::StartSize, emitter.size);
  putOverLife(values, Key::StartRotation, emitter.rotation);
  putOverLife(values, Key::StartRed, emitter.color);
  // The importer has no translation for the last of Creator's own factors.
  const auto numberOf = [&](std::int32_t factor) {
    return engine.hasOwnBlendNumbers && factor == kCreatorBlendFactors.back()
               ? kCreatorBlendFactors.size() - 1.0
               : factor;
  };
  values[Key::BlendSource] = numberOf(emitter.look.blend.source);
  values[Key::BlendDestination] = numberOf(emitter.look.blend.destination);
  return values;
}

}  // namespace fx::legacy
