#pragma once

#include <optional>

#include "gate/kind.h"

namespace fx::particles {

/// `Kind::lint` for a `gate::Whole`: the `budget-` rules, for its components together.
std::optional<gate::LintResult> lintWhole(const gate::Asset& whole);

}  // namespace fx::particles
