#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <cmath>
#include <map>

#include "base/base64.h"
#include "base/limits.h"
#include "base/number.h"
#include "base/rules/reading.h"
#include "base/source.h"
#include "base/utf8.h"
#include "formats/legacy/effect_reader.h"
#include "formats/legacy/legacy_file.h"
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

struct TooManyMembers {};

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

constexpr std::uint64_t kDictionary = 0xD;

/// An object as the file holds it, so that it can be written back without being understood.
struct StoredObject {
  /// All of a scalar.
  std::string bytes;
  /// The high half of a container's marker; else 0.
  std::uint64_t containerType = 0;
  /// A dictionary's keys, and then its values.
  std::vector<std::uint64_t> references;
};

/// Apple's "bplist00": objects that refer to each other by their index in a table of offsets.
class BinaryPlist {
 public:
  explicit BinaryPlist(std::string_view bytes)
      : bytes_(bytes),
        // Each reference takes a byte, so only containers that are shared can give more values than bytes.
        mostValues_(std::min(16 * bytes.size(), bytes.size() + kMostSharedValues)) {}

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
    top_ = bigEndian(trailer.substr(16, 8));
    readObject(top_, root);
  }

  /// After `read`: the index of the root, and an object that can be reached from it.
  std::uint64_t top() const { return top_; }

  /// After `read` has given up: the keys of particles that the root has.
  Value knownKeys() const {
    Value root = Value::object();
    std::uint64_t at = offsetOf(top_);
    const std::uint64_t marker = bigEndian(take(at, 1));
    const std::uint64_t count = marker >> 4 == kDictionary ? lengthAfter(marker, at) : 0;
    for (std::uint64_t i = 0; i < count; ++i) {
      std::uint64_t keyAt = offsetOf(bigEndian(take(at, referenceBytes_)));
      const std::uint64_t keyMarker = bigEndian(take(keyAt, 1));
      if (keyMarker >> 4 == 5) addIfKnown(root, take(keyAt, lengthAfter(keyMarker, keyAt)));
    }
    return root;
  }

  StoredObject stored(std::uint64_t index) const {
    const std::uint64_t start = offsetOf(index);
    std::uint64_t at = start;
    const std::uint64_t marker = bigEndian(take(at, 1));
    StoredObject object;
    if (!isContainer(marker)) {
      Value ignored;
      readScalar(marker, at, ignored);
      object.bytes = bytes_.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(at - start));
      return object;
    }
    object.containerType = marker >> 4;
    const std::uint64_t count = lengthAfter(marker, at) * (object.containerType == kDictionary ? 2 : 1);
    for (std::uint64_t i = 0; i < count; ++i)
      object.references.push_back(bigEndian(take(at, referenceBytes_)));
    return object;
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

  static bool isContainer(std::uint64_t marker) { return marker >> 4 == 0xA || marker >> 4 == kDictionary; }

  std::uint64_t offsetOf(std::uint64_t index) const {
    if (index >= offsets_.size() / offsetBytes_) damaged("it refers to an object that it does not have");
    return bigEndian(offsets_.substr(static_cast<std::size_t>(index) * offsetBytes_, offsetBytes_));
  }

  void readObject(std::uint64_t index, Value& value) {
    std::uint64_t at = offsetOf(index);
    if (++values_ > mostValues_ || textBytes_ > 2 * limits::kFileBytes) {
      throw BinaryFault{
          &rules::kLimitExceeded,
          fmt::format("the binary plist's shared objects expand to more than {} values or {} MiB",
                      mostValues_, 2 * limits::kFileBytes >> 20)};
    }
    const std::uint64_t marker = bigEndian(take(at, 1));
    if (!isContainer(marker)) {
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
    container.kind = marker >> 4 == kDictionary ? Value::Kind::Object : Value::Kind::Array;
    const std::uint64_t count = lengthAfter(marker, at);
    const std::string_view keys = container.isObject() ? take(at, count, referenceBytes_) : "";
    const std::string_view values = take(at, count, referenceBytes_);
    members_ += count;
    if (members_ >= limits::kEffectValues) throw TooManyMembers();
    container.children.reserve(static_cast<std::size_t>(count));
    for (std::size_t i = 0; i < values.size(); i += referenceBytes_) {
      Value key{.kind = Value::Kind::String};
      if (container.isObject()) readObject(bigEndian(keys.substr(i, referenceBytes_)), key);
      if (!key.isString()) damaged("a key is not a text");
      Value& member = container.children.emplace_back();
      member.key = std::move(key.text);
      readObject(bigEndian(values.substr(i, referenceBytes_)), member);
    }
  }

  /// A marker's high four bits are the type: 0 null or boolean, 1 integer, 2 real, 3 date, 4 data, 5 ASCII,
  /// 6 UTF-16 and 8 an archiver's id. 0xA is an array and 0xD a dictionary.
  void readScalar(std::uint64_t marker, std::uint64_t& at, Value& value) const {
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
      const std::string_view bytes = take(at, length, marker >> 4 == 6 ? 2 : 1);
      if (marker >> 4 == 4) set(Kind::Data, encodeBase64(bytes));
      if (marker >> 4 == 5) set(Kind::String, std::string(bytes));
      if (marker >> 4 == 6) set(Kind::String, decodeSource("", std::string("\xFE\xFF").append(bytes)).text);
    } else {
      damaged("an object is of an unknown type");
    }
  }

  std::string_view bytes_;
  std::size_t mostValues_;
  std::string_view offsets_;
  std::uint64_t top_ = 0;
  std::size_t offsetBytes_ = 0;
  std::size_t referenceBytes_ = 0;
  /// The containers being read, outermost first.
  std::vector<std::uint64_t> open_;
  /// With the keys.
  std::size_t values_ = 0;
  /// Of all containers that have been opened.
  std::uint64_t members_ = 0;
  std::size_t textBytes_ = 0;
};

