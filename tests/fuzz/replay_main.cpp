// Runs each fuzz target on its seeds and on what fuzzing once found, with any compiler.
// usage: fuzz_replay [FOLDER]    With a folder, writes those inputs to FOLDER/TARGET instead.
#include <fmt/core.h>

#include <cstdio>

#include "base/fingerprint.h"
#include "fuzz/fuzzer.h"
#include "os/disk_files.h"

namespace fx::fuzz {
namespace {

Inputs inputsOf(const Fuzzer& fuzzer) {
  Inputs inputs = fuzzer.seeds();
  const Inputs stored = filesIn({fmt::format("tests/fuzz/inputs/{}", fuzzer.name)});
  inputs.insert(inputs.end(), stored.begin(), stored.end());
  return inputs;
}

void writeInputs(const Fuzzer& fuzzer, std::string_view folder) {
  for (const std::string& input : inputsOf(fuzzer)) {
    const std::string path = fmt::format("{}/{}/{}", folder, fuzzer.name, hex64(fingerprint(input)));
    require(static_cast<bool>(os::DiskFiles().change(path, input)), "a file is written", path);
  }
}

void replayInputs(const Fuzzer& fuzzer) {
  fmt::print("{}: ", fuzzer.name);
  std::fflush(stdout);
  const Inputs inputs = inputsOf(fuzzer);
  std::size_t accepted = 0;
  for (const std::string& input : inputs) accepted += fuzzer.run(input) ? 1 : 0;
  fmt::print("{} of {} inputs accepted\n", accepted, inputs.size());
  require(2 * accepted > inputs.size(), "most inputs still get past the reader");
}

}  // namespace
}  // namespace fx::fuzz

int main(int argc, char** argv) {
  for (const fx::fuzz::Fuzzer& fuzzer : fx::fuzz::fuzzers()) {
    if (argc > 1) {
      fx::fuzz::writeInputs(fuzzer, argv[1]);
    } else {
      fx::fuzz::replayInputs(fuzzer);
    }
  }
}
