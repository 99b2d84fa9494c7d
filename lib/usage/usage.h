#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/finding.h"
#include "base/names.h"
#include "os/files.h"
#include "project/asset_index.h"
#include "project/game.h"
#include "project/settings.h"
#include "usage/mention.h"

/// Who uses each effect of a game, and which loads find none. docs/reference/projects.md has the rules.
/// Whatever cannot be known counts against a finding. Paths are as reports show them, unless they are called
/// absolute.
namespace fx::usage {

/// One place that names an effect.
struct Use {
  /// A `Computed` name is one that the effect's fits, among others.
  enum class How : std::uint8_t { Loaded, Named, Computed };
  static constexpr Names<How, 3> kHowNames{{"loaded", "named", "computed"}};

  std::string path;
  /// 0 in a binary file.
  std::uint32_t line = 0;
  How how = How::Named;
  std::vector<Override> overrides;
  /// Where those stand: in `path`, or in the file of the function that loads for it.
  std::string overridesPath;
};

struct EffectUsage {
  /// In the order of `How`, and then of their places.
  std::vector<Use> uses;
  /// There are none, and all of the game could be read.
  bool isUnused = false;
  /// Every load is followed by code that sets the texture.
  bool getsTextureFromCode = false;
};

/// A file of code, or a layout, that loads effects.
struct Loader {
  std::string absolute;
  /// Its `effect-missing`.
  Findings findings;
};

struct GameUsage {
  /// In the order in which they were asked about.
  std::vector<EffectUsage> effects;
  /// Sorted by folder and name.
  std::vector<Loader> loaders;
};

/// Reads the game on the settings' threads. `effects` are absolute paths within it.
GameUsage scanGame(os::Files& files, const project::Settings& settings, const project::Games& games,
                   const project::AssetIndex& ids, const project::Game& game,
                   std::span<const std::string> effects);

/// Whether a scan could find a load in this file. It looks at no other.
bool mayLoadEffects(const os::Files& files, const project::Game& game, const std::string& path);

/// "loaded at Classes/Battle.cpp:5, then setDuration (line 6)".
std::string describe(const Use& use);

}  // namespace fx::usage
