// Snapshots that releases stored, each beside a baseline of the frames that followed it.
#include <fxgate/simulator.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "playing.h"
#include "support/files.h"

namespace fx::test {
namespace {

/// The simulator of the stored emitters called "custom".
class FrozenSimulator : public fxgate::Simulator {
 public:
  std::vector<int> size() const override { return {2, 2}; }

  void initialise(const fxgate::Particles& born, const fxgate::Operand& origin) override {
    born[0].set(origin);
    born[1].setRandom({-20, 5}, {20, 40});
  }

  void simulate(const fxgate::Particles& live, float seconds) override {
    live[0].integrate(live[1], seconds);
  }

  fxgate::Visuals visualise(const fxgate::Particles& live) override { return {.position = live[0]}; }
};

TEST(RuntimeFrozen, StoredSnapshotsPlayOnAsTheirBaselinesSay) {
  const std::filesystem::path root = sourcePath("");
  int snapshots = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root / "tests/fixtures/frozen")) {
    if (entry.path().extension() != ".snapshot") continue;
    std::filesystem::path path = entry.path().lexically_relative(root);
    SCOPED_TRACE(path.string());
    fxgate::Simulators simulators;
    if (path.stem() == "custom") simulators["custom"] = std::make_shared<FrozenSimulator>();
    fxgate::Owner owner;
    fxgate::Effect& effect = *valueOf(owner.restore(sourceBytes(path.string()), simulators));
    EXPECT_GT(effect.particleCount(), 0);
    must(effect.checkBaseline(sourceBytes(path.replace_extension(".json").string())));
    ++snapshots;
  }
  EXPECT_GE(snapshots, 3);
}

}  // namespace
}  // namespace fx::test
