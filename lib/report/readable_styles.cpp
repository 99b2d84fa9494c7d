#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "base/text.h"
#include "base/utf8.h"
#include "gate/fixes.h"
#include "report/listing.h"
#include "report/markdown.h"
#include "report/styles.h"

// The styles that people read: text for a terminal, and Markdown for a job's summary.
namespace fx::report {
namespace {

constexpr std::size_t kFewestTallied = 20;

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
std::string tallyByRule(const ListedFindings& entries) {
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
  return text + '\n';
}

/// "creator-3 (Cocos Creator 3.8.5)". Empty where no game was recognised.
std::string enginesOf(const Report& report) {
  std::set<std::string_view> targets;
  for (const project::Game& game : report.games) targets.insert(kTargetNames.of(game.target));
  if (targets.empty()) return "";
  return fmt::format(
      "{} ({})", listed(std::vector(targets.begin(), targets.end()), "and"),
      report.games.size() == 1 ? report.games[0].name() : counted(report.games.size(), "project"));
}

std::string markdownItem(const ListedFinding& entry) {
  const Finding& finding = *entry.finding;
  const std::uint32_t line = finding.location.line;
  const std::string place = line == 0 ? entry.path : fmt::format("{}:{}", entry.path, line);
  return fmt::format("- **{}** in {}\\\n  {}\n", finding.rule->name, codeSpan(place),
                     codeSpan(fullMessage(finding)));
}

}  // namespace

std::string writeText(const Report& report, const ListedFindings& entries, const ReportOptions& options) {
  std::vector<const Finding*> findings;
  findings.reserve(entries.size());
  for (const ListedFinding& entry : entries) findings.push_back(entry.finding);
  std::string text = findingsText(findings, options.telling);
  if (!text.empty()) text += '\n';
  if (report.command == "validate" && entries.size() >= kFewestTallied) {
    if (options.telling.verbose) text += tallyByRule(entries);
    text += "fxgate explain RULE describes a rule\n";
    if (report.failed() && report.counts.accepted == 0)
      text += "--accept records the present findings, so that only new ones fail\n";
  }
  if (report.command == "validate") text += fixHints(entries);
  const bool hidesNotes = std::ranges::count(findings, Severity::Note, &Finding::severity) == 0;
  return fmt::format("{}{}{}{}\n", text, summaryLine(report, printableLine(enginesOf(report)), hidesNotes),
                     report.outcome.empty() ? "" : "; ", report.outcome);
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
    text += fmt::format("\n{} did not fit here; --format json lists all.\n", counted(left, "more finding"));
  return text;
}

}  // namespace fx::report
