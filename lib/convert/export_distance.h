#pragma once

#include <string>

#include "model/effect.h"
#include "project/settings.h"
#include "replay/look_difference.h"

/// How far a plist plays from its source, an effect of one emitter. `path` is what a finding names.
namespace fx::convert {

/// From this deviation on, `replay::visibilityInWords` calls a difference noticeable.
inline constexpr double kNoticeable = 0.25;

struct ExportDistance {
  replay::LookDifference whole;
  /// Whether nothing noticeable is left once both have one timing, generator and emission.
  bool isTimingAlone = true;
};

replay::Played<ExportDistance> measureExport(const std::string& path, const Effect& source,
                                             const Effect& plist, const project::ReplayChoices& choices);

/// Cocos2d-x stops its clock while the pool is full, and so shows fewer particles than its rate promises.
/// Where `fitted` has a pool in place of the source's rate, makes it up to a tenth larger if that plays
/// closer.
void tunePool(const std::string& path, const Effect& source, Emitter& fitted,
              const project::Settings& settings);

}  // namespace fx::convert
