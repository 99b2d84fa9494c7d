#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/utf8.h"
#include "effect/json/printer.h"
#include "gate/fixes.h"
#include "os/paths.h"
#include "project/all_rules.h"
#include "report/listing.h"
#include "report/markdown.h"
#include "report/styles.h"

// The styles that programs read: our own JSON, and the formats of CI services.
namespace fx::report {
namespace {

Value jsonSummary(const Report& report) {
  Value summary = Value::object();
  for (const auto& [noun, count] : report.counts.checked)
    summary.add(std::string(noun) + "s", Value::integer(count));
  summary.add("skipped", Value::integer(report.counts.skipped));
  summary.add("errors", Value::integer(report.count(Severity::Error)));
  summary.add("warnings", Value::integer(report.count(Severity::Warning)));
  summary.add("notes", Value::integer(report.count(Severity::Note)));
  summary.add("waived", Value::integer(report.counts.waived));
  summary.add("accepted", Value::integer(report.counts.accepted));
  summary.add("fixed", Value::integer(report.counts.fixed));
  return summary;
}

Value jsonFinding(const ListedFinding& entry) {
  const Finding& finding = *entry.finding;
  Value item = Value::object();
  item.add("rule", Value::string(finding.rule->name));
  item.add("severity", Value::string(kSeverityNames.of(finding.severity)));
  item.add("path", Value::string(finding.path));
  if (!finding.part.empty()) item.add("part", Value::string(finding.part));
  item.add("line", Value::integer(finding.location.line));
  item.add("column", Value::integer(finding.location.column));
  item.add("end_column", Value::integer(finding.location.endColumn));
  item.add("key", Value::string(finding.key));
  item.add("message", Value::string(finding.message));
  if (!finding.help.empty()) item.add("help", Value::string(finding.help));
  if (!finding.details.empty()) item.add("details", Value::string(finding.details));
  if (gate::canBeFixed(finding))
    item.add("fix", Value::string(gate::keepsLook(finding) ? "keeps-look" : "changes-look"));
  item.add("fingerprint", Value::string(entry.fingerprint));
  return item;
}

/// For a format that has no other place for them.
std::string withDetails(const Finding& finding) {
  return fullMessage(finding) +
         (finding.details.empty() ? "" : fmt::format(" (details: {})", finding.details));
}

/// GitHub rejects a log with more.
constexpr std::size_t kMostSarifResults = 25'000;

Value textObject(std::string_view text) {
  Value object = Value::object();
  object.add("text", Value::string(text));
  return object;
}

/// In a SARIF message, braces mark placeholders and square brackets links.
std::string literalMessage(std::string_view raw) {
  std::string text;
  for (const char c : printable(raw)) {
    if (c == '{' || c == '}') text += c;
    if (c == '[' || c == ']' || c == '\\') text += '\\';
    text += c;
  }
  return text;
}

/// Only a file on another drive than the repository has an absolute path.
std::string uriOf(std::string_view path) {
  if (!paths::isAbsolute(path)) return percentEncoded(path);
  if (path.starts_with("//")) return "file:" + percentEncoded(path);
  if (path.starts_with('/')) return "file://" + percentEncoded(path);
  return fmt::format("file:///{}{}", path.substr(0, 2), percentEncoded(path.substr(2)));
}

Value sarifRule(const Rule& rule) {
  Value item = Value::object();
  item.add("id", Value::string(rule.name));
  item.add("shortDescription", textObject(rule.summary));
  item.add("fullDescription", textObject(fmt::format("{} {}", rule.summary, rule.why)));
  item.add("help", textObject(rule.fix));
  item.add("defaultConfiguration", Value::object())
      .add("level", Value::string(kSeverityNames.of(rule.severity)));
  return item;
}

/// GitHub needs a region, so a finding without a place points at the start of its file.
Value sarifLocation(const ListedFinding& entry) {
  const Location& at = entry.finding->location;
  Value location = Value::object();
  Value& physical = location.add("physicalLocation", Value::object());
  physical.add("artifactLocation", Value::object()).add("uri", Value::string(uriOf(entry.path)));
  Value& region = physical.add("region", Value::object());
  region.add("startLine", Value::integer(std::max(1U, at.line)));
  region.add("startColumn", Value::integer(std::max(1U, at.utf16Column)));
  region.add("endLine", Value::integer(std::max(1U, at.line)));
  region.add("endColumn", Value::integer(std::max(1U, at.utf16EndColumn)));
  return location;
}

Value sarifResult(const ListedFinding& entry) {
  const Finding& finding = *entry.finding;
  Value result = Value::object();
  result.add("ruleId", Value::string(finding.rule->name));
  result.add("level", Value::string(kSeverityNames.of(finding.severity)));
  result.add("message", textObject(literalMessage(fullMessage(finding))));
  result.add("locations", Value::array()).add(sarifLocation(entry));
  result.add("partialFingerprints", Value::object())
      .add("fxgateFinding/v1", Value::string(entry.fingerprint));
  if (!finding.details.empty())
    result.add("properties", Value::object()).add("details", Value::string(printable(finding.details)));
  return result;
}

/// `text` has been through `printable`, so it holds no control characters but line ends.
std::string xmlText(std::string_view text) {
  std::string xml;
  for (std::size_t offset = 0; offset < text.size();) {
    const char32_t c = nextCodePoint(text, offset);
    if (c == '<' || c == '>' || c == '&' || c == '"') {
      xml += fmt::format("&#{};", static_cast<int>(c));
    } else if (c == '[' && xml.ends_with('[')) {
      // CI services attach the file that follows "[[ATTACHMENT|".
      xml += " [";
    } else {
      appendUtf8(xml, c == 0xFFFE || c == 0xFFFF ? kReplacementCharacter : c);
    }
  }
  return xml;
}

struct JunitCase {
  const Finding* firstFailure = nullptr;
  std::string failures;
  std::string remarks;
};

std::string caseXml(std::string_view suite, const std::string& path, const JunitCase& result) {
  std::string xml = fmt::format(R"(    <testcase classname="fxgate.{0}" name="{1}" file="{1}">)", suite,
                                xmlText(printable(path)));
  if (result.firstFailure != nullptr) {
    xml += fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", result.firstFailure->rule->name,
                       xmlText(printable(result.firstFailure->message)), xmlText(result.failures));
  }
  if (!result.remarks.empty()) xml += fmt::format("<system-out>{}</system-out>", xmlText(result.remarks));
  return xml + "</testcase>\n";
}

/// As the runner's workflow commands need it. `printable` has dealt with line ends.
std::string commandText(std::string_view raw, bool isProperty) {
  std::string text;
  for (const char c : printable(raw)) {
    const bool special = c == '%' || (isProperty && (c == ':' || c == ','));
    text += special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return text;
}

std::string annotation(const ListedFinding& entry) {
  constexpr std::array<std::string_view, 3> kCommands{"notice", "warning", "error"};
  const Finding& finding = *entry.finding;
  const Location& at = finding.location;
  const std::string place = at.line == 0 ? ""
                                         : fmt::format(",line={0},endLine={0},col={1},endColumn={2}", at.line,
                                                       at.utf16Column, at.utf16EndColumn);
  // The log shows only the text, so it names the file again.
  const std::string text = fmt::format("{}: {}", entry.path, withDetails(finding));
  return fmt::format("::{} file={}{},title=fxgate {}::{}\n",
                     kCommands[static_cast<std::size_t>(finding.severity)], commandText(entry.path, true),
                     place, finding.rule->name, commandText(text, false));
}

}  // namespace

std::string writeJson(const Report& report, const ListedFindings& entries) {
  Value root = Value::object();
  root.add("version", Value::integer(1));
  root.add("command", Value::string(report.command));
  root.add("summary", jsonSummary(report));
  root.add("target", Value::string(kTargetNames.of(report.target)));
  Value& projects = root.add("projects", Value::array());
  for (const project::Game& game : report.games) {
    Value& item = projects.add(Value::object());
    item.add("path", Value::string(game.root));
    item.add("engine", Value::string(game.name()));
    item.add("target", Value::string(kTargetNames.of(game.target)));
  }
  Value& findings = root.add("findings", Value::array());
  for (const ListedFinding& entry : entries) findings.add(jsonFinding(entry));
  return json::print(root);
}

std::string writeSarif(const ListedFindings& entries, const ReportOptions& options) {
  Value log = Value::object();
  log.add("$schema", Value::string("https://json.schemastore.org/sarif-2.1.0.json"));
  log.add("version", Value::string("2.1.0"));
  Value& run = log.add("runs", Value::array()).add(Value::object());
  Value& driver = run.add("tool", Value::object()).add("driver", Value::object());
  driver.add("name", Value::string("fxgate"));
  driver.add("version", Value::string(options.toolVersion));
  Value& rules = driver.add("rules", Value::array());
  for (const Rule* rule : project::allRules()) rules.add(sarifRule(*rule));
  run.add("columnKind", Value::string("utf16CodeUnits"));
  Value& results = run.add("results", Value::array());
  ListedFindings kept = worstFirst(entries);
  kept.resize(std::min(kept.size(), kMostSarifResults));
  for (const ListedFinding& entry : kept) results.add(sarifResult(entry));
  return json::print(log);
}

std::string writeJunit(const Report& report, const ListedFindings& entries, const ReportOptions& options) {
  std::map<std::string, JunitCase> cases;
  for (const std::string& file : report.files) cases[repositoryPath(file, options)];
  std::size_t failures = 0;
  for (const ListedFinding& entry : entries) {
    JunitCase& result = cases[entry.path];
    const bool fails = report.fails(*entry.finding);
    (fails ? result.failures : result.remarks) += findingText(*entry.finding, {.verbose = true});
    if (fails && result.firstFailure == nullptr) {
      result.firstFailure = entry.finding;
      ++failures;
    }
  }
  std::string body;
  for (const auto& [path, result] : cases) body += caseXml(report.command, path, result);
  // Jenkins fails a build whose report holds no case.
  if (cases.empty()) {
    body =
        fmt::format("    <testcase classname=\"fxgate.{}\" name=\"no files to check\"/>\n", report.command);
  }
  const std::string totals = fmt::format(R"(name="fxgate {}" tests="{}" failures="{}" errors="0")",
                                         report.command, cases.empty() ? 1 : cases.size(), failures);
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0}>\n{1}  </testsuite>\n"
      "</testsuites>\n",
      totals, body);
}

std::string writeGithub(const Report& report, const ListedFindings& entries) {
  std::string text;
  for (const ListedFinding& entry : worstFirst(entries)) text += annotation(entry);
  return text + summaryLine(report) + '\n';
}

std::string writeGitlab(const ListedFindings& entries) {
  constexpr std::array<std::string_view, 3> kGitlabSeverities{"info", "minor", "critical"};
  Value issues = Value::array();
  for (const ListedFinding& entry : entries) {
    const Finding& finding = *entry.finding;
    Value& issue = issues.add(Value::object());
    issue.add("description", Value::string(printable(withDetails(finding))));
    issue.add("check_name", Value::string(finding.rule->name));
    issue.add("fingerprint", Value::string(entry.fingerprint));
    issue.add("severity", Value::string(kGitlabSeverities[static_cast<std::size_t>(finding.severity)]));
    Value& location = issue.add("location", Value::object());
    location.add("path", Value::string(entry.path));
    location.add("lines", Value::object()).add("begin", Value::integer(std::max(1U, finding.location.line)));
  }
  return json::print(issues);
}

}  // namespace fx::report
