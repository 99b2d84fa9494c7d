#pragma once

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <hwy/targets.h>

#include <cstdio>
#include <span>
#include <stdexcept>
#include <string_view>

namespace fx::bench {

inline void useVectors(std::string_view name) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    if (name == hwy::TargetName(target)) return hwy::SetSupportedTargetsForTest(target);
  }
  throw std::runtime_error(fmt::format("no vector target {} here", name));
}

/// The `main` of the programs that speed.py runs. `--hashes` prints those and measures nothing, and
/// `--vectors=AVX2` holds the kernels to one Highway target.
inline int run(int argc, char** argv, void (*printHashes)(), void (*registerAll)()) {
  benchmark::Initialize(&argc, argv);
  try {
    bool hashes = false;
    for (const std::string_view option : std::span(argv + 1, argv + argc)) {
      if (option.starts_with("--vectors=")) useVectors(option.substr(option.find('=') + 1));
      hashes = hashes || option == "--hashes";
    }
    (hashes ? printHashes : registerAll)();
    if (!hashes) benchmark::RunSpecifiedBenchmarks();
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 2;
  }
}

}  // namespace fx::bench
