#pragma once

#include <span>
#include <vector>

#include "gate/asset.h"

/// `--set`: values that a run plays in place of those in the files. Each goes to the inputs that have its
/// name, and no file is touched.
namespace fx::gate {

/// A broken file cannot tell which names it has. It fails the run by itself.
bool isTooBrokenToAsk(const Asset& asset);

/// The asset with each of `assignments` that it has a name for.
Asset overridden(Asset asset, std::span<const Assignment> assignments);

/// `Workspace::examine`, with the assignments of the workspace's settings.
Loaded loadOverridden(const Workspace& workspace, const project::InputFile& file, bool expected = false);

/// Who has the name of one assignment.
struct NameUse {
  std::size_t inputsWith = 0;
  std::size_t inputsWithout = 0;
  /// The name of an input whose baseline could not tell the value from its file's own; else empty.
  std::string unrecordable;
  /// Whether an input lacks it whose kind `keepsAssignments`, and so can report that by itself.
  bool refusedByKind = false;
  /// From the first input without it that has a suggestion.
  std::string help;
};

/// One entry for each of the settings' assignments, over the inputs at and below `paths`. Fails if the values
/// break an input that loads without them.
Result<std::vector<NameUse>> surveyNames(const Workspace& workspace, std::span<const std::string> paths);

}  // namespace fx::gate
