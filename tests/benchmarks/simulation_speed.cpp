// CPU time a particle and frame of each workload, once its pool has filled, and of the serial yardstick.
// speed.py runs this beside LÖVE and prints the ratios.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

#include "formats/any_format.h"
#include "os/disk_files.h"
#include "os/paths.h"
#include "program.h"
#include "sim/hash/frame_hash.h"
#include "sim/player.h"

namespace fx {
namespace {

constexpr double kFrameTime = 1.0 / 60;
constexpr int kFramesToFill = 150;

constexpr std::array kWorkloads{
    "fixtures/engine/workloads/gravity_500.plist",     "fixtures/engine/workloads/gravity_10000.plist",
    "fixtures/engine/workloads/gravity_1000000.plist", "fixtures/engine/workloads/radius_500.plist",
    "fixtures/engine/workloads/radius_10000.plist",    "fixtures/engine/workloads/radius_1000000.plist",
    "benchmarks/workloads/curves_10000.fx.json",       "benchmarks/workloads/rain_10000.fx.json",
};

sim::Player started(const char* workload) {
  const std::string path = paths::join(FXGATE_SOURCE_DIR "/tests", workload);
  const EffectFile file = formats::readEffect(path, *os::DiskFiles().read(path), {});
  if (!file.effect) throw std::runtime_error("cannot read " + path);
  return sim::Player(*file.effect);
}

hash::FrameSums stepAndHash(sim::Player& player) {
  player.advance(kFrameTime);
  return hash::digestFrame(player.frame()).sums;
}

/// One serial 32-bit FNV-1a chain over 8 quantized floats a particle.
std::uint32_t yardstick(const ParticleView& particles) {
  std::uint32_t state = 0x811C9DC5;
  for (std::uint32_t slot = 0; slot < particles.count; ++slot) {
    for (std::size_t a = 0; a < kAttributeCount; ++a) {
      if (a == static_cast<std::size_t>(Attribute::Z)) continue;
      const auto steps = static_cast<std::uint32_t>(std::lrint(particles.columns[a][slot] * 1024));
      for (int shift = 0; shift < 32; shift += 8) state = (state ^ (steps >> shift & 0xFF)) * 0x01000193;
    }
  }
  return state;
}

enum class Work : std::uint8_t { Step, StepAndHash, Yardstick };

void measure(benchmark::State& state, const char* workload, Work work) {
  sim::Player player = started(workload);
  for (int frame = 0; frame < kFramesToFill; ++frame) player.advance(kFrameTime);
  std::int64_t particles = 0;
  while (state.KeepRunning()) {
    if (work == Work::Step) player.advance(kFrameTime);
    if (work == Work::StepAndHash) benchmark::DoNotOptimize(stepAndHash(player));
    if (work == Work::Yardstick) benchmark::DoNotOptimize(yardstick(player.frame()[0]));
    particles += player.frame()[0].count;
  }
  state.SetItemsProcessed(particles);
}

void printHashes() {
  for (const char* workload : kWorkloads) {
    sim::Player player = started(workload);
    hash::ReplayHash replay;
    for (int frame = 0; frame < kFramesToFill; ++frame) replay.add(stepAndHash(player));
    fmt::print("{:016x}  {}\n", replay.value(), paths::stem(workload));
  }
}

void registerAll() {
  benchmark::RegisterBenchmark("yardstick", measure, kWorkloads[1], Work::Yardstick);
  for (const char* workload : kWorkloads) {
    const std::string_view name = paths::stem(workload);
    benchmark::RegisterBenchmark(fmt::format("step/{}", name).c_str(), measure, workload, Work::Step);
    benchmark::RegisterBenchmark(fmt::format("both/{}", name).c_str(), measure, workload, Work::StepAndHash);
  }
}

}  // namespace
}  // namespace fx

int main(int argc, char** argv) {
  return fx::bench::run(argc, argv, fx::printHashes, fx::registerAll);
}
