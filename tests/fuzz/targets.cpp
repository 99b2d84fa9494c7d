#include "fuzz/targets.h"

namespace fx::fuzz {

std::span<const Fuzzer> fuzzers() {
  static const std::vector<Fuzzer> kAll{
      baselineFuzzer(), binaryPlistFuzzer(), effectJsonFuzzer(), imageFuzzer(),    legacyTextFuzzer(),
      sceneFuzzer(),    settingsFuzzer(),    sheetFuzzer(),      snapshotFuzzer(), tableFuzzer(),
      usageFuzzer(),    materialFuzzer(),    prefabFuzzer(),
#ifdef FXGATE_SHADERS
      shaderFuzzer(),
#endif
  };
  return kAll;
}

}  // namespace fx::fuzz
