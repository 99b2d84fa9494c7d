#pragma once

#include <cstdint>
#include <string>

#include "effect/effect_file.h"
#include "project/discovery.h"
#include "project/settings.h"

namespace fx::project {

enum class InputKind : std::uint8_t {
  /// Not ours, such as a sprite sheet: skipped and counted.
  Other,
  /// Also a broken file that shows particle keys, and a file that cannot be read at all.
  Effect,
  /// `content.source` and `content.document` are set, and any syntax error is in `content.findings`.
  Scene,
  /// `content.source` is set.
  Shader,
  /// `content.source` is set.
  Baseline,
  /// A frame dump, which is streamed and so not loaded here.
  Dump,
};

struct Input {
  InputFile file;
  InputKind kind = InputKind::Other;
  EffectFile content;
};

/// Reads a file, classifies it by content, and reads the effect if it is one. Faults become findings.
Input loadInput(const InputFile& file, const Settings& settings);

/// The same for bytes that stand in for the file.
Input loadInput(const InputFile& file, std::string bytes, const Settings& settings);

}  // namespace fx::project
