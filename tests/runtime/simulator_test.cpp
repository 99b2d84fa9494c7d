#include <fxgate/simulator.h>
#include <gtest/gtest.h>

#include <functional>
#include <set>

#include "playing.h"

namespace fx::test {
namespace {

using Script = std::function<void(const fxgate::Particles&)>;

/// Shows channel 0 as position, 1 as size and 2 as colour.
struct Scripted : fxgate::Simulator {
  std::vector<int> size() const override { return widths; }

  void initialise(const fxgate::Particles& born, const fxgate::Operand& origin) override {
    born[0].set(origin);
    if (atBirth) atBirth(born);
  }

  void simulate(const fxgate::Particles& live, float /*seconds*/) override {
    if (eachStep) eachStep(live);
  }

  fxgate::Visuals visualise(const fxgate::Particles& live) override {
    if (whenShown) whenShown(live);
    return {live[0], live[1], 45, live[2]};
  }

  std::vector<int> widths{2, 1, 4};
  Script atBirth;
  Script eachStep;
  Script whenShown;
};

class RuntimeSimulator : public testing::Test {
 protected:
  fxgate::Effect& load(const std::string& members = R"("rate": 600, "life": [0.1, 0.3])") {
    return *valueOf(owner.load(fileWith(members), {}, {{"a", script}}));
  }

  static std::string fileWith(const std::string& members) {
    return fileOf({R"("id": "a", "maxParticles": 1000, )" + members});
  }

