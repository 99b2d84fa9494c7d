#include "base/source.h"
#include "fuzz/effects.h"
#include "fuzz/targets.h"
#include "support/files.h"

namespace fx::fuzz {
namespace {

Inputs legacyTextSeeds() {
  Inputs seeds =
      filesIn({"examples/effects/legacy", "tests/fixtures/cases"}, {".plist", ".pex", "plain.json"});
  seeds.push_back(
      encodeLike({.encoding = Encoding::Utf16Le}, test::sourceBytes("tests/fixtures/cases/plain.pex")));
  return seeds;
}

bool runLegacyText(std::string_view bytes) {
  const bool isPex = bytes.find("<particle") != std::string_view::npos;
  return runEffect(isPex ? "a.pex" : "a.plist", bytes, targetFor(bytes));
}

}  // namespace

Fuzzer legacyTextFuzzer() {
  return {"legacy_text", legacyTextSeeds, runLegacyText};
}

}  // namespace fx::fuzz
