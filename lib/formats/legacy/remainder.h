#pragma once

#include <string_view>

#include "effect/effect_file.h"
#include "effect/target.h"

/// What a legacy file holds beyond that which engines read: comments, text in a declared code page, and
/// markup that no key stands for. Only a conversion cares, since its result takes the file's place.
namespace fx::legacy {

/// An effect's `extras` hold the comments of an XML file under this name, as a list of texts.
inline constexpr std::string_view kCommentsName = "comments";

/// The effect of `file`, which was read with `options`, with as much of the remainder in its extras as JSON
/// can hold. Each part that it cannot gets a `conversion-loss` finding.
Effect withRemainder(const EffectFile& file, const ReadOptions& options, Findings& findings);

}  // namespace fx::legacy
