#include "base/finding.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/utf8.h"

namespace fx {
namespace {

/// A minified file is one long line. Its excerpt starts this many bytes before the place, and is cut to the
/// length below.
constexpr std::size_t kExcerptBefore = 60;
constexpr std::size_t kExcerptBytes = 160;

/// Terminals count columns in code points; SARIF and GitHub are given UTF-16 units.
struct Width {
  std::uint32_t codePoints = 0;
  std::uint32_t utf16Units = 0;
};

Width widthOf(std::string_view text) {
  Width width;
  for (std::size_t offset = 0; offset < text.size(); ++width.codePoints) {
    width.utf16Units += nextCodePoint(text, offset) >= 0x10000 ? 2 : 1;
  }
  return width;
}

/// Backs up to where a cut splits no character. At most three steps, since the text need not be valid.
std::size_t characterStart(std::string_view text, std::size_t offset) {
  for (int i = 0; i < 3 && offset > 0 && offset < text.size() && (text[offset] & 0xC0) == 0x80; ++i) --offset;
  return offset;
}

constexpr std::size_t kBytesPerMark = std::size_t{16} << 10;

/// 1 or 0, without branches. A string ends in a NUL.
std::uint32_t endsLine(const char* byte) {
  return std::uint32_t{*byte == '\n'} | (std::uint32_t{*byte == '\r'} & std::uint32_t{byte[1] != '\n'});
}

std::uint32_t lineEndsIn(const std::string& text, std::size_t from, std::size_t to) {
  const char* bytes = text.c_str();
  std::uint32_t count = 0;
  for (std::size_t i = from; i < to; ++i) count += endsLine(bytes + i);
  return count;
}

}  // namespace

void markLines(SourceText& source) {
  source.lineMarks.clear();
  std::uint32_t lines = 0;
  for (std::size_t end = kBytesPerMark; end <= source.text.size(); end += kBytesPerMark) {
    lines += lineEndsIn(source.text, end - kBytesPerMark, end);
    source.lineMarks.push_back(lines);
  }
}

Location locate(const SourceText& source, Span span) {
  if (source.encoding == Encoding::Binary) return {};
  const std::string_view text = source.text;
  const std::size_t offset = std::min<std::size_t>(span.offset, text.size());
  const std::size_t marks = std::min(offset / kBytesPerMark, source.lineMarks.size());
  Location location{.line = 1 + (marks > 0 ? source.lineMarks[marks - 1] : 0) +
                            lineEndsIn(source.text, marks * kBytesPerMark, offset)};
  std::size_t lineStart = offset;
  while (lineStart > 0 && endsLine(&source.text[lineStart - 1]) == 0) --lineStart;
  const auto lineEnd = std::find_if(text.begin() + static_cast<std::ptrdiff_t>(offset), text.end(),
                                    [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line = text.substr(lineStart, lineEnd - text.begin() - lineStart);
  const std::size_t start = offset - lineStart;
  const Width before = widthOf(line.substr(0, start));
  const Width inside = widthOf(line.substr(start, span.length));
  location.column = before.codePoints + 1;
  location.endColumn = location.column + inside.codePoints;
  location.utf16Column = before.utf16Units + 1;
  location.utf16EndColumn = location.utf16Column + inside.utf16Units;

  const bool cut = line.size() > kExcerptBytes && start > kExcerptBefore;
  const std::size_t from = cut ? characterStart(line, start - kExcerptBefore) : 0;
  const std::size_t to = characterStart(line, std::min(line.size(), from + kExcerptBytes));
  location.excerpt = line.substr(from, to - from);
  location.marked = {static_cast<std::uint32_t>(start - from),
                     static_cast<std::uint32_t>(std::min<std::size_t>(span.length, to - start))};
  return location;
}

Finding fileFinding(const Rule& rule, std::string_view path, std::string message, std::string help) {
  return {.rule = &rule,
          .severity = rule.severity,
          .path = std::string(path),
          .message = std::move(message),
          .help = std::move(help)};
}

std::string Finding::placedMessage() const {
  return part.empty() ? message : fmt::format("in #{}, {}", part, message);
}

bool hasErrors(const Findings& findings) {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) { return finding.severity == Severity::Error; });
}

Findings errorsOf(Findings findings) {
  std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::Error; });
  return findings;
}

std::string headline(const Finding& finding) {
  const Location& at = finding.location;
  const std::string place = at.line == 0 ? "" : fmt::format(":{}:{}", at.line, at.column);
  return printableLine(fmt::format("{}{}: {}[{}]: {}", finding.path, place,
                                   kSeverityNames.of(finding.severity), finding.rule->name,
                                   finding.placedMessage()));
}

Finding& Reporter::add(const Rule& rule, Span span, std::string_view key, std::string message,
                       std::string help) {
  // `locate` reads the text from its start, so without the cap a file full of faults would take quadratic
  // time.
  const auto earlier =
      std::count_if(findings_.begin(), findings_.end(), [&](const Finding& f) { return f.rule == &rule; });
  if (static_cast<std::size_t>(earlier) >= kMostPerRule) return surplus_;
  Finding& finding =
      findings_.emplace_back(fileFinding(rule, source_.path, std::move(message), std::move(help)));
  finding.location = locate(source_, span);
  finding.key = key;
  return finding;
}

}  // namespace fx
