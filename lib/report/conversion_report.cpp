#include "report/conversion_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/fingerprint.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/printer.h"
#include "report/listing.h"

namespace fx::report {
namespace {

Value conversionFindingAsJson(const Finding& finding) {
  Value item = Value::object();
  item.add("rule", Value::string(finding.rule->name));
  item.add("severity", Value::string(kSeverityNames.of(finding.severity)));
  item.add("path", Value::string(finding.path));
  if (!finding.part.empty()) item.add("part", Value::string(finding.part));
  item.add("line", Value::integer(finding.location.line));
  item.add("column", Value::integer(finding.location.column));
  item.add("key", Value::string(finding.key));
  item.add("message", Value::string(finding.message));
  if (!finding.help.empty()) item.add("help", Value::string(finding.help));
  if (!finding.details.empty()) item.add("details", Value::string(finding.details));
  return item;
}

Value outcomeAsJson(const convert::Converted& outcome) {
  Value item = Value::object();
  item.add("path", Value::string(outcome.path));
  item.add("status", Value::string(convert::kStateNames.of(outcome.state)));
  if (outcome.hash) item.add("hash", Value::string(hex64(*outcome.hash)));
  if (outcome.deviation)
    item.add("deviation", {Value::Kind::Real, "", fmt::format("{:.3f}", *outcome.deviation)});
  Value& outputs = item.add("outputs", Value::array());
  for (const convert::WrittenFile& output : outcome.outputs) {
    Value& entry = outputs.add(Value::object());
    entry.add("path", Value::string(output.path));
    entry.add("action", Value::string(convert::kActionNames.of(output.action)));
  }
  return item;
}

std::string planOf(const convert::Converted& outcome) {
  std::string plan =
      printableLine(fmt::format("{}: {}", outcome.path, convert::kStateNames.of(outcome.state))) + "\n";
  for (const convert::WrittenFile& output : outcome.outputs) {
    if (output.action == convert::Action::Keep) continue;
    plan += fmt::format("  {} {}\n", convert::kActionNames.of(output.action), printable(output.path));
  }
  return plan;
}

/// "145 files: 140 converted, 3 unchanged, 2 failed; 9 warnings; 14 other files skipped".
std::string conversionSummaryLine(const convert::Summary& summary, const Findings& findings,
                                  const Telling& telling) {
  std::string line = counted(summary.outcomes.size(), "file");
  std::string_view separator = ": ";
  for (std::size_t i = 0; i < convert::kStateNames.all.size(); ++i) {
    const std::size_t count = summary.count(static_cast<convert::State>(i));
    if (count == 0) continue;
    line += fmt::format("{}{} {}", separator, count, convert::kStateNames.all[i]);
    separator = ", ";
  }
  if (const std::size_t warnings = summary.count(Severity::Warning))
    line += "; " + counted(warnings, "warning");
  if (const auto notes = std::ranges::count(findings, Severity::Note, &Finding::severity))
    line += "; " + notesInWords(notes, telling.leastListed(true) > Severity::Note);
  if (summary.skipped > 0) line += fmt::format("; {} skipped", counted(summary.skipped, "other file"));
  return line;
}

}  // namespace

std::string conversionAsText(const convert::Summary& summary, const Telling& telling) {
  Findings findings;
  std::string plans;
  for (const convert::Converted& outcome : summary.outcomes) {
    findings.insert(findings.end(), outcome.findings.begin(), outcome.findings.end());
    if (outcome.state == convert::State::Planned || outcome.state == convert::State::Outdated)
      plans += planOf(outcome);
  }
  findings.insert(findings.end(), summary.leftovers.begin(), summary.leftovers.end());
  return findingsText(findings, telling.leastListed(true), telling) + plans +
         conversionSummaryLine(summary, findings, telling) + "\n";
}

std::string conversionAsJson(const convert::Summary& summary, std::string_view command) {
  Value root = Value::object();
  root.add("version", Value::integer(1));
  root.add("command", Value::string(command));
  Value& counts = root.add("summary", Value::object());
  for (std::size_t i = 0; i < convert::kStateNames.all.size(); ++i) {
    counts.add(convert::kStateNames.all[i], Value::integer(summary.count(static_cast<convert::State>(i))));
  }
  counts.add("skipped", Value::integer(summary.skipped));
  counts.add("errors", Value::integer(summary.count(Severity::Error)));
  counts.add("warnings", Value::integer(summary.count(Severity::Warning)));
  Value results = Value::array();
  Value findings = Value::array();
  for (const convert::Converted& outcome : summary.outcomes) {
    results.add(outcomeAsJson(outcome));
    for (const Finding& finding : outcome.findings) findings.add(conversionFindingAsJson(finding));
  }
  for (const Finding& note : summary.leftovers) findings.add(conversionFindingAsJson(note));
  root.add("results", std::move(results));
  root.add("findings", std::move(findings));
  return json::print(root);
}

}  // namespace fx::report
