#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "base/finding.h"
#include "effect/effect.h"
#include "runtime/outcome.h"

namespace fx::runtime {

/// An effect as one version of its file described it, without extras. Emitters that drain keep theirs alive.
using Definition = std::shared_ptr<const Effect>;

/// Reads a JSON effect file. As in a replay, an error that leaves the simulation defined is no failure.
Outcome<Definition> readDefinition(const std::string& name, std::string_view bytes);

/// The errors among `findings`, one a line, as the command line prints them.
std::string errorLines(const Findings& findings);

}  // namespace fx::runtime
