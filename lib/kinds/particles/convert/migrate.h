#pragma once

#include <functional>
#include <optional>
#include <string>

#include "effect/effect.h"
#include "gate/convert/batch.h"

namespace fx::particles {

struct MigratedShader {
  /// The whole new file; the input's own bytes if it is current. Empty after an error finding.
  std::optional<std::string> bytes;
  Findings findings;
};

struct MigrateOptions {
  /// Changes of look, made after the plain conversion has been verified.
  std::optional<Generator> generator;
  bool fixedTiming = false;
  bool linearColor = false;
  /// Called from several threads. Without it, shader files are skipped.
  std::function<MigratedShader(const project::Input&)> migrateShader;
};

/// Brings legacy files and version 1 to version 2. Without an output folder, JSON effects are rewritten in
/// place, and a legacy file is outdated in a check and an error otherwise.
convert::Summary migrate(const convert::Batch& batch, const MigrateOptions& options);

}  // namespace fx::particles
