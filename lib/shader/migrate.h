#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/finding.h"
#include "shader/read/shader_file.h"

namespace fx::shader {

struct Migration {
  enum class Proof : std::uint8_t {
    Current,   ///< The file is for Creator 3 already, and `text` is its own.
    Compiled,  ///< No pictures could be drawn; a note says why.
    Drawn,     ///< It compiles, and draws what the original draws.
  };

  /// Empty if `findings` hold an error.
  std::optional<std::string> text;
  Proof proof = Proof::Compiled;
  Findings findings;
};

/// Rewrites a file of Creator 2.2 to 2.4 for Creator 3.8, keeping its comments and layout, and verifies the
/// result. Threads may call it at once.
Migration migrate(const SourceText& source, const Site& site);

}  // namespace fx::shader
