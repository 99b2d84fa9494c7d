#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/source.h"
#include "gate/asset.h"

/// Where baselines lie. What is in them is the business of gate/baseline_text.h and of each kind.
namespace fx::gate {

/// What the baseline of an input is called. A name that is too long for a file is cut, and ends in its
/// fingerprint.
std::string baselineNameOf(std::string_view id);

/// The folder that mirrors the inputs. An input is named by its `Asset::id`; each ".." of one outside the
/// root becomes the folder `_parent_`. No link leads a read or a write out of the folder. The workspace must
/// outlive it.
class BaselineFolder {
 public:
  explicit BaselineFolder(const Workspace& workspace);

  /// As reports show it.
  std::string shownPath(std::string_view id) const;

  /// Whether it has a baseline that is fxgate's, to judge by the content.
  bool holdsOurs(std::string_view id) const;

  /// Whether a part of that file has a baseline.
  bool holdsPartsOf(std::string_view id) const;

  /// Empty if there is none.
  OrFinding<std::optional<SourceText>> read(std::string_view id) const;

  Status write(std::string_view id, std::string_view text) const;

  /// As `Files::obstacleToChange`. Ask before writing.
  std::string obstacleTo(std::string_view id) const;

  /// Also removes the folders that this leaves empty.
  Status remove(std::string_view id) const;

  /// The inputs at and below `folder` that have a file called as their baseline, whether they exist or not.
  /// What cannot be listed is added to `faults`.
  void listBaselines(const std::string& folder, std::vector<std::string>& ids, Findings& faults) const;

  /// Whether its baseline is that of an existing file in a project with another root: one whose baselines lie
  /// within this folder, or this one as seen from a subfolder.
  bool belongsElsewhere(std::string_view id) const;

  /// For baselines that lie outside the root: the file that `id` names from a folder above them, which may
  /// have been the root when they were recorded. Empty if there is none.
  std::string namesakeOf(std::string_view id) const;

 private:
  std::string mirrorOf(std::string_view id) const;
  std::string pathOf(std::string_view id) const;
  bool contains(const std::string& path) const;
  std::string placeIn(const std::string& folder, std::string_view id) const;
  std::string idOf(const std::string& folder, std::string_view name) const;

  os::Files& files_;
  const project::Settings& settings_;
  std::string folder_;
  std::string shownFolder_;
};

}  // namespace fx::gate
