#pragma once

#include <span>
#include <string>

#include "report/cause_groups.h"

namespace fx::tools {

/// For a terminal. The worst results come with all their details, and the rest with a line each.
std::string diffAsText(const gate::Diff& diff, std::span<const report::CauseGroup> groups, bool color);

/// As schemas/diff-frames-1.schema.json describes it.
std::string diffAsJson(const gate::Diff& diff, std::span<const report::CauseGroup> groups);

}  // namespace fx::tools
