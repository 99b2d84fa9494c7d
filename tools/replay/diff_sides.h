#pragma once

#include <optional>
#include <vector>

#include "command.h"
#include "gate/conditions.h"
#include "gate/pairing.h"
#include "gate/revision.h"

namespace fx::tools {

/// What the operands and options of `diff-frames` ask to compare.
struct DiffSides {
  /// With --base; it holds the earlier side's files.
  std::optional<gate::Revision> revision;
  std::vector<gate::FilePair> pairs;
  gate::Conditions before;
  gate::Conditions after;
  /// Each input is compared with itself, under the --to options.
  bool withItself = false;
};

DiffSides diffSidesFrom(const Arguments& arguments);

}  // namespace fx::tools
