#include "kinds/particles/dump/csv_reader.h"

#include <algorithm>

#include "base/csv.h"
#include "base/utf8.h"

namespace fx::particles {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;
constexpr std::size_t kMostRecordBytes = 1 << 20;

}  // namespace

Result<CsvReader> CsvReader::open(const std::string& path) {
  Result<os::InputStream> stream = os::InputStream::open(path);
  if (!stream) return stream.error();
  return CsvReader(*std::move(stream));
}

Result<bool> CsvReader::refill() {
  text_.erase(0, std::exchange(offset_, 0));
  std::string bytes(kChunkBytes, '\0');
  const Result<std::size_t> count = stream_.read(bytes);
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

}  // namespace fx::particles
