#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "report/styles.h"

namespace fx::report {
namespace {

/// A code span: the one construct in which no link, mention, emoji or tag is recognised. Findings are a list
/// and not a table, because a bar would end a cell even inside one.
std::string codeSpan(std::string_view raw) {
  const std::string text = printable(raw);
  std::size_t longestRun = 0;
  std::size_t run = 0;
  for (const char c : text) {
    run = c == '`' ? run + 1 : 0;
    longestRun = std::max(longestRun, run);
  }
  return fmt::format("{0}{1}{2}{1}{0}", std::string(longestRun + 1, '`'), longestRun > 0 ? " " : "", text);
}

std::string markdownItem(const Entry& entry) {
  const Finding& finding = *entry.finding;
  const std::uint32_t line = finding.location.line;
  const std::string place = line == 0 ? entry.path : fmt::format("{}:{}", entry.path, line);
  return fmt::format("- **{}** in {}\\\n  {}\n", finding.rule->name, codeSpan(place),
                     codeSpan(fullMessage(finding)));
}

}  // namespace

std::string writeMarkdown(const Report& report, const Entries& entries, const Options& options) {
  constexpr std::size_t kRoomForClosing = 200;
  std::string text = fmt::format("## fxgate {}: {}\n\n{}\n", report.command,
                                 report.failed() ? "failed" : "passed", summaryLine(report));
  const Finding* previous = nullptr;
  std::size_t left = entries.size();
  for (const Entry& entry : worstFirst(entries)) {
    const Severity severity = entry.finding->severity;
    const std::string item = markdownItem(entry);
    if (text.size() + item.size() + kRoomForClosing > options.markdownBytes) break;
    if (previous == nullptr || previous->severity != severity) {
      text += fmt::format("\n### {}\n\n", counted(report.count(severity), kSeverityNames.of(severity)));
    }
    text += item;
    previous = entry.finding;
    --left;
  }
  if (left > 0)
    text += fmt::format("\n{} did not fit here; the log lists all.\n", counted(left, "more finding"));
  return text;
}

}  // namespace fx::report
