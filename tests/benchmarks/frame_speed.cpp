// What a game pays, through the C API: CPU time a particle and frame once the pools have filled, and a spawn.
// speed.py runs this and prints the ratios. `--hashes` prints a checksum of each workload's vertices instead.
#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <fxgate/plist.h>

#include <array>
#include <cstddef>
#include <fstream>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/fingerprint.h"
#include "program.h"

namespace {

constexpr double kFrameTime = 1.0 / 60;
constexpr int kFramesToFill = 150;

struct Workload {
  const char* name;
  /// From the root of the checkout.
  const char* file;
  std::size_t instances = 1;
  /// Keys and values for `fxgate_derive`.
  std::vector<std::array<const char*, 2>> changes{};
  /// As a turned FxNode plays it: in world space, through a transform, into the engine's vertex.
  bool isNode = false;
};

std::vector<Workload> workloads() {
  const char* gravity = "tests/fixtures/engine/workloads/gravity_10000.plist";
  const char* small = "tests/fixtures/engine/workloads/gravity_200.plist";
  const char* curves = "tests/benchmarks/workloads/curves_10000.fx.json";
  return {{"gravity_10000", gravity},
          {"radius_10000", "tests/fixtures/engine/workloads/radius_10000.plist"},
          {"gravity_200x200", small, 200},
          {"radius_200x200", "tests/fixtures/engine/workloads/radius_200.plist", 200},
          {"gravity_1000x24", small, 1000, {{"maxParticles", "24"}}},
          {"node_200x200", small, 200, {}, true},
          {"flat_alpha_10000", gravity, 1, {{"blend", "alpha"}}},
          {"sorted_10000", curves, 1, {{"blend", "alpha"}, {"shape", "sphere"}}},
          {"by_birth_10000", curves, 1, {{"drawOrder", "birth"}}},
          {"rocket_200", "examples/effects/version-3/rocket.fx.json", 200},
          {"rain_20", "examples/effects/version-3/rain.fx.json", 20}};
}

class Stage {
 public:
  explicit Stage(const Workload& workload) : isNode_(workload.isNode) {
    std::ifstream file(std::string(FXGATE_SOURCE_DIR "/") + workload.file, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    const std::shared_ptr<fxgate_plist> plist(
        checked(fxgate_plist_read(bytes.data(), bytes.size(), nullptr, &error_)), fxgate_plist_release);
    definition_ = {plist, plist->definition};
    for (const auto& [key, value] : workload.changes)
      definition_.reset(checked(fxgate_derive(definition_.get(), key, value, &error_)),
                        fxgate_definition_release);
    for (std::size_t i = 0; i < workload.instances; ++i) effects_.push_back(spawn());
    vertices_.resize(4 * fxgate_capacity(effects_[0]) * effects_.size());
    for (int frame = 0; frame < kFramesToFill; ++frame) update();
  }

  fxgate_effect* spawn() {
    const fxgate_options options{
        .has_seed = true, .seed = ++seed_, .world_space = isNode_, .turn_at_birthplace = isNode_};
    return checked(fxgate_spawn(owner_.get(), definition_.get(), &options, &error_));
  }

  void unload(fxgate_effect* effect) { fxgate_unload(owner_.get(), effect); }

  /// Both return the particles.
  std::size_t update() {
    std::size_t particles = 0;
    for (fxgate_effect* effect : effects_) particles += update(effect);
    return particles;
  }

  /// Each effect has its own part of the buffer, as each of the engine's has its own quads.
  std::size_t updateAndDraw() {
    constexpr fxgate_layout kEngines{.stride = 24, .position = 0, .uv = 16, .color = 12};
    std::size_t quads = 0;
    for (fxgate_effect* effect : effects_) {
      const std::size_t count = update(effect);
      const fxgate_batch* batches = nullptr;
      fxgate_mesh mesh{&vertices_[4 * quads], count, &kEngines};
      if (isNode_) {
        fxgate_draw_all(owner_.get(), &effect, 1, nullptr, &mesh, nullptr);
      } else {
        fxgate_draw(effect, nullptr, &vertices_[4 * quads], count, &batches);
      }
      quads += count;
    }
    return quads;
  }

  std::uint64_t checksumOfAFrame() {
    const std::size_t quads = updateAndDraw();
    return fx::fingerprint(
        {reinterpret_cast<const char*>(vertices_.data()), 4 * quads * sizeof(fxgate_vertex)});
  }

 private:
  template <typename T>
  T* checked(T* made) const {
    if (made == nullptr) throw std::runtime_error(error_.message);
    return made;
  }

  std::size_t update(fxgate_effect* effect) {
    if (isNode_) {
      matrix_[12] += 0.01F;
      fxgate_set_transform(effect, matrix_.data());
    }
    fxgate_update(effect, kFrameTime, nullptr);
    return fxgate_particle_count(effect);
  }

  bool isNode_;
  std::array<float, 16> matrix_{0.8F, 0.6F, 0, 0, -0.6F, 0.8F, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  std::uint32_t seed_ = 0;
  fxgate_error error_{};
  std::unique_ptr<fxgate_owner, decltype(&fxgate_owner_release)> owner_{fxgate_owner_create(nullptr),
                                                                        fxgate_owner_release};
  std::shared_ptr<const fxgate_definition> definition_;
  std::vector<fxgate_effect*> effects_;
  std::vector<fxgate_vertex> vertices_;
};

void measureFrames(benchmark::State& state, const Workload& workload, bool draws) {
  Stage stage(workload);
  std::size_t particles = 0;
  while (state.KeepRunning()) particles += draws ? stage.updateAndDraw() : stage.update();
  state.SetItemsProcessed(static_cast<std::int64_t>(particles));
}

/// With its end, as the engine's is measured.
void measureSpawns(benchmark::State& state, const Workload& workload) {
  Stage stage(workload);
  while (state.KeepRunning()) stage.unload(stage.spawn());
  state.SetItemsProcessed(state.iterations());
}

void printChecksums() {
  for (const Workload& workload : workloads())
    fmt::print("{:016x}  vertices of {}\n", Stage(workload).checksumOfAFrame(), workload.name);
}

void registerAll() {
  for (const Workload& workload : workloads()) {
    const std::string name = workload.name;
    benchmark::RegisterBenchmark(("update/" + name).c_str(), measureFrames, workload, false);
    benchmark::RegisterBenchmark(("frame/" + name).c_str(), measureFrames, workload, true);
    if (name == "gravity_200x200") benchmark::RegisterBenchmark("spawn", measureSpawns, workload);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return fx::bench::run(argc, argv, printChecksums, registerAll);
}
