#include "effect/json/printer.h"
#include "report/styles.h"

namespace fx::report {
namespace {

Value jsonSummary(const Report& report) {
  Value summary = Value::object();
  summary.add("effects", Value::integer(report.counts.effects));
  summary.add("scenes", Value::integer(report.counts.scenes));
  summary.add("shaders", Value::integer(report.counts.shaders));
  summary.add("skipped", Value::integer(report.counts.skipped));
  summary.add("errors", Value::integer(report.count(Severity::Error)));
  summary.add("warnings", Value::integer(report.count(Severity::Warning)));
  summary.add("notes", Value::integer(report.count(Severity::Note)));
  summary.add("waived", Value::integer(report.counts.waived));
  summary.add("accepted", Value::integer(report.counts.accepted));
  summary.add("fixed", Value::integer(report.counts.fixed));
  return summary;
}

Value jsonFinding(const Entry& entry) {
  const Finding& finding = *entry.finding;
  Value item = Value::object();
  item.add("rule", Value::string(finding.rule->name));
  item.add("severity", Value::string(kSeverityNames.of(finding.severity)));
  item.add("path", Value::string(finding.path));
  item.add("line", Value::integer(finding.location.line));
  item.add("column", Value::integer(finding.location.column));
  item.add("end_column", Value::integer(finding.location.endColumn));
  item.add("key", Value::string(finding.key));
  item.add("message", Value::string(finding.message));
  if (!finding.help.empty()) item.add("help", Value::string(finding.help));
  if (finding.fix) item.add("fix", Value::string(finding.fix->keepsLook ? "keeps-look" : "changes-look"));
  item.add("fingerprint", Value::string(entry.fingerprint));
  return item;
}

}  // namespace

std::string writeJson(const Report& report, const Entries& entries) {
  Value root = Value::object();
  root.add("version", Value::integer(1));
  root.add("command", Value::string(report.command));
  root.add("summary", jsonSummary(report));
  Value& findings = root.add("findings", Value::array());
  for (const Entry& entry : entries) findings.add(jsonFinding(entry));
  return json::print(root);
}

}  // namespace fx::report
