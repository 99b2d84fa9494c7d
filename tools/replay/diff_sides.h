#pragma once

#include <optional>
#include <vector>

#include "command.h"
#include "replay/conditions.h"
#include "replay/pairing.h"
#include "replay/revision.h"

namespace fx::tools {

/// What the operands and options of `diff-frames` ask to compare.
struct DiffSides {
  /// With --base; it holds the earlier side's files.
  std::optional<replay::Revision> revision;
  std::vector<replay::FilePair> pairs;
  replay::Conditions before;
  replay::Conditions after;
  /// Each input is compared with itself, under the --to options.
  bool withItself = false;
};

DiffSides diffSidesFrom(const Arguments& arguments);

}  // namespace fx::tools
