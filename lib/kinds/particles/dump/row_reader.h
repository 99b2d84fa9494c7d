#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kinds/particles/dump/csv_reader.h"
#include "measure/source.h"
#include "project/discovery.h"

namespace fx::particles {

/// One particle of one frame. A column that the dump leaves out is 0 or empty, and the emitter then "main".
struct DumpRow {
  /// Any text that tells the runs apart. It and the emitter last until the next row is read.
  std::string_view seed;
  std::string_view emitter;
  std::uint32_t frame = 0;
  std::uint32_t id = 0;
  std::array<float, kAttributeCount> values{};
};

/// Reads a frame dump's rows by the names in its header. It passes over titles above the header, repeated
/// headers, comments, empty rows and unknown columns.
class RowReader {
 public:
  static OrFinding<RowReader> open(const project::InputFile& file);

  /// False at the end. Without `withValues`, only seed, frame and emitter are read.
  OrFinding<bool> next(DumpRow& row, bool withValues = true);

  measure::Unknowns unknowns() const;
  bool hasSeeds() const { return columns_[kSeed].has_value(); }

  /// A finding at the last row.
  Finding fault(const Rule& rule, std::string message, std::string help = {}) const;

 private:
  /// The attributes come first.
  enum Known : std::uint8_t { kFrame = kAttributeCount, kEmitter, kId, kSeed, kKnownCount };

  RowReader(std::string path, CsvReader records) : path_(std::move(path)), records_(std::move(records)) {}

  static std::string_view nameOf(std::size_t column);
  OrFinding<bool> readHeader(std::string_view record);
  bool isFiller() const;
  std::optional<Finding> readRow(DumpRow& row, bool withValues);
  std::optional<Finding> readWhole(Known column, std::uint32_t& value) const;
  std::optional<Finding> readValue(std::size_t column, float& value);

  std::string path_;
  CsvReader records_;
  char delimiter_ = ',';
  /// Once a number has shown it.
  char decimalMark_ = 0;
  std::vector<std::string> header_;
  std::array<std::optional<std::size_t>, kKnownCount> columns_;
  std::vector<std::string_view> cells_;
  std::string storage_;
  std::string unguardedName_;
};

}  // namespace fx::particles
