#pragma once

#include <span>
#include <string>
#include <vector>

#include "report/report.h"

/// Findings and other lists for a terminal or a log. A list stays short unless the user asks for all of it,
/// and says what it has left out. Each finding that is listed starts with its `headline`, by which editors
/// and CI services find it.
namespace fx::report {

/// Its headline, the line with the place marked, and the help.
std::string findingText(const Finding& finding, const Telling& telling = {});

/// By rule, worst first, with a few examples of each. Or all in the given order, if the user asked for them.
std::string findingsText(std::span<const Finding* const> findings, const Telling& telling);

/// The same for those of `findings` from the severity `least` up.
std::string findingsText(const Findings& findings, Severity least, const Telling& telling);

/// The first few of `entries`, each of which ends with a newline.
std::string shortList(std::span<const std::string> entries, std::string_view indent, const Telling& telling);

/// "3 notes", and how to see them if they are `hidden`.
std::string notesInWords(std::size_t count, bool hidden);

}  // namespace fx::report
