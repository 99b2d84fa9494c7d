#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "os/files.h"
#include "project/game.h"
#include "project/settings.h"

/// From the paths on a command line to a list of files. Only names count here; gate/asset.h looks at content.
namespace fx::project {

inline constexpr std::string_view kBaselineExtension = ".baseline";

/// A file that may be an input. Its content has not been read yet.
struct InputFile {
  /// As the user would write it: the path that they named, and the way from there. Reports show it.
  std::string path;
  std::string absolute;
  /// Relative to the project root; starts with ".." for a file outside it. Baselines and settings go by it.
  std::string inProject;
  /// Relative to the folder that was named, or the file's name if it was named itself. Outputs mirror it.
  std::string inArgument;
  bool namedDirectly = false;
  /// Why a folder or link that the walk met cannot be read; else empty.
  std::string obstacle;
  /// The project that it lies in. Null if none is recognised.
  std::shared_ptr<const Game> game;
  /// Those that were named as `FILE#PART`. None stands for all.
  std::vector<std::string> parts;
  /// For a copy that lies apart from its project: the absolute path where it belongs.
  std::string home;
  /// Whether it is to be loaded as one `gate::Whole`, if it has parts.
  bool asWhole = false;

  /// The folder that the user named, or that of the file that they named. Absolute.
  std::string namedFolder() const;
};

struct Discovery {
  /// In the order of the arguments, sorted within each folder, and each file once.
  std::vector<InputFile> files;
  /// The named folders, relative to the project root.
  std::vector<std::string> walkedFolders;
  /// Likewise the named files that `include` or `exclude` leave out.
  std::vector<std::string> leftOut;
  /// The projects that the arguments lie in or hold, each once.
  std::vector<std::shared_ptr<const Game>> games;
};

/// Lists the files that are named, and under the named folders those with one of the `extensions`. Hidden
/// folders are not entered. The baselines folder is, since effects may lie there too, but its baselines count
/// only if it was named. Nor is what is `FolderRole::NotTheGames`, unless `include` spells it out. Fails on a
/// path that does not exist.
Result<Discovery> discover(const os::Files& files, const Settings& settings, const Games& games,
                           std::span<const std::string> arguments,
                           std::span<const std::string_view> extensions);

/// The patterns of `include` that match nothing in the project, as a misspelt one does.
std::vector<std::string> idleIncludes(const os::Files& files, const Settings& settings);

/// Describes one file as if it were named directly. A `path` that leads nowhere may be `FILE#PART`.
InputFile inputFile(const os::Files& files, const Settings& settings, const Games& games,
                    const std::string& path);

}  // namespace fx::project
