#include "kinds/particles/dump/row_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/csv.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/rules/reading.h"
#include "base/rules/replay.h"
#include "base/text.h"
#include "base/utf8.h"

namespace fx::particles {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;
/// Keeps a quote that is never closed from drawing the whole file into memory.
constexpr std::size_t kMostRecordBytes = 1 << 20;

}  // namespace

Result<CsvReader> CsvReader::open(os::Files& files, const std::string& path) {
  auto stream = files.open(path);
  if (!stream) return stream.error();
  return CsvReader(*std::move(stream));
}

Result<bool> CsvReader::refill() {
  text_.erase(0, std::exchange(offset_, 0));
  std::string bytes(kChunkBytes, '\0');
  const Result<std::size_t> count = stream_->read(bytes);
  if (!count) return count.error();
  bytes.resize(*count);
  if (!std::exchange(started_, true)) {
    const SourceText head = decodeSource({}, bytes.substr(0, 512));
    encoding_ = head.encoding;
    bytes.erase(0, head.byteOrderMarks.size());
  }
  if (isUtf16(encoding_)) {
    undecoded_ += bytes;
    text_ += takeUtf16(undecoded_, encoding_ == Encoding::Utf16Be);
  } else {
    text_ += bytes;
  }
  return *count != 0;
}

std::size_t CsvReader::findRecordEnd() const {
  bool quoted = false;
  char previous = ',';
  for (std::size_t i = offset_; i < text_.size(); ++i) {
    const char c = text_[i];
    // One comparison passes over digits, letters and commas: the quote and both line ends lie below them.
    if (c <= '"') {
      // A quote inside a cell that did not start with one is just a character.
      if (c == '"' && honoursQuotes_)
        quoted = !quoted && (isCsvSeparator(previous) || previous == '"' || previous == ' ');
      if (!quoted && (c == '\n' || c == '\r')) return i;
    }
    previous = c;
  }
  return std::string::npos;
}

Result<std::string_view> CsvReader::next() {
  for (;;) {
    line_ = nextLine_;
    const std::size_t end = findRecordEnd();
    if (end == std::string::npos) {
      if (ended_) return std::string_view(text_).substr(std::exchange(offset_, text_.size()));
      if (text_.size() - offset_ > kMostRecordBytes)
        return Error{"a row is longer than 1 MiB, or a quote is never closed"};
      const Result<bool> more = refill();
      if (!more) return more.error();
      ended_ = !*more;
      continue;
    }
    const std::string_view record = std::string_view(text_).substr(offset_, end - offset_);
    offset_ = end + 1;
    const bool completesCrLf = record.empty() && afterCarriageReturn_ && text_[end] == '\n';
    afterCarriageReturn_ = text_[end] == '\r';
    if (!completesCrLf) nextLine_ += 1 + std::count(record.begin(), record.end(), '\n');
    if (!record.empty()) return record;
  }
}

std::string_view RowReader::nameOf(std::size_t column) {
  constexpr std::array<std::string_view, 4> kOthers{"frame", "emitter", "id", "seed"};
  return column < kFrame ? hash::columnName(column) : kOthers[column - kFrame];
}

OrFinding<RowReader> RowReader::open(os::Files& files, const project::InputFile& file) {
  constexpr int kMostTitleRows = 100;
  Result<CsvReader> records = CsvReader::open(files, file.absolute);
  if (!records) return fileFinding(rules::kFileUnreadable, file.path, records.error().message);
  RowReader reader(file.path, *std::move(records));
  for (int i = 0; i < kMostTitleRows; ++i) {
    const Result<std::string_view> record = reader.records_.next();
    if (!record) return reader.fault(rules::kDumpInvalid, record.error().message);
    const OrFinding<bool> found = reader.readHeader(*record);
    if (!found) return found.error();
    if (*found) return reader;
  }
  return fileFinding(rules::kDumpInvalid, file.path, "no header row names the columns frame and x",
                     "a dump is text, so save a workbook as CSV UTF-8");
}

