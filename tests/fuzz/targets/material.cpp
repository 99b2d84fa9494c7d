#include "formats/creator/material.h"

#include <cmath>
#include <vector>

#include "fuzz/targets.h"

namespace fx::fuzz {
namespace {

bool runMaterial(std::string_view bytes) {
  const SourceText source = decodeSource("a.mtl", std::string(bytes));
  Findings findings;
  Reporter reporter(source, findings);
  const creator::Material material = creator::readMaterial(reporter);
  requireSound(findings, source);
  for (std::size_t i = 0; i <= material.passes.size(); ++i) {
    for (const Value& value : material.pass(i).values.children) {
      for (const float number : creator::uniformNumbers(value).value_or(std::vector<float>()))
        require(std::isfinite(number), "a material's numbers are finite");
    }
  }
  return !hasErrors(findings);
}

}  // namespace

Fuzzer materialFuzzer() {
  return {"material", [] { return filesIn({"tests/fuzz/inputs/material"}, {".mtl"}); }, runMaterial};
}

}  // namespace fx::fuzz
