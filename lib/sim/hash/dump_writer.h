#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "effect/frame.h"

/// Frame dumps: CSV with a row for each live particle of each frame.
namespace fx::hash {

inline constexpr std::string_view kDumpHeader = "frame,emitter,id,x,y,z,size,rotation,r,g,b,a\n";

/// Appends a frame's rows in pool order. Numbers take the shortest form that restores the float.
void appendDumpRows(std::string& out, std::uint32_t frameNumber, Frame frame);

/// A user's text as one CSV cell. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csvCell(std::string_view text);

/// The text that `csvCell` was given, from a cell whose CSV quotes have been resolved.
std::string withoutFormulaGuard(std::string_view cell);

}  // namespace fx::hash
