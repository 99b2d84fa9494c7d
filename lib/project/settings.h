#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/rule.h"
#include "model/target.h"
#include "project/profile.h"

namespace fx::project {

/// How to replay. What is empty comes from a baseline, or else from the effect and the defaults.
struct ReplayChoices {
  std::optional<std::uint32_t> frames;
  std::optional<std::uint32_t> fps;
  std::optional<std::uint32_t> seed;
  /// The hash's quantization steps in one unit.
  std::optional<float> scale;
};

/// How far particles may lie apart and still be `close`. What is empty must be equal.
struct Tolerances {
  std::optional<double> position;
  std::optional<double> shape;
  std::optional<double> color;
};

/// Another severity for a rule; none turns it off.
struct SeverityChoice {
  const Rule* rule = nullptr;
  std::optional<Severity> severity;
};

/// Rules that do not apply to some files.
struct Waiver {
  std::vector<std::string> paths;
  std::vector<const Rule*> rules;
  std::string reason;
};

/// A budget for some files: a profile's if one is named, with `limits` over it.
struct BudgetChoice {
  /// None means every file.
  std::vector<std::string> paths;
  std::string profile;
  Budget limits;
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
  Tolerances tolerance;

  /// The built-in ones, then the project's own.
  std::vector<Profile> profiles{desktopProfile(), mobileProfile()};
  /// The one that was chosen, if any.
  std::optional<Profile> profile;
  /// Where several match a file, the later one wins.
  std::vector<BudgetChoice> budgets;
  std::vector<SeverityChoice> severities;
  std::vector<Waiver> waivers;
  Severity failsFrom = Severity::Error;
  /// The file of accepted findings, absolute; it need not exist.
  std::string acceptedFile;

  /// Null for an unknown name.
  const Profile* findProfile(std::string_view name) const {
    for (const Profile& known : profiles) {
      if (known.name == name) return &known;
    }
    return nullptr;
  }

  std::vector<std::string_view> profileNames() const {
    std::vector<std::string_view> names;
    names.reserve(profiles.size());
    for (const Profile& known : profiles) names.emplace_back(known.name);
    return names;
  }
};

}  // namespace fx::project