  fxgate::Owner owner;
  std::shared_ptr<Scripted> script = std::make_shared<Scripted>();
};

TEST_F(RuntimeSimulator, WholeChannelOperationsDoTheirArithmetic) {
  script->atBirth = [](const fxgate::Particles& born) {
    born[1].set(3);
    born[2].set({1, 2, 3, 4}).multiply(born[2].component(1)).subtract({1, 1}).add(born[1]);
  };
  script->eachStep = [](const fxgate::Particles& live) { live[0].integrate(live[2], 0.5F); };
  fxgate::Effect& effect = load(R"("rate": 1140, "position": [100, 200, 0])");
  play(effect, 2);
  const auto particles = particlesOf(effect);
  ASSERT_EQ(particles.size(), 38);
  for (const fxgate::Particle& p : particles) {
    const float steps = p.id < 19 ? 2 : 1;
    EXPECT_EQ((std::vector{p.x, p.y, p.z, p.size, p.rotation, p.r, p.g, p.b, p.a}),
              (std::vector<float>{100 + 2 * steps, 200 + 3 * steps, 0, 3, 45, 4, 6, 9, 11}));
  }
}

TEST_F(RuntimeSimulator, EachDrawIsNewAndGoesByTheParticlesId) {
  script->atBirth = [](const fxgate::Particles& born) {
    born[0].setRandom({0, 10}, {1, 11});
    born[2].component(0).set(born[1].setRandom(0, 1));
    born[2].component(1).set(born[1].setRandom(0, 1));
  };
  script->eachStep = [](const fxgate::Particles& live) { live[1].setRandom(0, 1); };
  fxgate::Effect& atOnce = load(R"("burst": 1000)");
  fxgate::Effect& slowly = load(R"("rate": 180)");
  play(atOnce, 1);
  play(slowly, 5);
  EXPECT_EQ(particlesOf(slowly).at(14).x, particlesOf(atOnce).at(14).x);
  std::set<float> draws;
  double sum = 0;
  for (const fxgate::Particle& p : particlesOf(atOnce)) {
    draws.insert({p.x, p.size, p.r, p.g});
    sum += p.y;
  }
  play(atOnce, 1);
  for (const fxgate::Particle& p : particlesOf(atOnce)) draws.insert(p.size);
  EXPECT_GT(draws.size(), 4990);
  EXPECT_NEAR(sum / 1000, 10.5, 0.04);
}

TEST_F(RuntimeSimulator, RateAndRecyclingAreTheBuiltInOnes) {
  script->eachStep = [](const fxgate::Particles& live) { live[1].set(live.age()); };
  const std::string members =
      R"("rate": 45, "burst": 7, "life": 0.5, "size": {"keys": [{"t": 0, "v": 0}, {"t": 1, "v": 1}]})";
  fxgate::Effect& custom = load(members);
  fxgate::Effect& builtIn = *valueOf(owner.load(fileWith(members)));
  play(custom, 100);
  play(builtIn, 100);
  EXPECT_EQ(custom.particleCount(), builtIn.particleCount());
  EXPECT_EQ(particlesOf(custom).at(0).id, particlesOf(builtIn).at(0).id);
  EXPECT_EQ(particlesOf(custom).at(0).size, particlesOf(builtIn).at(0).size);

  script->eachStep = [](const fxgate::Particles& live) {
    for (std::size_t i = 0; i < live.count(); ++i) {
      if (live.id(i) % 2 == 1) live.kill(i);
    }
  };
  fxgate::Effect& culled = load(R"("burst": 10)");
  play(culled, 2);
  EXPECT_EQ(culled.particleCount(), 5);
}

TEST_F(RuntimeSimulator, SurvivesReloadsAndSnapshots) {
  script->eachStep = [](const fxgate::Particles& live) { live[0].add(live[1].setRandom(-1, 1)); };
  fxgate::Effect& unbroken = load();
  fxgate::Effect& first = load();
  play(unbroken, 20);
  play(first, 20);
  must(first.reload(fileWith(R"("rate": 600, "life": [0.1, 0.3], "blend": "additive")")));
  const std::string snapshot = valueOf(first.save());
  EXPECT_EQ(play(*valueOf(owner.restore(snapshot, {{"a", script}})), 30), play(unbroken, 30));
  EXPECT_EQ(owner.restore(snapshot).message, "the emitter \"a\" was saved with another simulator");
  script->widths = {1, 2, 4};
  EXPECT_EQ(owner.restore(snapshot, {{"a", script}}).code, FXGATE_BAD_SNAPSHOT);
}

TEST_F(RuntimeSimulator, ABaselineNamesTheFirstDifference) {
  const std::string baseline = valueOf(load().recordBaseline(30));
  EXPECT_TRUE(load().checkBaseline(baseline));
  EXPECT_EQ(load(R"("rate": 300)").checkBaseline(baseline).message,
            "frame 1 differs: it has 5 particles, and the baseline has 10");
  int steps = 0;
  script->eachStep = [&](const fxgate::Particles& live) { live[2].add(++steps == 12 ? 0.01F : 0); };
  EXPECT_EQ(load().checkBaseline(baseline).message, "frame 12 differs: colour changed");
  EXPECT_EQ(load().checkBaseline(baseline.substr(0, 99)).code, FXGATE_BAD_ARGUMENT);
  EXPECT_EQ(load().checkBaseline(R"({"version": 1, "fps": 60, "frames": []})").code, FXGATE_BAD_ARGUMENT);
  script->eachStep = [](const fxgate::Particles& live) { live[1].set(1e30F).multiply(1e30F); };
  EXPECT_EQ(load().recordBaseline(5).message, "in frame 1, size of particle 0 of \"a\" is infinite or NaN");
}

TEST_F(RuntimeSimulator, MistakesComeBackAsValues) {
  const std::string file = fileWith(R"("rate": 60)");
  EXPECT_EQ(owner.load(file, {}, {{"b", script}}).code, FXGATE_BAD_ARGUMENT);
  EXPECT_EQ(owner.load(file, {}, {{"a", nullptr}}).code, FXGATE_BAD_ARGUMENT);
  script->eachStep = [](const fxgate::Particles& live) { live[3].set(0); };
  fxgate::Effect& effect = load();
  EXPECT_EQ(effect.update(1).code, FXGATE_HOST_FAILED);
  EXPECT_EQ(effect.particleCount(), 0);
  script->eachStep = nullptr;
  play(effect, 1);
  EXPECT_GT(effect.particleCount(), 0);
  script->widths = {3};
  EXPECT_EQ(owner.load(file, {}, {{"a", script}}).code, FXGATE_BAD_ARGUMENT);
}

TEST_F(RuntimeSimulator, AnExceptionLeavesNoHalfMadeParticleOrReload) {
  const Script fail = [](const fxgate::Particles&) { throw std::runtime_error("no"); };
  fxgate::Effect& effect = load(R"("rate": 120)");
  script->atBirth = fail;
  EXPECT_EQ(effect.update(1.0 / 60).code, FXGATE_HOST_FAILED);
  script->atBirth = nullptr;
  play(effect, 1);
  EXPECT_EQ(effect.particleCount(), 2);

  const std::string before = valueOf(effect.save());
  script->whenShown = fail;
  EXPECT_EQ(effect.reload(fileWith(R"("rate": 600)")).code, FXGATE_HOST_FAILED);
  EXPECT_EQ(effect.particleCount(), 2);
  EXPECT_EQ(valueOf(effect.save()), before);
}

TEST_F(RuntimeSimulator, IsNeverCalledWithoutParticles) {
  std::vector<std::size_t> counts;
  script->eachStep = [&](const fxgate::Particles& live) { counts.push_back(live.count()); };
  play(load(R"("burst": 4, "life": 0.04)"), 5);
  EXPECT_EQ(counts, (std::vector<std::size_t>{4, 4}));
}

static_assert(!std::is_destructible_v<fxgate::Effect>, "only its owner may free an effect");

TEST(RuntimeSimulatorQuads, ASimulatorChoosesTheTileAndTheHeight) {
  struct Tiled : Scripted {
    fxgate::Visuals visualise(const fxgate::Particles& live) override {
      return {.size = 4, .height = live[1].set(10), .cell = 3};
    }
  };
  fxgate::Owner owner;
  const std::string file =
      fileOf({R"("id": "a", "maxParticles": 1, "burst": 1, "tileColumns": 2, "tileRows": 2)"}, "", 3);
  fxgate::Effect& effect = *valueOf(owner.load(file, {}, {{"a", std::make_shared<Tiled>()}}));
  play(effect, 1);
  const fxgate::Vertex topLeft = verticesOf(effect).at(2);
  EXPECT_EQ((std::vector{topLeft.x, topLeft.y, topLeft.u, topLeft.v}),
            (std::vector{-2.0F, 5.0F, 0.5F, 0.5F}));
  EXPECT_EQ(particlesOf(effect)[0].cell, 3);
}

}  // namespace
}  // namespace fx::test
