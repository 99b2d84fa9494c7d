#pragma once

#include "fuzz/fuzzer.h"

/// Each is defined in the file of its name in targets/.
namespace fx::fuzz {

Fuzzer baselineFuzzer();
Fuzzer binaryPlistFuzzer();
Fuzzer effectJsonFuzzer();
Fuzzer imageFuzzer();
Fuzzer legacyTextFuzzer();
Fuzzer materialFuzzer();
Fuzzer prefabFuzzer();
Fuzzer sceneFuzzer();
Fuzzer settingsFuzzer();
Fuzzer shaderFuzzer();
Fuzzer sheetFuzzer();
Fuzzer snapshotFuzzer();
Fuzzer tableFuzzer();
Fuzzer usageFuzzer();

}  // namespace fx::fuzz
