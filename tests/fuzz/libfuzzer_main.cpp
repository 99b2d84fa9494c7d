// usage: FXGATE_FUZZ=TARGET fuzz [libFuzzer's arguments]
#include <cstdint>
#include <cstdlib>

#include "fuzz/fuzzer.h"

namespace {

const fx::fuzz::Fuzzer* chosenFuzzer() {
  const char* name = std::getenv("FXGATE_FUZZ");
  for (const fx::fuzz::Fuzzer& fuzzer : fx::fuzz::fuzzers()) {
    if (name != nullptr && fuzzer.name == name) return &fuzzer;
  }
  return nullptr;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const fx::fuzz::Fuzzer* const kFuzzer = chosenFuzzer();
  fx::fuzz::require(kFuzzer != nullptr, "FXGATE_FUZZ names a target");
  kFuzzer->run({reinterpret_cast<const char*>(data), size});
  return 0;
}
