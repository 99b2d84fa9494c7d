#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "base/text.h"
#include "base/utf8.h"
#include "gate/fixes.h"
#include "report/markdown.h"
#include "report/styles.h"

// The styles that people read: text for a terminal, and Markdown for a job's summary.
namespace fx::report {
namespace {

constexpr std::array<std::string_view, 3> kSeverityColors{"1;36", "1;33", "1;31"};
constexpr std::size_t kFewestTallied = 20;

std::string painted(std::string_view text, std::string_view code, bool color) {
  return color ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

std::string shownSource(std::string_view raw) {
  std::string spaced;
  for (const char c : raw) spaced.append(c == '\t' ? 2 : 1, c == '\t' ? ' ' : c);
  return printable(spaced);
}

std::string markedLine(const Location& at, std::string_view code, bool color) {
  const std::string_view excerpt = at.excerpt;
  const std::size_t before = terminalWidth(shownSource(excerpt.substr(0, at.marked.offset)));
  const std::size_t through = terminalWidth(shownSource(excerpt.substr(0, at.marked.end())));
  const std::string number = fmt::format("{:5}", at.line);
  const std::string carets(std::max<std::size_t>(1, through - before), '^');
  return fmt::format("{} | {}\n{} | {}{}\n", number, shownSource(excerpt), std::string(number.size(), ' '),
                     std::string(before, ' '), painted(carets, code, color));
}

std::string fixHints(const ListedFindings& entries) {
  std::size_t keepingLook = 0;
  std::vector<std::string_view> others;
  for (const ListedFinding& entry : entries) {
    const Finding& finding = *entry.finding;
    if (!gate::canBeFixed(finding)) continue;
    keepingLook += gate::keepsLook(finding) ? 1 : 0;
    const bool known = std::find(others.begin(), others.end(), finding.rule->name) != others.end();
    if (!gate::keepsLook(finding) && !known) others.push_back(finding.rule->name);
  }
  std::string hints;
  if (keepingLook > 0)
    hints += fmt::format("--fix mends {} and keeps the look\n", counted(keepingLook, "finding"));
  if (!others.empty())
    hints += fmt::format("--fix-rule can mend {}, but may change the look\n", listed(others));
  return hints;
}

/// The gist of a list of findings that is longer than a screen.
std::string tallyByRule(const Report& report, const ListedFindings& entries) {
  if (entries.size() < kFewestTallied) return "";
  struct Row {
    Severity severity;
    std::string_view rule;
    std::size_t count = 0;
  };
  std::vector<Row> rows;
  for (const ListedFinding& entry : entries) {
    const Row row{entry.finding->severity, entry.finding->rule->name};
    const auto known = std::find_if(rows.begin(), rows.end(), [&](const Row& other) {
      return other.severity == row.severity && other.rule == row.rule;
    });
    ++(known == rows.end() ? rows.emplace_back(row) : *known).count;
  }
  std::sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) {
    return std::tie(b.severity, b.count, a.rule) < std::tie(a.severity, a.count, b.rule);
  });
  std::string text;
  for (const Row& row : rows)
    text += fmt::format("{:5}  {}[{}]\n", row.count, kSeverityNames.of(row.severity), row.rule);
  text += "\nfxgate explain RULE describes a rule\n";
  if (report.failed() && report.counts.accepted == 0)
    text += "--accept records the present findings, so that only new ones fail\n";
  return text;
}

std::string markdownItem(const ListedFinding& entry) {
  const Finding& finding = *entry.finding;
  const std::uint32_t line = finding.location.line;
  const std::string place = line == 0 ? entry.path : fmt::format("{}:{}", entry.path, line);
  return fmt::format("- **{}** in {}\\\n  {}\n", finding.rule->name, codeSpan(place),
                     codeSpan(fullMessage(finding)));
}

}  // namespace

std::string findingText(const Finding& finding, bool color) {
  const Location& at = finding.location;
  const std::string_view code = kSeverityColors[static_cast<std::size_t>(finding.severity)];
  const std::string position = at.line > 0 ? fmt::format(":{}:{}", at.line, at.column) : "";
  const std::string place = printableLine(fmt::format("{}{}:", finding.path, position));
  const std::string label = fmt::format("{}[{}]", kSeverityNames.of(finding.severity), finding.rule->name);
  std::string text = fmt::format("{} {}: {}\n", painted(place, "1", color), painted(label, code, color),
                                 printable(finding.placedMessage()));
  // Notes are many in a shipped project, so they stay short.
  if (!trimmed(at.excerpt).empty() && finding.severity != Severity::Note) text += markedLine(at, code, color);
  if (!finding.help.empty()) {
    text += fmt::format("   {}: {}\n", painted("help", "1", color), printable(finding.help));
  }
  return text;
}

std::string writeText(const Report& report, const ListedFindings& entries, const ReportOptions& options) {
  std::string text;
  for (const ListedFinding& entry : entries) text += findingText(*entry.finding, options.color);
  if (!text.empty()) text += '\n';
  if (report.command == "validate") text += tallyByRule(report, entries) + fixHints(entries);
  return text + summaryLine(report) + '\n';
}

std::string writeMarkdown(const Report& report, const ListedFindings& entries, const ReportOptions& options) {
  constexpr std::size_t kRoomForClosing = 200;
  std::string text = fmt::format("## fxgate {}: {}\n\n{}\n", report.command,
                                 report.failed() ? "failed" : "passed", summaryLine(report));
  const Finding* previous = nullptr;
  std::size_t left = entries.size();
  for (const ListedFinding& entry : worstFirst(entries)) {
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
