#pragma once

#include <cstdint>
#include <string_view>

#include "base/names.h"

namespace fx {

/// Error: the effect fails to load, crashes, never shows or breaks a budget. Warning: it plays, but hardly as
/// its author meant. Note: a matter of taste, or a pattern that is common in shipped files.
enum class Severity : std::uint8_t { Note, Warning, Error };
inline constexpr Names<Severity, 3> kSeverityNames{{"note", "warning", "error"}};

/// One row of the table that feeds the checks, `explain`, the docs and SARIF. The rows are in base/rules/.
struct Rule {
  std::string_view name;
  Severity severity;
  /// What it checks, in one line.
  std::string_view summary;
  /// What the player sees when it is broken.
  std::string_view why;
  std::string_view fix;
};

}  // namespace fx
