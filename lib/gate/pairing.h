#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/result.h"
#include "gate/asset.h"

/// Which file `diff-frames` compares with which. It goes by names alone, and reads none of them.
namespace fx::gate {

/// Two files to compare. One is missing where a file was added or removed.
struct FilePair {
  std::optional<project::InputFile> before;
  std::optional<project::InputFile> after;
  /// Where both belong, if they are copies that lie apart from their textures.
  std::optional<project::InputFile> home;

  /// For each side that is a folder of baselines, opposite a container: those of its parts, each with the
  /// part's name. The first is also that side's file.
  std::array<std::vector<std::pair<std::string, project::InputFile>>, 2> partBaselines;

  /// What a report calls the pair.
  const std::string& path() const;
};

/// Pairs two files, or the files of two folders by their paths within them. A baseline goes by the name of
/// its input. Files that are left over pair up if they differ only in extension, as a plist and its migrated
/// JSON do. A file against a folder is paired with its namesake there; /dev/null or NUL stands for no file.
Result<std::vector<FilePair>> pairPaths(const Workspace& workspace, const std::string& before,
                                        const std::string& after);

/// Pairs the files of two copies of a project by their paths within it.
std::vector<FilePair> pairInProject(const project::Discovery& before, const project::Discovery& after);

}  // namespace fx::gate