OrFinding<bool> RowReader::readHeader(std::string_view record) {
  // The separator is the one under which this row has the two columns that every dump needs.
  for (const char delimiter : kCsvSeparators) {
    splitCells(record, delimiter, storage_, cells_);
    header_.clear();
    for (const std::string_view cell : cells_) header_.push_back(lowerCase(trimmed(cell)));
    const auto copies = [&](std::string_view name) {
      return std::count(header_.begin(), header_.end(), name);
    };
    if (copies("frame") == 0 || copies("x") == 0) continue;
    for (std::size_t column = 0; column < kKnownCount; ++column) {
      const std::string_view name = nameOf(column);
      if (copies(name) > 1) return fault(rules::kDumpInvalid, fmt::format("two columns are called {}", name));
      if (copies(name) == 1)
        columns_[column] = std::find(header_.begin(), header_.end(), name) - header_.begin();
    }
    // The hash takes a height only beside its width.
    if (!columns_[static_cast<std::size_t>(Attribute::Size)]) columns_[hash::kHeightColumn].reset();
    delimiter_ = delimiter;
    records_.honourQuotes();
    return true;
  }
  return false;
}

bool RowReader::isFiller() const {
  if (std::all_of(cells_.begin(), cells_.end(), [](std::string_view cell) { return cell.empty(); }))
    return true;
  if (cells_[0].starts_with('#') && (columns_[kFrame] == 0 || cells_.size() < header_.size())) return true;
  return std::equal(cells_.begin(), cells_.end(), header_.begin(), header_.end(),
                    [](std::string_view cell, const std::string& name) { return lowerCase(cell) == name; });
}

OrFinding<bool> RowReader::next(DumpRow& row, bool withValues) {
  do {
    const Result<std::string_view> record = records_.next();
    if (!record) return fault(rules::kDumpInvalid, record.error().message);
    if (record->empty()) return false;
    splitCells(*record, delimiter_, storage_, cells_);
  } while (isFiller());
  if (std::optional<Finding> finding = readRow(row, withValues)) return *std::move(finding);
  return true;
}

std::optional<Finding> RowReader::readRow(DumpRow& row, bool withValues) {
  while (cells_.size() > header_.size() && cells_.back().empty()) cells_.pop_back();
  if (cells_.size() > header_.size() ||
      cells_.size() <= *std::max_element(columns_.begin(), columns_.end())) {
    return fault(
        rules::kDumpInvalid,
        fmt::format("this row has {}, and the header {}", counted(cells_.size(), "cell"), header_.size()),
        cells_.size() > header_.size()
            ? "write numbers with a decimal point, and quote names that hold the delimiter"
            : "the file may have been cut short, or hold a row that is no particle");
  }
  if (const auto seed = columns_[kSeed]) row.seed = trimmed(cells_[*seed]);
  if (auto finding = readWhole(kFrame, row.frame)) return finding;
  if (row.frame == 0) {
    return fault(rules::kDumpInvalid, "frames are counted from 1, and this row is of frame 0",
                 "frame 1 is the state after the first update: add 1 to each frame, or leave out frame 0");
  }
  if (row.frame > limits::kFrames) {
    return fault(rules::kLimitExceeded,
                 fmt::format("frame {} is past the limit of {} frames", row.frame, limits::kFrames));
  }
  const auto emitter = columns_[kEmitter];
  row.emitter = emitter ? cells_[*emitter] : "main";
  if (findInvalidUtf8(row.emitter) != std::string_view::npos) {
    return fault(rules::kDumpInvalid, "the emitter's name is not UTF-8, so the dump would get another hash",
                 "save the file as CSV UTF-8");
  }
  // Our own dumps put an apostrophe before a name that a spreadsheet would run as a formula.
  if (row.emitter.find('\'') != std::string_view::npos)
    row.emitter = unguardedName_ = hash::withoutFormulaGuard(row.emitter);
  if (!withValues) return std::nullopt;
  if (auto finding = readWhole(kId, row.id)) return finding;
  for (std::size_t i = 0; i < row.values.size(); ++i) {
    if (auto finding = readValue(i, row.values[i])) return finding;
  }
  return std::nullopt;
}

