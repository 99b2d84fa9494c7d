#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/source.h"
#include "os/files.h"

namespace fx::particles {

/// Streams the records of a delimited text file as spreadsheets save it: UTF-8 or UTF-16, any line ends, and
/// quoted cells that may hold delimiters and line ends.
class CsvReader {
 public:
  static Result<CsvReader> open(const std::string& path);

  /// The next record, which lasts until the following call. Empty records are passed over, so an empty result
  /// is the end of the file.
  Result<std::string_view> next();

  /// Where the last record began, counted from 1.
  std::uint64_t line() const { return line_; }

  /// From now on, a line end inside quotes does not end a record.
  void honourQuotes() { honoursQuotes_ = true; }

 private:
  explicit CsvReader(os::InputStream stream) : stream_(std::move(stream)) {}

  /// Drops what was consumed and appends more text; false at the end of the file.
  Result<bool> refill();
  std::size_t findRecordEnd() const;

  os::InputStream stream_;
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

}  // namespace fx::particles
