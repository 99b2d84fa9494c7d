#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "lint/fix.h"
#include "project/input.h"

namespace fx::lint {

struct Options {
  FixChoice fixes;
  /// Whether fixes go into `Outcome::patch` and leave the files alone.
  bool preview = false;
};

/// What became of one file.
struct Outcome {
  project::InputFile file;
  project::InputKind kind = project::InputKind::Other;
  /// False if a fault kept some rules from running.
  bool complete = true;
  /// With the project's severities and without the waived ones, by their place. After fixes, what is left.
  Findings findings;
  std::size_t waived = 0;
  std::size_t fixed = 0;
  std::string patch;
};

/// Checks effects, scenes and shaders on `settings.jobs` threads. The outcomes are in the order of `files`.
std::vector<Outcome> validate(std::span<const project::InputFile> files, const project::Settings& settings,
                              const Options& options);

}  // namespace fx::lint