std::optional<Finding> RowReader::readWhole(Known column, std::uint32_t& value) const {
  const auto index = columns_[column];
  if (!index) return std::nullopt;
  const std::string_view cell = trimmed(cells_[*index]);
  std::optional<std::int64_t> whole = parseInteger(cell);
  if (const std::size_t mark = whole ? std::string_view::npos : cell.find_first_of(".,");
      mark != std::string_view::npos) {
    // "12.0" is 12, but "12.000" may be twelve thousand.
    const std::string_view zeros = cell.substr(mark + 1);
    if (zeros.size() != 3 && zeros.find_first_not_of('0') == std::string_view::npos)
      whole = parseInteger(cell.substr(0, mark));
  }
  if (!whole || *whole < 0 || *whole > UINT32_MAX) {
    return fault(rules::kDumpInvalid,
                 fmt::format("{} is {}, which is not a whole number from 0 to {}", nameOf(column),
                             inQuotes(cell), UINT32_MAX),
                 "write plain digits, without a thousands separator");
  }
  value = static_cast<std::uint32_t>(*whole);
  return std::nullopt;
}

std::optional<Finding> RowReader::readValue(std::size_t column, float& value) {
  const auto index = columns_[column];
  if (!index) return std::nullopt;
  const std::string_view cell = trimmed(cells_[*index]);
  // Spreadsheets in some languages write U+2212.
  constexpr std::string_view kMinusSign = "\xE2\x88\x92";
  const bool negated = cell.starts_with(kMinusSign);
  const std::string_view digits = cell.substr(negated ? kMinusSign.size() : 0);
  std::optional<float> number = parseFloat(digits);
  char mark = cell.find('.') != std::string_view::npos ? '.' : 0;
  if (!number && mark == 0) {
    std::string withPoint(digits);
    std::replace(withPoint.begin(), withPoint.end(), ',', '.');
    number = parseFloat(withPoint);
    mark = ',';
  }
  if (!number) {
    return fault(rules::kDumpInvalid,
                 fmt::format("{} is {}, which is not a finite number", nameOf(column), inQuotes(cell)),
                 "write a plain number, without a unit or a thousands separator");
  }
  // With both marks in one file, one of them parts thousands, and 1,500 could be either number.
  if (mark != 0 && std::exchange(decimalMark_, mark) == (mark == '.' ? ',' : '.')) {
    return fault(rules::kDumpInvalid,
                 fmt::format("{} is {}, but earlier numbers have the other decimal mark", nameOf(column),
                             inQuotes(cell)),
                 "use one decimal mark throughout, and no thousands separator");
  }
  value = negated ? -*number : *number;
  return std::nullopt;
}

measure::Unknowns RowReader::unknowns() const {
  measure::Unknowns unknowns{.ids = !columns_[kId],
                             .emitters = !columns_[kEmitter],
                             .heights = !columns_[hash::kHeightColumn],
                             .cells = !columns_[hash::kCellColumn]};
  for (std::size_t i = 0; i < kAttributeCount; ++i) unknowns.attributes[i] = !columns_[i];
  return unknowns;
}

Finding RowReader::fault(const Rule& rule, std::string message, std::string help) const {
  Finding finding = fileFinding(rule, path_, std::move(message), std::move(help));
  finding.location = {
      .line = static_cast<std::uint32_t>(std::min<std::uint64_t>(records_.line(), UINT32_MAX)),
      .column = 1,
      .endColumn = 1,
      .utf16Column = 1,
      .utf16EndColumn = 1};
  return finding;
}

}  // namespace fx::particles
