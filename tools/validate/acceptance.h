#pragma once

#include <span>
#include <string>
#include <vector>

#include "command.h"
#include "gate/accepted.h"
#include "gate/validate.h"
#include "report/report.h"
#include "report/shard.h"

namespace fx::tools {

/// The file of accepted findings in one run of `validate`: --accepted, --accept, --prune and
/// --ignore-accepted.
class Acceptance {
 public:
  /// Reads the file, so that a fault in it ends the run before the work.
  Acceptance(const Arguments& arguments, const project::Settings& settings);

  /// Moves the findings that are not accepted into `report`, and writes the file if the user asked.
  void sift(std::vector<gate::Validated>& outcomes, const project::Discovery& discovery, const Shard& shard,
            report::Report& report);

 private:
  const project::Settings& settings_;
  std::string path_;
  bool accepts_;
  bool prunes_;
  gate::AcceptedFindings accepted_;
};

}  // namespace fx::tools
