#pragma once

#include <memory>

#include "gate/convert/job.h"
#include "gate/driver.h"

/// The driver of `migrate` and `export-plist`.
namespace fx::convert {

enum class Mode : std::uint8_t { Write, DryRun, Check };

/// Of an input whose files are not as they should be.
constexpr State stateAfterChange(Mode mode) {
  return mode == Mode::Write ? State::Converted : mode == Mode::DryRun ? State::Planned : State::Outdated;
}

struct MigrateOptions {
  /// Changes of look, made after the plain conversion has been verified.
  std::optional<Generator> generator;
  bool fixedTiming = false;
  bool linearColor = false;
};

struct ExportOptions {
  /// Whether the texture goes into the plist, and not beside it.
  bool embed = false;
  /// Whether to write the nearest plists of an effect that a plist cannot hold.
  bool allowLoss = false;
};

/// One run of `migrate` or `export-plist`, and what its jobs share.
struct Batch {
  const gate::Workspace& workspace;
  /// The output folder as the user named it. Empty to stay where the inputs are.
  std::string out;
  Mode mode = Mode::Write;
  /// Whether a result with other content may be replaced, and a stale one removed.
  bool force = false;
  MigrateOptions migration;
  ExportOptions exporting;
  PictureStore pictures{workspace.files()};
};

struct Summary {
  /// In the order of the inputs.
  std::vector<Converted> outcomes;
  /// Notes on files in the output folder that belong to no input, and on `waiting`.
  Findings leftovers;
  /// Files that are not ours, or that an earlier run wrote.
  std::size_t skipped = 0;
  /// Components that a check passed over, since none has a result yet.
  std::size_t waiting = 0;

  std::size_t count(State state) const;
  std::size_t count(Severity severity) const;
  bool passed() const { return count(State::Failed) + count(State::Outdated) == 0; }
};

/// `Kind::migrate` or `Kind::exportPlist`.
using JobMaker = std::unique_ptr<Job> (gate::Kind::*)(const gate::Asset&, Batch&) const;

/// Converts the files in parallel, and writes them in order. Pictures go to `pictureFolder` under the output
/// folder, or beside their effects if it is empty.
Summary runBatch(Batch& batch, std::span<const project::InputFile> inputs, JobMaker makeJob,
                 std::string_view pictureFolder, const gate::Progress& progress = {});

}  // namespace fx::convert
