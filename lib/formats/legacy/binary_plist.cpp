#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>

#include "base/base64.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/rules/reading.h"
#include "base/source.h"
#include "formats/legacy/effect_reader.h"
#include "formats/legacy/parsers.h"

namespace fx::legacy {
namespace {

constexpr std::string_view kBinaryMagic = "bplist00";
constexpr std::size_t kTrailerBytes = 32;
constexpr std::size_t kMostSharedValues = std::size_t{1} << 18;

/// Thrown from any depth of the walk, and caught in `parseBinaryPlist`.
struct BinaryFault {
  const Rule* rule;
  std::string message;
};

[[noreturn]] void damaged(std::string_view cause) {
  throw BinaryFault{&rules::kSyntax, fmt::format("the binary plist is damaged or cut short: {}", cause)};
}

std::uint64_t bigEndian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

/// As an XML plist writes a date, which counts seconds from 2001.
std::string dateAsText(double seconds) {
  using namespace std::chrono;
  const auto whole = static_cast<std::int64_t>(std::isfinite(seconds) ? std::clamp(seconds, -6e10, 2e11) : 0);
  const sys_seconds time = sys_days(year(2001) / 1 / 1) + std::chrono::seconds(whole);
  const year_month_day day(floor<days>(time));
  const hh_mm_ss clock(time - floor<days>(time));
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", int(day.year()), unsigned(day.month()),
                     unsigned(day.day()), clock.hours().count(), clock.minutes().count(),
                     clock.seconds().count());
}

/// Apple's "bplist00": objects that refer to each other by their index in a table of offsets.
class BinaryPlist {
 public:
  explicit BinaryPlist(std::string_view bytes)
      : bytes_(bytes),
        // Each reference takes a byte, so only containers that are shared can give more values than bytes.
        mostValues_(
            std::min({limits::kDocumentValues, 16 * bytes.size(), bytes.size() + kMostSharedValues})) {}

  void read(Value& root) {
    if (!bytes_.starts_with(kBinaryMagic)) damaged("its version is not 00");
    if (bytes_.size() < kBinaryMagic.size() + kTrailerBytes) damaged("it has no trailer");
    // The trailer gives the sizes of offsets and references, the count of objects, the root and the table.
    const std::string_view trailer = bytes_.substr(bytes_.size() - kTrailerBytes);
    bytes_.remove_suffix(kTrailerBytes);
    offsetBytes_ = static_cast<unsigned char>(trailer[6]);
    referenceBytes_ = static_cast<unsigned char>(trailer[7]);
    if (offsetBytes_ - 1 >= 8 || referenceBytes_ - 1 >= 8) damaged("its trailer is invalid");
    std::uint64_t tableAt = bigEndian(trailer.substr(24, 8));
    offsets_ = take(tableAt, bigEndian(trailer.substr(8, 8)), offsetBytes_);
    readObject(bigEndian(trailer.substr(16, 8)), root);
  }

 private:
  /// The `count` items of `size` bytes at `at`, which moves past them.
  std::string_view take(std::uint64_t& at, std::uint64_t count, std::uint64_t size = 1) const {
    if (at > bytes_.size() || count > (bytes_.size() - at) / size) damaged("a part lies outside the file");
    const std::string_view part =
        bytes_.substr(static_cast<std::size_t>(at), static_cast<std::size_t>(count * size));
    at += part.size();
    return part;
  }

  /// A marker's low four bits are the length, or 15 when an integer with the length follows.
  std::uint64_t lengthAfter(std::uint64_t marker, std::uint64_t& at) const {
    if ((marker & 15) != 15) return marker & 15;
    const std::uint64_t integer = bigEndian(take(at, 1));
    if (integer < 0x10 || integer > 0x13) damaged("a length is invalid");
    return bigEndian(take(at, 1U << (integer & 15)));
  }

  void readObject(std::uint64_t index, Value& value) {
    if (index >= offsets_.size() / offsetBytes_) damaged("it refers to an object that it does not have");
    if (++values_ > mostValues_ || textBytes_ > 2 * limits::kFileBytes) {
      throw BinaryFault{
          &rules::kLimitExceeded,
          fmt::format("the binary plist's shared objects expand to more than {} values or {} MiB",
                      mostValues_, 2 * limits::kFileBytes >> 20)};
    }
    std::uint64_t at =
        bigEndian(offsets_.substr(static_cast<std::size_t>(index) * offsetBytes_, offsetBytes_));
    const std::uint64_t marker = bigEndian(take(at, 1));
    if (marker >> 4 != 0xA && marker >> 4 != 0xD) {
      readScalar(marker, at, value);
      textBytes_ += value.text.size();
      return;
    }
    if (std::find(open_.begin(), open_.end(), index) != open_.end()) damaged("an object contains itself");
    if (open_.size() >= limits::kNesting) {
      throw BinaryFault{&rules::kLimitExceeded,
                        fmt::format("the file nests deeper than {} levels", limits::kNesting)};
    }
    open_.push_back(index);
    readContainer(marker, at, value);
    open_.pop_back();
  }

