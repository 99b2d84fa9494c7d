#include "replay/stats_output.h"

#include <fmt/core.h>

#include "base/utf8.h"
#include "effect/json/printer.h"
#include "gate/describe.h"
#include "os/console.h"
#include "replay/replay_options.h"

namespace fx::tools {

StatsOutput::StatsOutput(const Arguments& arguments, bool severalInputs)
    : style_(arguments.choice("--format", kStyleNames).value_or(Style::Text)),
      severalInputs_(severalInputs) {}

void StatsOutput::addSummary(const measure::Table& table) {
  if (style_ == Style::Json) {
    results_ = measure::tableAsJson(table);
  } else {
    os::print(os::Stream::Out,
              style_ == Style::Csv ? measure::tableAsCsv(table) : measure::tableAsText(table));
  }
}

void StatsOutput::addRowsOf(const std::string& path, std::string_view member, measure::Table table) {
  if (style_ == Style::Json) {
    Value& result = results_.add(Value::object());
    result.add("path", Value::string(path));
    result.add(member, measure::tableAsJson(table));
    return;
  }
  if (table.columns.empty()) return;
  const bool continues = lastColumns_ == table.columns;
  std::string text = lastColumns_.empty() || (style_ == Style::Csv && continues) ? "" : "\n";
  lastColumns_ = table.columns;
  if (style_ == Style::Text) {
    if (severalInputs_) text += fmt::format("file {}\n", printable(path));
    return os::print(os::Stream::Out, text + measure::tableAsText(table));
  }
  if (severalInputs_) {
    table.columns.emplace_back("path");
    for (std::vector<Value>& row : table.rows) row.push_back(Value::string(path));
  }
  const std::string csv = measure::tableAsCsv(table);
  os::print(os::Stream::Out, text + csv.substr(continues ? csv.find('\n') + 1 : 0));
}

void StatsOutput::addFailure(const Findings& findings) {
  for (const Finding& finding : findings) findings_.add(gate::findingAsJson(finding));
  if (style_ != Style::Json) logFindings(findings);
}

Exit StatsOutput::finish() {
  const Exit exit = findings_.children.empty() ? Exit::Passed : Exit::Failed;
  if (style_ != Style::Json) {
    logSkipped(skipped_);
    return exit;
  }
  Value root = Value::object();
  root.add("version", Value::integer(1));
  root.add("skipped", Value::integer(static_cast<std::int64_t>(skipped_)));
  root.add("results", std::move(results_));
  root.add("findings", std::move(findings_));
  os::print(os::Stream::Out, json::print(root));
  return exit;
}

}  // namespace fx::tools
