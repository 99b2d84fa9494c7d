#pragma once

#include <fxgate/simulator.h>

/// Each burst is one jagged bolt from the emitter down to the ground. A particle's place depends on its
/// neighbours' places, which no plist can express.
class Lightning : public fxgate::Simulator {
 public:
  static constexpr const char* kEffect = R"({
    "version": 2,
    "emitters": [{"id": "lightning", "maxParticles": 257, "life": 0.45, "position": [0, 200, 0],
                  "bursts": [{"count": 257, "cycles": -1, "interval": 0.6}], "blend": "additive"}]
  })";

  std::vector<int> size() const override { return {2, 2, 1, 4}; }

  void initialise(const fxgate::Particles& born, const fxgate::Operand& origin) override {
    const fxgate::Channel path = born[kPath];
    const std::size_t last = born.count() - 1;
    born[kShown].setRandom({-1, -0.3F}, {1, 0.3F});
    path.at(last, 1) = -kHeight;
    bend(path, born[kShown], 0, last, kHeight / 8);
    path.add(origin);
  }

  void simulate(const fxgate::Particles& live, float /*seconds*/) override {
    live[kShown].setRandom(-0.6F, 0.6F).add(live[kPath]);
  }

  fxgate::Visuals visualise(const fxgate::Particles& live) override {
    live[kSize].set(live.age()).multiply(-5).add(8);
    live[kColor].set({0.6F, 0.7F, 1, 1}).component(3).subtract(live.age());
    return {live[kShown], live[kSize], 0, live[kColor]};
  }

 private:
  enum { kPath, kShown, kSize, kColor };
  static constexpr float kHeight = 400;

  /// Pushes the middle of a stretch aside, and does the same more gently to both halves.
  static void bend(const fxgate::Channel& path, const fxgate::Channel& noise, std::size_t from,
                   std::size_t to, float reach) {
    const std::size_t middle = (from + to) / 2;
    if (middle == from) return;
    for (int axis = 0; axis < 2; ++axis) {
      path.at(middle, axis) = (path.at(from, axis) + path.at(to, axis)) / 2 + noise.at(middle, axis) * reach;
    }
    bend(path, noise, from, middle, reach * 0.62F);
    bend(path, noise, middle, to, reach * 0.62F);
  }
};
