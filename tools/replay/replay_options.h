#pragma once

#include <array>
#include <string_view>

#include "base/finding.h"
#include "command.h"
#include "gate/comparison.h"
#include "gate/conditions.h"
#include "project/settings.h"

/// What `replay-hash`, `diff-frames` and `stats` read and print alike.
namespace fx::tools {

inline constexpr std::array<std::string_view, 3> kAllowableVerdicts{"reshuffled", "added", "removed"};
inline constexpr Option kAllowOption{"--allow", "VERDICT", "Do not fail on these: reshuffled, added, removed",
                                     true, kAllowableVerdicts};
inline constexpr std::array<std::string_view, 3> kAcceptableVerdicts{"reshuffled", "added", "changed"};
inline constexpr Option kOnlyOption{"--only", "VERDICT",
                                    "With --update, accept only these: reshuffled, added, changed", true,
                                    kAcceptableVerdicts};

/// Notes which of the settings came from flags, and reads --simulation where a command declares it.
gate::Conditions conditionsFrom(const Arguments& arguments, const project::Settings& settings);

/// The verdicts that a repeatable option lists, with commas or without. Each must be among its choices.
gate::VerdictSet verdictsFrom(const Arguments& arguments, const Option& option);

/// Ends the run if more than one of these options is given.
void requireAtMostOne(const Arguments& arguments, std::initializer_list<std::string_view> options);

/// For findings that must stay out of a machine-readable standard output.
void logFindings(const Findings& findings);

/// Says in the log how many files were not ours, if any.
void logSkipped(std::size_t count);

}  // namespace fx::tools
