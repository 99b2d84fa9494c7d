#pragma once

#include <string>

#include "base/finding.h"
#include "base/result.h"
#include "measure/source.h"
#include "os/files.h"

/// The file of `replay-hash --dump`. A dump can be far larger than memory should hold, so it is never built
/// whole.
namespace fx::gate {

/// Goes by our own header, so a table that an engine or a spreadsheet wrote is none.
extern const os::OutputKind kDumpFile;

/// Streams a replay to a frame dump, which appears whole or not at all. The findings are those that ended the
/// replay; an error is a file that cannot be written.
Result<Findings> writeDump(os::Files& files, const measure::Playback& playback, const std::string& path);

}  // namespace fx::gate
