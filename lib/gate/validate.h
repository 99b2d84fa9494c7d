#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gate/fix.h"
#include "kinds/scene/gate.h"
#include "project/input.h"

namespace fx::gate {

struct ValidateOptions {
  FixChoice fixes;
  /// Whether fixes go into `Outcome::patch` and leave the files alone.
  bool preview = false;
  /// Its profile is chosen for each scene.
  scene::GateOptions scenes;
  /// Passed in, because shaders are a build option. Threads call it at once.
  std::function<Findings(const project::Input&, const project::Settings&)> checkShader;
};

/// What became of one file.
struct Validated {
  project::InputFile file;
  project::InputKind kind = project::InputKind::Other;
  /// False if a fault kept some rules from running.
  bool complete = true;
  /// With the project's severities and without the waived ones, by their place. After fixes, what is left.
  Findings findings;
  std::size_t waived = 0;
  std::size_t fixed = 0;
  std::string patch;
  /// For a scene, the effects that it plays.
  std::vector<project::InputFile> effects;
};

/// Checks effects, scenes and shaders on `settings.jobs` threads. The outcomes are in the order of `files`,
/// which are a part of `library`. After them come effects that a scene plays and the library lacks; those are
/// never fixed.
std::vector<Validated> validate(std::span<const project::InputFile> files,
                                std::span<const project::InputFile> library,
                                const project::Settings& settings, const ValidateOptions& options);

}  // namespace fx::gate
