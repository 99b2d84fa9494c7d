// Prints a frame dump of a custom simulator, which `fxgate replay-hash`, `diff-frames` and `stats` read.
//
// usage: dump_simulator snow|lightning > frames.csv
#include <cstdio>

#include "lightning.h"
#include "snow.h"

namespace {

template <typename Simulator>
fxgate::CallStatus printDump(const std::string& id) {
  fxgate::Owner owner;
  const auto effect = owner.load(Simulator::kEffect, {}, {{id, std::make_shared<Simulator>()}});
  if (!effect) return {effect.code, effect.message};
  std::fputs(FXGATE_DUMP_HEADER, stdout);
  for (std::uint32_t frame = 1; frame <= effect.value->replayFrames(); ++frame) {
    if (fxgate::CallStatus status = effect.value->update(1.0 / 60); !status) return status;
    const auto rows = effect.value->dump(frame);
    if (!rows) return {rows.code, rows.message};
    std::fputs(rows.value.c_str(), stdout);
  }
  return {};
}

}  // namespace

int main(int argc, char** argv) {
  const std::string id = argc == 2 ? argv[1] : "";
  fxgate::CallStatus status{FXGATE_BAD_ARGUMENT, "usage: dump_simulator snow|lightning"};
  if (id == "snow") status = printDump<Snow>(id);
  if (id == "lightning") status = printDump<Lightning>(id);
  if (!status) std::fprintf(stderr, "%s\n", status.message.c_str());
  return status ? 0 : 1;
}
