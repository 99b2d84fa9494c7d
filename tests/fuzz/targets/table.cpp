#include <algorithm>

#include "base/source.h"
#include "fuzz/targets.h"
#include "kinds/particles/dump/dump_source.h"
#include "kinds/scene/frame_times.h"
#include "sim/hash/frame_hash.h"

namespace fx::fuzz {
namespace {

Inputs tableSeeds() {
  Inputs seeds = filesIn({"tests/fixtures/engine/exact"}, {"e01.csv", "e07.csv"});
  for (std::string& seed : seeds) seed.resize(seed.rfind('\n', 600) + 1);
  seeds.push_back(encodeLike({.encoding = Encoding::Utf16Be, .byteOrderMarks = "\xFE\xFF"}, seeds.front()));
  return seeds;
}

/// Of the first frames of a run. Empty after a fault.
std::optional<std::uint64_t> hashOfRun(particles::DumpSource& dump, std::uint32_t run) {
  dump.restart(run);
  hash::ReplayHash replay;
  for (std::uint32_t number = 0; number <= std::min(dump.length(), 40U); ++number) {
    const OrFinding<Frame> frame = dump.next();
    if (!frame) {
      requireSound({frame.error()}, {});
      return std::nullopt;
    }
    replay.add(hash::digestFrame(*frame).sums);
  }
  return replay.value();
}

bool runDump(std::string_view bytes) {
  const auto opened =
      particles::DumpSource::open(files(), {.path = "a.csv", .absolute = scratchFile("a.csv", bytes)}, {});
  if (!opened) {
    requireSound({opened.error()}, {});
    return false;
  }
  particles::DumpSource& dump = **opened;
  const std::optional<std::uint64_t> first = hashOfRun(dump, 0);
  if (dump.runs() > 1) hashOfRun(dump, dump.runs() - 1);
  require(!first || hashOfRun(dump, 0) == first, "a dump plays the same again");
  return first.has_value();
}

bool runFrameTimes(std::string_view bytes) {
  const SourceText source = decodeSource("a.csv", std::string(bytes));
  Findings findings;
  Reporter reporter(source, findings);
  const std::vector<float> times = scene::readFrameTimes(reporter);
  requireSound(findings, source);
  require(times.empty() == hasErrors(findings), "there are frame times or an error");
  for (const float ms : times) require(ms >= 0 && ms <= 60'000, "a frame time is in range");
  return !times.empty();
}

}  // namespace

Fuzzer tableFuzzer() {
  return {"table", tableSeeds, [](std::string_view bytes) { return runFrameTimes(bytes) || runDump(bytes); }};
}

}  // namespace fx::fuzz
