#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/finding.h"
#include "project/input.h"
#include "project/settings.h"

namespace fx::scene {

struct GateOptions {
  /// The device that the scene must fit. Without one it is played on the desktop, and what it would lose
  /// there is only noted.
  std::optional<DeviceProfile> profile;
  /// How many seeds are played, from the scene's own on.
  std::uint32_t seeds = 1;
  std::optional<std::string> frameTimesFile;
};

struct GateResult {
  /// Without those that the input has already.
  Findings findings;
  /// The effects that the scene names, for the caller to check.
  std::vector<project::Input> effects;
};

/// What `validate` says of a scene. Threads may call it at once.
GateResult validateScene(const project::Input& input, const project::Settings& settings,
                         const GateOptions& options);

}  // namespace fx::scene
