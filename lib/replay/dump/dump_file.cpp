#include "replay/dump/dump_file.h"

#include "base/os/atomic_file.h"
#include "hash/dump_writer.h"
#include "replay/play.h"

namespace fx::replay {

Result<Findings> writeDump(const Playback& playback, const std::string& path) {
  Result<os::AtomicFile> file = os::AtomicFile::create(path);
  if (!file) return file.error();
  file->write(hash::kDumpHeader);
  std::string rows;
  FrameSource& source = *playback.source;
  source.restart(0);
  for (std::uint32_t number = 1; number <= playback.settings.frames && !file->failed(); ++number) {
    const Played<Frame> frame = source.next();
    if (!frame) return Findings{frame.error()};
    if (hash::digestFrame(*frame).nonFinite) return Findings{nonFiniteFinding(source.path(), number, *frame)};
    rows.clear();
    hash::appendDumpRows(rows, number, *frame);
    file->write(rows);
  }
  if (const Status committed = file->commit(); !committed) return committed.error();
  return Findings();
}

}  // namespace fx::replay
