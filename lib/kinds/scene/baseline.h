#pragma once

#include <string>

#include "base/finding.h"
#include "base/result.h"
#include "base/source.h"
#include "kinds/scene/record.h"

/// A scene's baseline, as docs/internals/byte-layouts.md describes it. The parameters come first, a line
/// each, and what follows from them takes a few long lines, so that its diff reads like the edit.
namespace fx::scene {

/// In format 2. `record` is that of a run.
std::string writeBaseline(const Record& record);

/// Of either format.
OrFinding<Record> readBaseline(const SourceText& baseline);

}  // namespace fx::scene
