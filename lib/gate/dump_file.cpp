#include "gate/dump_file.h"

#include "measure/play.h"
#include "sim/hash/dump_writer.h"

namespace fx::gate {

constexpr os::OutputKind kDumpFile{
    "a frame dump that fxgate wrote", [](std::string_view bytes) {
      return bytes.starts_with(hash::kDumpHeader.substr(0, hash::kDumpHeader.size() - 1));
    }};

Result<Findings> writeDump(os::Files& files, const measure::Playback& playback, const std::string& path) {
  if (auto refusal = playback.source->refusalOfRuns(1, playback.settings.frames))
    return Findings{*std::move(refusal)};
  const auto created = files.create(path, kDumpFile);
  if (!created) return created.error();
  os::FileWriter& file = **created;
  measure::FrameSource& source = *playback.source;
  const bool full = source.hasHeightsOrCells();
  file.write(full ? hash::kFullDumpHeader : hash::kDumpHeader);
  std::string rows;
  source.restart(0);
  for (std::uint32_t number = 1; number <= playback.settings.frames && !file.failed(); ++number) {
    const OrFinding<Frame> frame = source.next();
    if (!frame) return Findings{frame.error()};
    if (hash::digestFrame(*frame).nonFinite)
      return Findings{measure::nonFiniteFinding(source.path(), number, *frame)};
    rows.clear();
    hash::appendDumpRows(rows, number, *frame, full);
    file.write(rows);
  }
  if (const Status committed = file.commit(); !committed) return committed.error();
  return Findings();
}

}  // namespace fx::gate
