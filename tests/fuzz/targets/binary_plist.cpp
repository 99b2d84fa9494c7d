#include "fuzz/effects.h"
#include "fuzz/targets.h"

namespace fx::fuzz {

Fuzzer binaryPlistFuzzer() {
  return {"binary_plist", [] { return filesIn({"tests/fixtures/cases"}, {"binary.plist"}); },
          [](std::string_view bytes) {
            return bytes.starts_with("bplist") && runEffect("a.plist", bytes, targetFor(bytes));
          }};
}

}  // namespace fx::fuzz
