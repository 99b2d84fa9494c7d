#include <fmt/core.h>

#include <algorithm>

#include "base/utf8.h"
#include "effect/json/printer.h"
#include "project/all_rules.h"
#include "report/styles.h"

namespace fx::report {
namespace {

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

std::string percentEncoded(std::string_view path) {
  constexpr std::string_view kPlain = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~/";
  std::string uri;
  for (const char c : path) {
    const bool plain = kPlain.find(c) != std::string_view::npos;
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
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
Value sarifLocation(const Entry& entry) {
  const Location& at = entry.finding->location;
  Value location = Value::object();
  Value& physical = location.add("physicalLocation", Value::object());
  physical.add("artifactLocation", Value::object()).add("uri", Value::string(percentEncoded(entry.path)));
  Value& region = physical.add("region", Value::object());
  region.add("startLine", Value::integer(std::max(1U, at.line)));
  region.add("startColumn", Value::integer(std::max(1U, at.utf16Column)));
  region.add("endLine", Value::integer(std::max(1U, at.line)));
  region.add("endColumn", Value::integer(std::max(1U, at.utf16EndColumn)));
  return location;
}

Value sarifResult(const Entry& entry) {
  const Finding& finding = *entry.finding;
  Value result = Value::object();
  result.add("ruleId", Value::string(finding.rule->name));
  result.add("level", Value::string(kSeverityNames.of(finding.severity)));
  result.add("message", textObject(literalMessage(fullMessage(finding))));
  result.add("locations", Value::array()).add(sarifLocation(entry));
  result.add("partialFingerprints", Value::object())
      .add("fxgateFinding/v1", Value::string(entry.fingerprint));
  return result;
}

}  // namespace

std::string writeSarif(const Entries& entries, const Options& options) {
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
  Entries kept = worstFirst(entries);
  kept.resize(std::min(kept.size(), kMostSarifResults));
  for (const Entry& entry : kept) results.add(sarifResult(entry));
  return json::print(log);
}

}  // namespace fx::report