  void readContainer(std::uint64_t marker, std::uint64_t at, Value& container) {
    container.kind = marker >> 4 == 0xD ? Value::Kind::Object : Value::Kind::Array;
    const std::uint64_t count = lengthAfter(marker, at);
    const std::string_view keys = container.isObject() ? take(at, count, referenceBytes_) : "";
    const std::string_view values = take(at, count, referenceBytes_);
    for (std::size_t i = 0; i < values.size(); i += referenceBytes_) {
      Value key = Value::string("");
      if (container.isObject()) readObject(bigEndian(keys.substr(i, referenceBytes_)), key);
      if (!key.isString()) damaged("a key is not a text");
      readObject(bigEndian(values.substr(i, referenceBytes_)), container.add(key.text, {}));
    }
  }

  /// A marker's high four bits are the type: 0 null or boolean, 1 integer, 2 real, 3 date, 4 data, 5 ASCII,
  /// 6 UTF-16 and 8 an archiver's id. 0xA is an array and 0xD a dictionary.
  void readScalar(std::uint64_t marker, std::uint64_t at, Value& value) const {
    using Kind = Value::Kind;
    const auto set = [&](Kind kind, std::string text) {
      value.kind = kind;
      value.text = std::move(text);
    };
    if (marker == 0x00) {
      set(Kind::Null, "");
    } else if (marker == 0x08 || marker == 0x09) {
      set(Kind::Boolean, marker == 0x09 ? "true" : "false");
    } else if ((marker >= 0x10 && marker <= 0x13) || (marker >= 0x80 && marker <= 0x87)) {
      const std::uint64_t size = marker < 0x80 ? 1U << (marker & 15) : (marker & 15) + 1;
      set(Kind::Integer, std::to_string(static_cast<std::int64_t>(bigEndian(take(at, size)))));
    } else if (marker == 0x14) {
      set(Kind::Integer, std::to_string(bigEndian(take(at, 16))));
    } else if (marker == 0x22) {
      const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(bigEndian(take(at, 4))));
      set(Kind::Real, formatNumber(static_cast<double>(number)));
    } else if (marker == 0x23) {
      set(Kind::Real, formatNumber(std::bit_cast<double>(bigEndian(take(at, 8)))));
    } else if (marker == 0x33) {
      set(Kind::Date, dateAsText(std::bit_cast<double>(bigEndian(take(at, 8)))));
    } else if (marker >> 4 >= 4 && marker >> 4 <= 6) {
      const std::uint64_t length = lengthAfter(marker, at);
      const std::string bytes(take(at, length, marker >> 4 == 6 ? 2 : 1));
      if (marker >> 4 == 4) set(Kind::Data, encodeBase64(bytes));
      if (marker >> 4 == 5) set(Kind::String, bytes);
      if (marker >> 4 == 6) set(Kind::String, decodeSource("", "\xFE\xFF" + bytes).text);
    } else {
      damaged("an object is of an unknown type");
    }
  }

  std::string_view bytes_;
  std::size_t mostValues_;
  std::string_view offsets_;
  std::size_t offsetBytes_ = 0;
  std::size_t referenceBytes_ = 0;
  /// The containers being read, outermost first.
  std::vector<std::uint64_t> open_;
  std::size_t values_ = 0;
  std::size_t textBytes_ = 0;
};

}  // namespace

void parseBinaryPlist(ParsedFile& file) {
  file.syntax = Syntax::BinaryPlist;
  file.document = {};
  try {
    BinaryPlist(file.source.text).read(file.document.root);
    file.document.complete = true;
  } catch (BinaryFault& fault) {
    file.findings.push_back(fileFinding(*fault.rule, file.source.path, std::move(fault.message),
                                        "export the file again, or restore it"));
    salvageKeys(file.document, file.source.text, "");
  }
}

}  // namespace fx::legacy
