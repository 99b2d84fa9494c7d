#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/source.h"
#include "measure/source.h"
#include "os/files.h"
#include "project/discovery.h"
#include "sim/hash/dump_writer.h"

/// The rows of a frame dump, in two steps: `CsvReader` finds the records, and `RowReader` gives their cells a
/// meaning. A dump may be larger than memory, so both hold one chunk of it at a time. It may also have been
/// through a spreadsheet, so they accept what one does to a table, but refuse a number that could be read in
/// two ways.
namespace fx::particles {

/// Streams the records of a delimited text file as spreadsheets save it: UTF-8 or UTF-16, any line ends, and
/// quoted cells that may hold delimiters and line ends.
class CsvReader {
 public:
  static Result<CsvReader> open(os::Files& files, const std::string& path);

  /// The next record, which lasts until the following call. Empty records are passed over, so an empty result
  /// is the end of the file.
  Result<std::string_view> next();

  /// Where the last record began, counted from 1.
  std::uint64_t line() const { return line_; }

  /// From now on, a line end inside quotes does not end a record. It is off above the header, where a stray
  /// quote in a title would swallow the rest of the file.
  void honourQuotes() { honoursQuotes_ = true; }

 private:
  explicit CsvReader(std::unique_ptr<os::FileReader> stream) : stream_(std::move(stream)) {}

  /// Drops what was consumed and appends more text; false at the end of the file.
  Result<bool> refill();
  std::size_t findRecordEnd() const;

  std::unique_ptr<os::FileReader> stream_;
  std::string text_;
  std::size_t offset_ = 0;
  bool started_ = false;
  bool ended_ = false;
  bool honoursQuotes_ = false;
  bool afterCarriageReturn_ = false;
  Encoding encoding_ = Encoding::Utf8;
  /// The start of a UTF-16 character that the next chunk completes.
  std::string undecoded_;
  std::uint64_t line_ = 0;
  std::uint64_t nextLine_ = 1;
};

/// One particle of one frame. A column that the dump leaves out is 0 or empty, and the emitter then "main".
struct DumpRow {
  /// Any text that tells the runs apart. It and the emitter last until the next row is read.
  std::string_view seed;
  std::string_view emitter;
  std::uint32_t frame = 0;
  std::uint32_t id = 0;
  std::array<float, hash::kFullColumnCount> values{};
};

/// Reads a frame dump's rows by the names in its header. It passes over titles above the header, repeated
/// headers, comments, empty rows and unknown columns.
class RowReader {
 public:
  static OrFinding<RowReader> open(os::Files& files, const project::InputFile& file);

  /// False at the end. Without `withValues`, only seed, frame and emitter are read.
  OrFinding<bool> next(DumpRow& row, bool withValues = true);

  measure::Unknowns unknowns() const;
  bool hasSeeds() const { return columns_[kSeed].has_value(); }

  /// A finding at the last row.
  Finding fault(const Rule& rule, std::string message, std::string help = {}) const;

 private:
  /// A particle's values come first.
  enum Known : std::uint8_t { kFrame = hash::kFullColumnCount, kEmitter, kId, kSeed, kKnownCount };

  RowReader(std::string path, CsvReader records) : path_(std::move(path)), records_(std::move(records)) {}

  static std::string_view nameOf(std::size_t column);
  OrFinding<bool> readHeader(std::string_view record);
  /// An empty row, a comment, or the header again, as where dumps were joined.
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
