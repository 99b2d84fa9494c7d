#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/assignment.h"
#include "base/finding.h"
#include "effect/target.h"
#include "measure/screen_fill.h"
#include "measure/source.h"
#include "scene/device_profile.h"

/// A run's settings as plain data. project/config.h reads them, and tools/options.h lays the flags over them.
namespace fx::project {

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

/// The most that one effect may cost. What is empty has no limit.
struct Budget {
  /// Alive at once.
  std::optional<std::uint32_t> particles;
  /// The area of all quads in one frame, in screens.
  std::optional<double> screens;
  std::optional<std::uint32_t> drawCalls;
  /// Of its distinct textures, at four bytes a pixel.
  std::optional<std::uint64_t> textureBytes;

  bool any() const { return particles || screens || drawCalls || textureBytes; }
};

/// A budget for some files: a profile's if one is named, with `limits` over it.
struct BudgetChoice {
  /// None means every file.
  std::vector<std::string> paths;
  std::string profile;
  Budget limits;
};

/// What one file may cost.
struct Allowance {
  /// The device that the file must fit, if any.
  std::optional<scene::DeviceProfile> profile;
  Budget limits;
};

/// The screen that fill is counted on.
measure::ScreenSize screenOf(const std::optional<scene::DeviceProfile>& profile);

/// What fxgate.toml and the common flags say. Folders are absolute.
struct Settings {
  /// The folder of fxgate.toml, or else the working folder.
  std::string root;

  /// Patterns for paths relative to the root, as project/glob.h reads them. No `include` means everything.
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  /// Whether a walk also leaves out the folders from which a game's engine loads nothing.
  bool onlySources = false;
  /// Searched for textures and sprite sheets, after the effect's own folder.
  std::vector<std::string> textureFolders;
  std::string baselines;
  /// A Cocos Creator engine, for shader chunks. May be empty.
  std::string engineFolder;
  /// The version of Cocos Creator that shaders are read for, such as {3, 6}. Empty leaves it to the project.
  std::vector<std::uint32_t> creator;
  measure::ReplayChoices replay;
  /// Whether an option chose the target. That of fxgate.toml is only for the files that the engine can load.
  bool targetIsOption = false;
  /// Of `--set`, in their order. See gate/overrides.h.
  std::vector<Assignment> assignments;
  unsigned jobs = 1;
  Tolerances tolerance;

  /// The built-in ones, then the project's own.
  std::vector<scene::DeviceProfile> profiles{scene::desktopProfile(), scene::mobileProfile()};
  /// The one that was chosen, if any.
  std::optional<scene::DeviceProfile> profile;
  /// Where several match a file, the later one wins.
  std::vector<BudgetChoice> budgets;
  std::vector<SeverityChoice> severities;
  std::vector<Waiver> waivers;
  Severity failsFrom = Severity::Error;
  /// The file of accepted findings, absolute; it need not exist.
  std::string acceptedFile;

  Target target() const { return replay.readOptions().target; }

  /// Null for an unknown name.
  const scene::DeviceProfile* findProfile(std::string_view name) const;

  std::vector<std::string_view> profileNames() const;

  // Each of these takes a file's path relative to the root.

  /// Whether `include` and `exclude` let it through.
  bool selects(const std::string& inProject) const;

  /// The chosen profile, and over it each `[[budget]]` that matches the file.
  Allowance allowanceFor(const std::string& inProject) const;

  /// Gives its findings the project's severities, and removes those that are off or waived. Returns how many
  /// were waived.
  std::size_t applyPolicy(const std::string& inProject, Findings& findings) const;
};

}  // namespace fx::project
