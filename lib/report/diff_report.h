#pragma once

#include <string>

#include "gate/diff.h"
#include "report/report.h"

/// What `diff-frames` prints. `byCause` is for inputs that were compared with themselves under other
/// settings: it lists those that differ under each thing that the settings changed in them.
namespace fx::report {

/// For a terminal. The worst results come with all their details, and the rest with a line each.
std::string diffAsText(const gate::Diff& diff, bool byCause, const Telling& telling);

/// As schemas/diff-frames-1.schema.json describes it.
std::string diffAsJson(const gate::Diff& diff, bool byCause);

/// For the formats of CI services: a finding for each result that differs, which is a note if it is allowed.
Report diffAsFindings(const gate::Diff& diff, const gate::Kinds& kinds, const gate::Allowed& allowed);

/// A finding as the JSON of `stats` and `diff-frames` has it.
Value findingAsJson(const Finding& finding);

}  // namespace fx::report
