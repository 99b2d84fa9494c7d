#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "effect/effect.h"
#include "effect/frame.h"

/// Frame dumps: CSV with a row for each live particle of each frame.
namespace fx::hash {

inline constexpr std::string_view kDumpHeader = "frame,emitter,id,x,y,z,size,rotation,r,g,b,a\n";
inline constexpr std::string_view kFullDumpHeader =
    "frame,emitter,id,x,y,z,size,rotation,r,g,b,a,size_y,cell\n";

/// A particle's values in a full dump: its attributes, and then these two.
inline constexpr std::size_t kHeightColumn = kAttributeCount;
inline constexpr std::size_t kCellColumn = kAttributeCount + 1;
inline constexpr std::size_t kFullColumnCount = kAttributeCount + 2;

constexpr std::string_view columnName(std::size_t column) {
  if (column < kAttributeCount) return kAttributeNames.all[column];
  return column == kHeightColumn ? "size_y" : "cell";
}

inline float valueIn(const ParticleView& particles, std::size_t column, std::uint32_t slot) {
  if (column < kAttributeCount) return particles.columns[column][slot];
  return column == kHeightColumn ? particles.heights()[slot] : particles.cells()[slot];
}

/// Whether an emitter that is dumped has a height, and whether one has a flipbook.
bool usesHeights(const Effect& effect);
bool usesCells(const Effect& effect);

/// Appends a frame's rows in pool order, for `kFullDumpHeader` if `full`. Numbers take the shortest form that
/// restores the float.
void appendDumpRows(std::string& out, std::uint32_t frameNumber, Frame frame, bool full);

/// A user's text as one CSV cell. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csvCell(std::string_view text);

/// The text that `csvCell` was given, from a cell whose CSV quotes have been resolved.
std::string withoutFormulaGuard(std::string_view cell);

}  // namespace fx::hash
