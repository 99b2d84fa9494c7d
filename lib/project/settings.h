#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/target.h"

namespace fx::project {

/// How to replay. What is empty comes from a baseline, or else from the effect and the defaults.
struct ReplayChoices {
  std::optional<std::uint32_t> frames;
  std::optional<std::uint32_t> fps;
  std::optional<std::uint32_t> seed;
  /// The hash's quantization steps in one unit.
  std::optional<float> scale;
};

/// What fxgate.toml and the common flags say. Folders are absolute.
struct Settings {
  /// The folder of fxgate.toml, or else the working folder.
  std::string root;
  Target target = Target::Cocos2dx3;
  YAxis yAxis = YAxis::Auto;
  /// Patterns for paths relative to the root, as project/glob.h reads them. No `include` means everything.
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  /// Searched for textures and sprite sheets, after the effect's own folder.
  std::vector<std::string> textureFolders;
  std::string baselines;
  /// A Cocos Creator engine, for shader chunks. May be empty.
  std::string engineFolder;
  ReplayChoices replay;
  unsigned jobs = 1;
};

}  // namespace fx::project
