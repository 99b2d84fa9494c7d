#include "replay/diff_output.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/printer.h"
#include "gate/describe.h"
#include "report/report.h"

namespace fx::tools {
namespace {

constexpr std::size_t kResultsInFull = 10;

gate::VerdictCounts countVerdicts(const gate::Diff& diff) {
  gate::VerdictCounts counts;
  for (const gate::DiffResult& result : diff.results) counts.add(result.comparison.verdict);
  return counts;
}

std::string diffLine(std::string_view indent, const std::string& text) {
  return fmt::format("{}{}\n", indent, printableLine(text));
}

std::string resultText(const gate::DiffResult& result, bool inFull, bool color) {
  const gate::Comparison& comparison = result.comparison;
  const std::string words = inFull ? gate::verdictInWords(comparison) : gate::summaryOf(comparison);
  std::string text = diffLine("", fmt::format("{}: {}", result.files.path(), words));
  if (inFull) {
    for (const std::string& line : gate::detailsOf(comparison)) text += diffLine("  ", line);
  }
  for (const Finding& finding : comparison.findings) text += report::findingText(finding, color);
  return inFull ? text + '\n' : text;
}

std::string groupText(const gate::Diff& diff, const report::CauseGroup& group) {
  std::string text =
      diffLine("", fmt::format("{} ({}){}{}", group.name, counted(group.results.size(), "file"),
                               group.meaning.empty() ? "" : ": ", group.meaning));
  for (const std::size_t index : group.results) {
    const auto& [files, comparison] = diff.results[index];
    std::string line = fmt::format("{}: {}", files.path(), gate::kVerdictNames.of(comparison.verdict));
    if (!comparison.findings.empty()) {
      line += fmt::format(", {}", comparison.findings.front().message);
    } else if (group.drawingOnly) {
      line = files.path();
    } else if (comparison.look && comparison.look->differs()) {
      line += fmt::format(", {} overall ({})", measure::visibilityInWords(comparison.look->deviation),
                          comparison.look->largest);
    } else if (comparison.verdict == gate::Verdict::Changed) {
      line += comparison.firstFrame ? ", but the particles differ too little to measure"
                                    : ", with the same particles";
    }
    text += diffLine("  ", line);
  }
  return text + '\n';
}

}  // namespace

std::string diffAsText(const gate::Diff& diff, std::span<const report::CauseGroup> groups, bool color) {
  std::string text;
  const bool single = diff.results.size() == 1;
  if (!single && !groups.empty()) {
    for (const report::CauseGroup& group : groups) text += groupText(diff, group);
  } else {
    for (std::size_t i = 0; i < diff.results.size(); ++i) {
      const gate::Verdict verdict = diff.results[i].comparison.verdict;
      const bool edited = diff.results[i].comparison.cause == gate::Cause::File;
      if (!single && verdict == gate::Verdict::Identical && !edited) continue;
      text += resultText(diff.results[i], single || (i < kResultsInFull && verdict == gate::Verdict::Changed),
                         color);
    }
  }
  const std::string skipped =
      diff.skipped == 0 ? "" : fmt::format("; skipped {}", counted(diff.skipped, "other file"));
  return fmt::format("{}{}{}\n", text, countVerdicts(diff).inWords(), skipped);
}

std::string diffAsJson(const gate::Diff& diff, std::span<const report::CauseGroup> groups) {
  Value root = Value::object();
  root.add("version", Value::integer(1));
  Value& summary = root.add("summary", Value::object());
  const gate::VerdictCounts counts = countVerdicts(diff);
  for (std::size_t i = 0; i < counts.of.size(); ++i) {
    summary.add(gate::kVerdictNames.all[i], Value::integer(static_cast<std::int64_t>(counts.of[i])));
  }
  summary.add("skipped", Value::integer(static_cast<std::int64_t>(diff.skipped)));

  Value& results = root.add("results", Value::array());
  for (const auto& [files, comparison] : diff.results) {
    Value& result = results.add(Value::object());
    result.add("path", Value::string(files.path()));
    if (files.before) result.add("before", Value::string(files.before->path));
    gate::addComparison(result, comparison);
  }
  if (groups.empty()) return json::print(root);
  Value& causes = root.add("causes", Value::array());
  for (const report::CauseGroup& group : groups) {
    Value& cause = causes.add(Value::object());
    cause.add("name", Value::string(group.name));
    if (!group.meaning.empty()) cause.add("meaning", Value::string(group.meaning));
    Value& paths = cause.add("paths", Value::array());
    for (const std::size_t index : group.results) paths.add(Value::string(diff.results[index].files.path()));
  }
  return json::print(root);
}

}  // namespace fx::tools
