#include "gate/convert/outcome.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/fingerprint.h"
#include "base/text.h"
#include "effect/json/printer.h"

namespace fx::convert {
namespace {

Value findingAsJson(const Finding& finding) {
  Value item = Value::object();
  item.add("rule", Value::string(finding.rule->name));
  item.add("severity", Value::string(kSeverityNames.of(finding.severity)));
  item.add("path", Value::string(finding.path));
  item.add("line", Value::integer(finding.location.line));
  item.add("column", Value::integer(finding.location.column));
  item.add("key", Value::string(finding.key));
  item.add("message", Value::string(finding.message));
  if (!finding.help.empty()) item.add("help", Value::string(finding.help));
  return item;
}

Value outcomeAsJson(const Converted& outcome) {
  Value item = Value::object();
  item.add("path", Value::string(outcome.path));
  item.add("status", Value::string(kStateNames.of(outcome.state)));
  if (outcome.hash) item.add("hash", Value::string(hex64(*outcome.hash)));
  if (outcome.deviation)
    item.add("deviation", {Value::Kind::Real, "", fmt::format("{:.3f}", *outcome.deviation)});
  Value& outputs = item.add("outputs", Value::array());
  for (const Output& output : outcome.outputs) {
    Value& entry = outputs.add(Value::object());
    entry.add("path", Value::string(output.path));
    entry.add("action", Value::string(kActionNames.of(output.action)));
  }
  return item;
}

}  // namespace

std::size_t Summary::count(State state) const {
  return std::count_if(outcomes.begin(), outcomes.end(),
                       [&](const Converted& o) { return o.state == state; });
}

std::size_t Summary::count(Severity severity) const {
  std::size_t total = 0;
  for (const Converted& outcome : outcomes) {
    for (const Finding& finding : outcome.findings) total += finding.severity == severity ? 1 : 0;
  }
  return total;
}

std::string summaryLine(const Summary& summary) {
  std::string line = counted(summary.outcomes.size(), "file");
  std::string_view separator = ": ";
  for (std::size_t i = 0; i < kStateNames.all.size(); ++i) {
    const std::size_t count = summary.count(static_cast<State>(i));
    if (count == 0) continue;
    line += fmt::format("{}{} {}", separator, count, kStateNames.all[i]);
    separator = ", ";
  }
  if (const std::size_t warnings = summary.count(Severity::Warning))
    line += "; " + counted(warnings, "warning");
  if (summary.skipped > 0) line += fmt::format("; {} skipped", counted(summary.skipped, "other file"));
  return line;
}

std::string jsonReport(const Summary& summary, std::string_view command) {
  Value root = Value::object();
  root.add("version", Value::integer(1));
  root.add("command", Value::string(command));
  Value& counts = root.add("summary", Value::object());
  for (std::size_t i = 0; i < kStateNames.all.size(); ++i) {
    counts.add(kStateNames.all[i], Value::integer(summary.count(static_cast<State>(i))));
  }
  counts.add("skipped", Value::integer(summary.skipped));
  counts.add("errors", Value::integer(summary.count(Severity::Error)));
  counts.add("warnings", Value::integer(summary.count(Severity::Warning)));
  Value results = Value::array();
  Value findings = Value::array();
  for (const Converted& outcome : summary.outcomes) {
    results.add(outcomeAsJson(outcome));
    for (const Finding& finding : outcome.findings) findings.add(findingAsJson(finding));
  }
  root.add("results", std::move(results));
  root.add("findings", std::move(findings));
  return json::print(root);
}

}  // namespace fx::convert