std::string inBigEndian(std::uint64_t value, std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t i = size; i-- > 0; value >>= 8) bytes[i] = static_cast<char>(value & 0xFF);
  return bytes;
}

/// 1, 2, 4 or 8.
std::size_t bytesToHold(std::uint64_t value) {
  return std::bit_ceil((static_cast<std::size_t>(std::bit_width(value)) + 7) / 8);
}

/// Only one of eight bytes has a sign.
std::string storedInteger(std::uint64_t value) {
  const std::size_t size = bytesToHold(value);
  return inBigEndian(0x10U | static_cast<unsigned>(std::countr_zero(size)), 1) + inBigEndian(value, size);
}

std::string markerWithLength(std::uint64_t type, std::uint64_t length) {
  return inBigEndian(type << 4 | std::min<std::uint64_t>(length, 15), 1) +
         (length < 15 ? "" : storedInteger(length));
}

std::string storedScalar(const Value& value) {
  if (value.kind == Value::Kind::Boolean) return inBigEndian(value.text == "true" ? 0x09 : 0x08, 1);
  if (value.kind == Value::Kind::Integer)
    return storedInteger(static_cast<std::uint64_t>(parseInteger(value.text).value_or(0)));
  if (value.kind == Value::Kind::Real)
    return inBigEndian(0x23, 1) +
           inBigEndian(std::bit_cast<std::uint64_t>(parseDouble(value.text).value_or(0)), 8);
  if (isAscii(value.text)) return markerWithLength(5, value.text.size()) + value.text;
  const std::string units = toUtf16(value.text, true);
  return markerWithLength(6, units.size() / 2) + units;
}

using StoredObjects = std::map<std::uint64_t, StoredObject>;

/// Fills `objects` with those that `index` leads to.
template <typename Fetch>
void gatherObjects(std::uint64_t index, const Fetch& fetch, StoredObjects& objects) {
  if (objects.contains(index)) return;
  for (const std::uint64_t inner : objects.emplace(index, fetch(index)).first->second.references)
    gatherObjects(inner, fetch, objects);
}

/// In the order of their indices, which close up.
std::string writeObjects(const StoredObjects& objects, std::uint64_t top) {
  std::map<std::uint64_t, std::uint64_t> places;
  for (const auto& [index, object] : objects) places.emplace(index, places.size());
  const std::size_t referenceBytes = bytesToHold(objects.size());
  std::string bytes(kBinaryMagic);
  std::vector<std::size_t> offsets;
  for (const auto& [index, object] : objects) {
    offsets.push_back(bytes.size());
    const std::size_t count = object.references.size() / (object.containerType == kDictionary ? 2 : 1);
    bytes += object.containerType == 0 ? object.bytes : markerWithLength(object.containerType, count);
    for (const std::uint64_t inner : object.references)
      bytes += inBigEndian(places.at(inner), referenceBytes);
  }
  const std::size_t tableAt = bytes.size();
  const std::size_t offsetBytes = bytesToHold(tableAt);
  for (const std::size_t offset : offsets) bytes += inBigEndian(offset, offsetBytes);
  return bytes + inBigEndian(offsetBytes, 7) + inBigEndian(referenceBytes, 1) +
         inBigEndian(objects.size(), 8) + inBigEndian(places.at(top), 8) + inBigEndian(tableAt, 8);
}

void readWithinLimit(ParsedFile& file) {
  BinaryPlist plist(file.source.text);
  try {
    plist.read(file.document.root);
    file.document.complete = true;
  } catch (const TooManyMembers&) {
    file.document.root = plist.knownKeys();
    file.findings.push_back(tooManyValues(file.source.path, file.document));
    file.findings.back().message += ", with its shared objects expanded";
  }
}

}  // namespace

std::string binaryPlistWith(std::string_view bytes, std::string_view name, const Value* value) {
  BinaryPlist plist(bytes);
  Value root;
  plist.read(root);
  const StoredObject before = plist.stored(plist.top());
  const std::size_t count = root.children.size();
  const Value* counting = memberThatCounts(root, name);
  // Objects may be shared, so the old value is not overwritten. It goes if nothing refers to it any more.
  constexpr std::uint64_t kNewValue = UINT64_MAX;
  constexpr std::uint64_t kNewKey = kNewValue - 1;
  std::vector<std::uint64_t> keys;
  std::vector<std::uint64_t> values;
  for (std::size_t i = 0; i < count; ++i) {
    if (value == nullptr && root.children[i].key == name) continue;
    keys.push_back(before.references[i]);
    values.push_back(&root.children[i] == counting ? kNewValue : before.references[count + i]);
  }
  if (value != nullptr && counting == nullptr) {
    keys.push_back(kNewKey);
    values.push_back(kNewValue);
  }
  keys.insert(keys.end(), values.begin(), values.end());
  const auto fetch = [&](std::uint64_t index) -> StoredObject {
    if (index >= kNewKey) return {storedScalar(index == kNewKey ? Value::string(name) : *value)};
    return index == plist.top() ? StoredObject{"", kDictionary, keys} : plist.stored(index);
  };
  StoredObjects objects;
  gatherObjects(plist.top(), fetch, objects);
  return writeObjects(objects, plist.top());
}

void parseBinaryPlist(ParsedFile& file) {
  file.syntax = Syntax::BinaryPlist;
  file.document = {};
  try {
    readWithinLimit(file);
  } catch (BinaryFault& fault) {
    file.findings.push_back(fileFinding(*fault.rule, file.source.path, std::move(fault.message),
                                        "export the file again, or restore it"));
    salvageKeys(file.document, file.source.text, "");
  }
}

}  // namespace fx::legacy
