#pragma once

#include <span>
#include <string>

#include "replay/cause_groups.h"

namespace fx::tools {

/// For a terminal. The worst results come with all their details, and the rest with a line each.
std::string diffAsText(const replay::Diff& diff, std::span<const replay::CauseGroup> groups, bool color);

/// As schemas/diff-frames-1.schema.json describes it.
std::string diffAsJson(const replay::Diff& diff, std::span<const replay::CauseGroup> groups);

}  // namespace fx::tools
