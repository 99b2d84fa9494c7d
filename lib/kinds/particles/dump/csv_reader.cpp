#include "kinds/particles/dump/csv_reader.h"

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"

namespace fx::particles {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;
constexpr std::size_t kMostRecordBytes = 1 << 20;

/// Reads a quoted cell from after its opening quote, and returns the offset after the closing one.
std::size_t unquote(std::string_view record, std::size_t offset, std::string& storage) {
  for (; offset < record.size(); ++offset) {
    if (record[offset] == '"' && (++offset == record.size() || record[offset] != '"')) break;
    storage += record[offset];
  }
  return offset;
}

}  // namespace

Result<CsvReader> CsvReader::open(const std::string& path) {
  Result<os::InputStream> stream = os::InputStream::open(path);
  if (!stream) return stream.error();
  return CsvReader(*std::move(stream));
}

void CsvReader::appendUtf16(std::string_view bytes) {
  const std::size_t high = encoding_ == Encoding::Utf16Be ? 0 : 1;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const char32_t unit =
        static_cast<unsigned char>(bytes[i + high]) << 8 | static_cast<unsigned char>(bytes[i + 1 - high]);
    const char32_t earlier = std::exchange(highSurrogate_, 0);
    if (unit >= 0xD800 && unit < 0xDC00) {
      highSurrogate_ = unit;
    } else if (unit >= 0xDC00 && unit < 0xE000) {
      appendUtf8(text_, earlier != 0 ? 0x10000 + ((earlier - 0xD800) << 10) + (unit - 0xDC00)
                                     : kReplacementCharacter);
    } else {
      appendUtf8(text_, unit);
    }
  }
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
  if (encoding_ == Encoding::Utf16Le || encoding_ == Encoding::Utf16Be) {
    appendUtf16(bytes);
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
        quoted = !quoted && std::string_view(",;\t|\" ").find(previous) != std::string_view::npos;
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

void splitRecord(std::string_view record, char delimiter, std::string& storage,
                 std::vector<std::string_view>& cells) {
  cells.clear();
  storage.clear();
  storage.reserve(record.size());
  for (std::size_t start = 0; start <= record.size();) {
    while (start < record.size() && record[start] == ' ') ++start;
    const bool quoted = start < record.size() && record[start] == '"';
    const std::size_t stored = storage.size();
    if (quoted) start = unquote(record, start + 1, storage);
    const std::size_t end = std::min(record.find(delimiter, start), record.size());
    cells.push_back(quoted ? std::string_view(storage).substr(stored)
                           : trimmed(record.substr(start, end - start)));
    start = end + 1;
  }
}

}  // namespace fx::particles
