#pragma once

#include <cstddef>
#include <string>

#include "base/finding.h"
#include "base/result.h"
#include "base/source.h"
#include "kinds/scene/record.h"

/// A scene's baseline, as docs/scene-commands.md describes it. It is text with a line for each event and
/// frame, so that a comparison can name the first that differs without the old scene.
namespace fx::scene {

/// A baseline lists no more; past them, its hashes tell the second in which logic differs.
inline constexpr std::size_t kBaselineEvents = 10'000;

std::string writeBaseline(const Record& record);

OrFinding<Record> readBaseline(const SourceText& baseline);

}  // namespace fx::scene
