#pragma once

#include <cstddef>
#include <string>

#include "effect/effect.h"
#include "measure/look_difference.h"
#include "project/settings.h"

/// How far a plist plays from its source, an effect of one emitter.
namespace fx::particles {

/// From this deviation on, `visibilityInWords` calls a difference noticeable.
inline constexpr double kNoticeable = 0.25;

/// Compares the plists of one effect with its emitters. These share the seeds that one comparison may take,
/// so that many emitters cost little more than one. The arguments must outlive it.
class ExportMeter {
 public:
  /// `path` is what a finding names.
  ExportMeter(const std::string& path, const project::Settings& settings, std::size_t emitters)
      : path_(path), settings_(settings), emitters_(emitters) {}

  OrFinding<measure::LookDifference> compare(Effect source, const Effect& plist) const;

  /// Whether nothing noticeable is left once both have one timing, generator and emission.
  bool differInTimingAlone(const Effect& source, const Effect& plist) const;

  /// Cocos2d-x stops its clock while the pool is full, and so shows fewer particles than its rate promises.
  /// Where `fitted` has a pool in place of the source's rate, makes it up to a tenth larger if that plays
  /// closer.
  void tunePool(const Effect& source, Emitter& fitted) const;

 private:
  const std::string& path_;
  const project::Settings& settings_;
  std::size_t emitters_;
};

/// About how many particle steps one replay of `frames` takes, for the effect or for its plists.
double stepsOf(const Effect& effect, std::uint32_t frames);

}  // namespace fx::particles
