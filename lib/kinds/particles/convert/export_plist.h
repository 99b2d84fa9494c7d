#pragma once

#include "gate/convert/batch.h"

namespace fx::particles {

struct ExportOptions {
  /// Whether the texture goes into the plist, and not beside it.
  bool embed = false;
  /// Whether to write the nearest plists of an effect that a plist cannot hold.
  bool allowLoss = false;
};

/// Writes plists for the target of the settings. The batch needs an output folder.
convert::Summary exportPlists(const convert::Batch& batch, const ExportOptions& options);

}  // namespace fx::particles
