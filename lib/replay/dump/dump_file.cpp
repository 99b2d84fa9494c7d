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
  const auto played =
      hashReplay(*playback.source, playback.settings, [&](std::uint32_t number, Frame frame, const auto&) {
        rows.clear();
        hash::appendDumpRows(rows, number, frame);
        file->write(rows);
      });
  if (!played) return Findings{played.error()};
  if (const Status committed = file->commit(); !committed) return committed.error();
  return Findings();
}

}  // namespace fx::replay
