#pragma once

#include <fxgate/simulator.h>

/// Flakes that sway from side to side as they fall, written with whole-channel operations alone.
class Snow : public fxgate::Simulator {
 public:
  static constexpr const char* kEffect = R"({
    "version": 2,
    "emitters": [{"id": "snow", "maxParticles": 400, "rate": 160, "life": [2, 2.5], "position": [0, 120, 0]}]
  })";

  std::vector<int> size() const override { return {2, 2, 1, 1, 4}; }

  void initialise(const fxgate::Particles& born, const fxgate::Operand& origin) override {
    born[kPosition].setRandom({-320, 0}, {320, 10}).add(origin);
    born[kVelocity].setRandom({-40, -110}, {40, -60});
    born[kSize].setRandom(3, 9);
  }

  void simulate(const fxgate::Particles& live, float seconds) override {
    // A spring pulls each flake back to the line on which it started.
    const fxgate::Channel sideways = live[kVelocity].component(0);
    live[kSway].integrate(sideways, seconds);
    sideways.integrate(live[kSway], -4 * seconds);
    live[kPosition].integrate(live[kVelocity], seconds);
  }

  fxgate::Visuals visualise(const fxgate::Particles& live) override {
    live[kColor].set(1).component(3).subtract(live.age());
    return {live[kPosition], live[kSize], 0, live[kColor]};
  }

 private:
  enum { kPosition, kVelocity, kSway, kSize, kColor };
};
