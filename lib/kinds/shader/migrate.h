#pragma once

#include <optional>
#include <string>

#include "base/finding.h"
#include "kinds/shader/read/shader_file.h"

/// Takes a shader from Creator 2 to Creator 3.8. The rewrites (migrate/) work on tokens and can be wrong
/// about unusual code, so no result is handed out until it passes `check` and, where it can be drawn, looks
/// like the original.
namespace fx::shader {

struct Migration {
  /// Empty if `findings` hold an error. A file that is for Creator 3 already keeps its own.
  std::optional<std::string> text;
  Findings findings;
};

/// Rewrites a file of Creator 2.2 to 2.4 for Creator 3.8, keeping its comments and layout, and verifies the
/// result. Threads may call it at once.
Migration migrate(const SourceText& source, const ShaderEnvironment& environment);

}  // namespace fx::shader
