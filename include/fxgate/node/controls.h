// The methods of ParticleSystemQuad that need no engine, under the engine's names. C++11.
#ifndef FXGATE_NODE_CONTROLS_H
#define FXGATE_NODE_CONTROLS_H

#include <fxgate/node/playback.h>

namespace fxgate {
namespace node {

/// `System` has the enumerations `PositionType` and `Mode`, `Vec2` has x and y, and `Color` r, g, b and a.
template <typename System, typename Vec2, typename Color>
class Controls {
 public:
  using PositionType = typename System::PositionType;
  using Mode = typename System::Mode;

  explicit Controls(Files& files) : playback_(files) {}

  void resetSystem() { playback_.restart(); }
  void start() { playback_.restart(); }
  void stopSystem() { playback_.stop(); }
  void stop() { playback_.stop(); }
  bool isActive() const { return playback_.isActive(); }
  void pauseEmissions() { playback_.pauseEmissions(true); }
  void resumeEmissions() { playback_.pauseEmissions(false); }
  bool isPaused() const { return playback_.emissionsArePaused(); }
  unsigned getParticleCount() const { return static_cast<unsigned>(fxgate_particle_count(getEffect())); }
  bool isFull() const { return getParticleCount() == fxgate_capacity(getEffect()); }

  void setAutoRemoveOnFinish(bool removes) { removesItself_ = removes; }
  bool isAutoRemoveOnFinish() const { return removesItself_; }
  void setPositionType(PositionType type) { playback_.setAnchoring(static_cast<Anchoring>(type)); }
  PositionType getPositionType() const { return static_cast<PositionType>(playback_.anchoring()); }
  void setBlendAdditive(bool additive) { playback_.setAdditive(additive); }
  bool isBlendAdditive() const { return playback_.blend() == kAdditiveBlend; }

  /// Any value of the effect format, as by `fxgate set`: the key "sparks.size.start" and the value "12".
  bool set(const std::string& key, const std::string& value) { return playback_.set(key, value); }
  /// Starts again with this seed. With 0, a plist plays the take that `fxgate replay-hash` does.
  void setSeed(std::uint32_t seed) { playback_.setSeed(seed); }
  /// For the controls of fxgate.h, such as tint and triggers. `setPositionType` and `setTotalParticles`
  /// replace it.
  fxgate_effect* getEffect() const { return playback_.effect(); }

  // clang-format off
#define FXGATE_NODE_PROPERTY(Type, Name, key)                                 \
  Type get##Name() const { return static_cast<Type>(playback_.number(key)); } \
  void set##Name(Type value) { playback_.setNumber(key, static_cast<double>(value)); }
  FXGATE_NODE_PROPERTY(float, Duration, "duration")
  FXGATE_NODE_PROPERTY(float, Life, "particleLifespan")
  FXGATE_NODE_PROPERTY(float, LifeVar, "particleLifespanVariance")
  FXGATE_NODE_PROPERTY(float, EmissionRate, "emissionRate")
  FXGATE_NODE_PROPERTY(float, Angle, "angle")
  FXGATE_NODE_PROPERTY(float, AngleVar, "angleVariance")
  FXGATE_NODE_PROPERTY(float, Speed, "speed")
  FXGATE_NODE_PROPERTY(float, SpeedVar, "speedVariance")
  FXGATE_NODE_PROPERTY(float, RadialAccel, "radialAcceleration")
  FXGATE_NODE_PROPERTY(float, RadialAccelVar, "radialAccelVariance")
  FXGATE_NODE_PROPERTY(float, TangentialAccel, "tangentialAcceleration")
  FXGATE_NODE_PROPERTY(float, TangentialAccelVar, "tangentialAccelVariance")
  FXGATE_NODE_PROPERTY(float, StartRadius, "maxRadius")
  FXGATE_NODE_PROPERTY(float, StartRadiusVar, "maxRadiusVariance")
  FXGATE_NODE_PROPERTY(float, EndRadius, "minRadius")
  FXGATE_NODE_PROPERTY(float, EndRadiusVar, "minRadiusVariance")
  FXGATE_NODE_PROPERTY(float, RotatePerSecond, "rotatePerSecond")
  FXGATE_NODE_PROPERTY(float, RotatePerSecondVar, "rotatePerSecondVariance")
  FXGATE_NODE_PROPERTY(float, StartSize, "startParticleSize")
  FXGATE_NODE_PROPERTY(float, StartSizeVar, "startParticleSizeVariance")
  FXGATE_NODE_PROPERTY(float, EndSize, "finishParticleSize")
  FXGATE_NODE_PROPERTY(float, EndSizeVar, "finishParticleSizeVariance")
  FXGATE_NODE_PROPERTY(float, StartSpin, "rotationStart")
  FXGATE_NODE_PROPERTY(float, StartSpinVar, "rotationStartVariance")
  FXGATE_NODE_PROPERTY(float, EndSpin, "rotationEnd")
  FXGATE_NODE_PROPERTY(float, EndSpinVar, "rotationEndVariance")
  FXGATE_NODE_PROPERTY(int, TotalParticles, "maxParticles")
  FXGATE_NODE_PROPERTY(bool, RotationIsDir, "rotationIsDir")
#undef FXGATE_NODE_PROPERTY
  // clang-format on

  Vec2 getGravity() const {
    return vector("gravity");
  }
  void setGravity(const Vec2& value) {
    setVector("gravity", value);
  }
  Vec2 getPosVar() const {
    return vector("sourcePositionVariance");
  }
  void setPosVar(const Vec2& value) {
    setVector("sourcePositionVariance", value);
  }
  Color getStartColor() const {
    return color("startColor");
  }
  void setStartColor(const Color& value) {
    setColorParts("startColor", value);
  }
  Color getStartColorVar() const {
    return color("startColorVariance");
  }
  void setStartColorVar(const Color& value) {
    setColorParts("startColorVariance", value);
  }
  Color getEndColor() const {
    return color("finishColor");
  }
  void setEndColor(const Color& value) {
    setColorParts("finishColor", value);
  }
  Color getEndColorVar() const {
    return color("finishColorVariance");
  }
  void setEndColorVar(const Color& value) {
    setColorParts("finishColorVariance", value);
  }
  Mode getEmitterMode() const {
    return static_cast<Mode>(static_cast<int>(playback_.number("emitterType")));
  }
  void setEmitterMode(Mode mode) {
    playback_.setNumber("emitterType", static_cast<int>(mode));
  }

 protected:
  Playback playback_;

 private:
  float part(const char* stem, const char* ending) const {
    return playback_.number((stem + std::string(ending)).c_str());
  }
  void setPart(const char* stem, const char* ending, float value) {
    playback_.setNumber((stem + std::string(ending)).c_str(), value);
  }

  Vec2 vector(const char* stem) const {
    return Vec2{part(stem, "x"), part(stem, "y")};
  }
  void setVector(const char* stem, const Vec2& value) {
    setPart(stem, "x", value.x);
    setPart(stem, "y", value.y);
  }

  Color color(const char* stem) const {
    return Color{part(stem, "Red"), part(stem, "Green"), part(stem, "Blue"), part(stem, "Alpha")};
  }
  void setColorParts(const char* stem, const Color& value) {
    setPart(stem, "Red", value.r);
    setPart(stem, "Green", value.g);
    setPart(stem, "Blue", value.b);
    setPart(stem, "Alpha", value.a);
  }

  bool removesItself_ = false;
};

}  // namespace node
}  // namespace fxgate

#endif
