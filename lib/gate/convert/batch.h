#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "gate/convert/outcome.h"
#include "project/input.h"

namespace fx::convert {

class Job;

enum class Mode : std::uint8_t { Write, DryRun, Check };

struct Batch {
  std::vector<project::InputFile> files;
  project::Settings settings;
  /// The output folder as the user named it. Empty to stay where the inputs are.
  std::string out;
  Mode mode = Mode::Write;
  /// Whether a file with other content may be replaced.
  bool force = false;
  /// Told the share of the work that is done, by one thread at a time. May be empty.
  std::function<void(double)> progress;
};

/// The job for an input; null to skip it. Called from several threads.
using JobMaker = std::function<std::unique_ptr<Job>(const project::Input&)>;

/// Converts the files in parallel, and writes them in order. Pictures go to `pictureFolder` under the output
/// folder, or beside their effects if it is empty.
Summary runBatch(const Batch& batch, std::string_view pictureFolder, const JobMaker& makeJob);

}  // namespace fx::convert
