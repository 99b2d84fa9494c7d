#include "fuzz/effects.h"
#include "fuzz/targets.h"

namespace fx::fuzz {

Fuzzer effectJsonFuzzer() {
  return {"effect_json",
          [] {
            return filesIn({"examples", "tests/fixtures", "tests/determinism"}, {".fx.json"});
          },
          // Without the name of an effect, a damaged file is told by the keys that can be salvaged.
          [](std::string_view bytes) {
            return runEffect(bytes.size() % 2 == 0 ? "a.fx.json" : "a.json", bytes, Target::Cocos2dx3);
          }};
}

}  // namespace fx::fuzz
