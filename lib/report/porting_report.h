#pragma once

#include <string>
#include <vector>

#include "base/value.h"
#include "gate/diff.h"
#include "report/report.h"

/// What `diff-frames --to-target` prints. It goes by cause, since one decision usually settles many files.
namespace fx::report {

bool isPort(const gate::Diff& diff);

struct ObstacleGroup {
  /// Obstacles of one name. Never empty.
  std::vector<std::pair<const gate::DiffResult*, const gate::Obstacle*>> members;

  std::string remedy() const;
};

/// Those that block come first, and then the larger ones. A file that will not load stands only under the
/// reasons for that.
std::vector<ObstacleGroup> groupByObstacle(const gate::Diff& diff);

/// "2 will not load, 30 need retuning, 90 fine"
std::string readinessInWords(const gate::Diff& diff);

std::string portAsText(const gate::Diff& diff, const Telling& telling);

/// The member `porting` of a result.
Value portingAsJson(const gate::Porting& porting, const std::vector<std::string>& fixed);

}  // namespace fx::report
