#include "gate/baseline_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/file_damage.h"
#include "base/number.h"
#include "base/rules/reading.h"
#include "base/rules/replay.h"
#include "base/text.h"
#include "base/utf8.h"
#include "os/paths.h"

namespace fx::gate {
namespace {

constexpr std::string_view kBaselineMark = "fxgate-baseline";

std::string_view takeWord(std::string_view& rest) {
  const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
  rest = trimmed(rest.substr(word.size()));
  return word;
}

template <typename T>
bool readHex(std::string_view digits, T& value) {
  const char* end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, value, 16);
  return result.ec == std::errc() && result.ptr == end;
}

}  // namespace

bool isBaseline(const SourceText& source) {
  return paths::extension(source.path) == kBaselineExtension ||
         source.text.starts_with(fmt::format("{} ", kBaselineMark));
}

bool hasBaselineMark(const SourceText& source) {
  const std::string mark = fmt::format("\n{} ", kBaselineMark);
  return trimmed(source.text).starts_with(mark.substr(1)) || source.text.find(mark) != std::string::npos;
}

std::string baselineText(std::string_view kind, std::uint32_t format, std::string_view body) {
  return fmt::format("{} {} {}\n{}end\n", kBaselineMark, format, kind, body);
}

std::string asWord(std::string_view text) {
  if (text.empty()) return "%";
  std::string word;
  for (std::size_t offset = 0; offset < text.size();) {
    const std::size_t start = offset;
    const char32_t c = nextCodePoint(text, offset);
    const bool escaped = c == ' ' || c == '%' || c == '#' || needsEscape(c, word);
    for (const char byte : text.substr(start, offset - start))
      word += escaped ? fmt::format("%{:02X}", static_cast<unsigned char>(byte)) : std::string(1, byte);
  }
  return word;
}

std::optional<std::string> textOfWord(std::string_view word) {
  std::string text;
  for (std::size_t i = 0; i < word.size() && word != "%"; ++i) {
    unsigned char byte = word[i];
    if (byte == '%') {
      if (!readHex(word.substr(i + 1, 2), byte)) return std::nullopt;
      i += 2;
    }
    text += static_cast<char>(byte);
  }
  return text;
}

std::string_view baselineKind(const SourceText& baseline) {
  std::string_view rest = trimmed(baseline.text);
  rest = trimmed(rest.substr(0, rest.find_first_of("\r\n")));
  if (takeWord(rest) != kBaselineMark) return {};
  takeWord(rest);
  return takeWord(rest);
}

Finding damageFinding(std::string_view path, std::string_view cause) {
  return fileFinding(rules::kBaselineDamaged, path, fmt::format("the baseline is damaged: {}", cause),
                     "restore it from version control, or record it again with replay-hash --update");
}

Finding laterVersionFinding(std::string_view path, std::string_view what, std::uint32_t needed,
                            std::uint32_t latest) {
  return fileFinding(
      rules::kVersionUnsupported, path,
      fmt::format("the baseline needs {} {}, and this fxgate has up to {}", what, needed, latest),
      "use a newer fxgate");
}

BaselineReader::BaselineReader(const SourceText& baseline, std::string_view kind, std::uint32_t latestFormat)
    : source_(baseline) {
  checkWhole();
  offset_ = 0;
  if (!fault_) checkFirstLine(kind, latestFormat);
  const std::string_view text = trimmed(source_.text);
  if (!fault_ && trimmed(text.substr(text.find_last_of("\r\n") + 1)) != "end") {
    line_ = text.substr(text.find_last_of("\r\n") + 1);
    fail("it does not close with the line \"end\", so it was cut short or added to");
  }
}

/// Looks for a merge conflict before anything is parsed, since its markers would be blamed as bad lines and
/// get the wrong help.
void BaselineReader::checkWhole() {
  if (source_.text.find(kConflictStart) == std::string::npos &&
      source_.text.find(kConflictEnd) == std::string::npos)
    return;
  while (advance()) {
    if (!line_.starts_with(kConflictStart) && !line_.starts_with(kConflictEnd)) continue;
    report(fileFinding(rules::kBaselineDamaged, source_.path,
                       "the baseline holds an unresolved merge conflict",
                       "merge the effect first, then record its baseline again with replay-hash --update"));
    return;
  }
}

void BaselineReader::checkFirstLine(std::string_view kind, std::uint32_t latestFormat) {
  if (!advance()) return fail("it is empty");
  if (isLfsPointer(line_)) return fail("it is a Git LFS pointer that was not fetched");
  if (!take(kBaselineMark)) return fail(fmt::format("it does not start with \"{}\"", kBaselineMark));
  format_ = integer(1);
  if (format_ > latestFormat) {
    report(fileFinding(
        rules::kVersionUnsupported, source_.path,
        fmt::format("the baseline has format {}, and this fxgate reads up to {}", format_, latestFormat),
        "use a newer fxgate"));
  } else if (!take(kind)) {
    fail(fmt::format("it was recorded for another kind of input, {}", inQuotes(rest_)));
  }
}

bool BaselineReader::advance() {
  const std::string_view text = source_.text;
  while (offset_ < text.size()) {
    std::size_t end = offset_;
    while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
    line_ = rest_ = trimmed(text.substr(offset_, end - offset_));
    offset_ = end + 1;
    if (!line_.empty() && line_.front() != '#') return true;
  }
  line_ = rest_ = {};
  return false;
}

bool BaselineReader::nextLine() {
  if (fault_ || !advance()) return false;
  if (line_ != "end") return true;
  const std::string_view end = line_;
  if (advance()) fail("more follows after its end");
  line_ = end;
  return false;
}

bool BaselineReader::take(std::string_view word) {
  std::string_view rest = rest_;
  if (takeWord(rest) != word) return false;
  rest_ = rest;
  return true;
}

std::string_view BaselineReader::word() {
  if (rest_.empty()) fail("this line is cut short");
  return takeWord(rest_);
}

std::string BaselineReader::text() {
  const std::optional<std::string> text = textOfWord(word());
  if (!text) fail("a % is not followed by two hex digits");
  return text.value_or("");
}

std::uint32_t BaselineReader::integer(std::uint32_t min, std::uint32_t max) {
  const std::string_view digits = word();
  const std::optional<std::int64_t> value = parseInteger(digits);
  if (value && *value >= min && *value <= max) return static_cast<std::uint32_t>(*value);
  fail(fmt::format("{} is not a whole number from {} to {}", inQuotes(digits), min, max));
  return 0;
}

std::uint64_t BaselineReader::hex() {
  const std::string_view digits = word();
  std::uint64_t value = 0;
  if (!readHex(digits, value)) fail(fmt::format("{} is not a hexadecimal number", inQuotes(digits)));
  return value;
}

double BaselineReader::number() {
  const std::string_view digits = word();
  const std::optional<double> value = parseDouble(digits);
  if (!value) fail(fmt::format("{} is not a number", inQuotes(digits)));
  return value.value_or(0);
}

std::string_view BaselineReader::restOfLine() {
  return std::exchange(rest_, {});
}

void BaselineReader::fail(std::string_view cause) {
  report(damageFinding(source_.path, cause));
}

void BaselineReader::report(Finding finding) {
  rest_ = {};
  if (fault_) return;
  fault_ = std::move(finding);
  if (line_.empty()) return;
  const auto offset = static_cast<std::uint32_t>(line_.data() - source_.text.data());
  fault_->location = locate(source_, {offset, static_cast<std::uint32_t>(line_.size())});
}

}  // namespace fx::gate
