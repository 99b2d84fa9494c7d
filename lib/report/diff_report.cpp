#include "report/diff_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "base/rules/lint.h"
#include "base/rules/replay.h"
#include "base/text.h"
#include "base/utf8.h"
#include "effect/json/key_path.h"
#include "effect/json/printer.h"
#include "gate/review.h"
#include "gate/wording.h"
#include "measure/table.h"
#include "report/listing.h"
#include "report/porting_report.h"

namespace fx::report {
namespace {

/// The results that one parameter or setting is a cause of.
struct CauseGroup {
  std::string name;
  /// What it means for the player, where the name does not say.
  std::string_view meaning;
  /// Whether it changes only how particles are drawn, which their statistics do not measure.
  bool drawingOnly = false;
  /// Indices of results, worst first.
  std::vector<std::size_t> results;
};

std::set<std::string> causesOf(const gate::Comparison& comparison) {
  if (comparison.cause == gate::Cause::Unreadable) return {"unreadable"};
  std::set<std::string> causes;
  for (const gate::ParameterChange& change : comparison.parameters)
    causes.emplace(json::firstStep(change.name));
  if (!comparison.findings.empty()) causes.emplace("unreadable");
  // The user chose the other target, and wants to know what it changes. It is a cause only if nothing else
  // is.
  if (causes.size() > 1) causes.erase("target");
  if (causes.empty()) causes.emplace("settings");
  return causes;
}

/// Larger groups come first, and those of drawing alone last.
std::vector<CauseGroup> groupByCause(std::span<const gate::DiffResult> results) {
  std::map<std::string, std::vector<std::size_t>> byName;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].comparison.verdict <= gate::Verdict::Close) continue;
    for (const std::string& cause : causesOf(results[i].comparison)) byName[cause].push_back(i);
  }
  std::vector<CauseGroup> groups;
  groups.reserve(byName.size());
  for (auto& [name, members] : byName) {
    const bool drawingOnly =
        name == "texture" || name == "blend" || name == "premultiplyTexture" || name == "keepAspect";
    groups.push_back({name, gate::differenceCalled(name).meaning, drawingOnly, std::move(members)});
  }
  std::stable_sort(groups.begin(), groups.end(), [](const CauseGroup& a, const CauseGroup& b) {
    return std::pair(!a.drawingOnly, a.results.size()) > std::pair(!b.drawingOnly, b.results.size());
  });
  return groups;
}

Value stringsAsJson(const std::vector<std::string>& strings) {
  Value list = Value::array();
  for (const std::string& text : strings) list.add(Value::string(text));
  return list;
}

Value numbersAsJson(std::span<const double> numbers) {
  Value list = Value::array();
  for (const double number : numbers) list.add(measure::measured(number));
  return list;
}

Value changesAsJson(std::span<const gate::ParameterChange> changes) {
  Value list = Value::array();
  for (const gate::ParameterChange& change : changes) {
    Value& object = list.add(Value::object());
    if (!change.emitter.empty()) object.add("emitter", Value::string(change.emitter));
    object.add("name", Value::string(change.name));
    object.add("before", Value::string(change.before));
    object.add("after", Value::string(change.after));
  }
  return list;
}

Value particleAsJson(const measure::ParticleDifference& difference) {
  Value object = Value::object();
  object.add("frame", Value::integer(difference.frame));
  object.add("emitter", Value::string(difference.emitter));
  object.add("particle", Value::integer(difference.particle));
  object.add("channel", Value::string(difference.column.empty() ? "alive" : difference.column));
  object.add("before", measure::measured(difference.before));
  object.add("after", measure::measured(difference.after));
  return object;
}

Value lookAsJson(const measure::LookDifference& look) {
  Value object = Value::object();
  object.add("seeds", Value::integer(look.runs));
  object.add("comparisons", Value::integer(look.comparisons));
  object.add("deviation", measure::measured(look.deviation));
  if (look.largest) object.add("largest", Value::string(look.largest->inWords()));
  return object;
}

Value frameAsJson(const measure::FrameSummary& frame) {
  Value object = Value::object();
  object.add("count", Value::integer(frame.sums.count));
  object.add("position", numbersAsJson(frame.position));
  object.add("color", numbersAsJson(frame.color));
  return object;
}

Value aroundAsJson(const gate::Comparison& comparison) {
  Value list = Value::array();
  const auto [from, to] = gate::framesAround(comparison);
  for (std::size_t i = from; i < to; ++i) {
    Value& object = list.add(Value::object());
    object.add("frame", Value::integer(static_cast<std::int64_t>((i + 1) * comparison.frameStep)));
    object.add("before", frameAsJson(comparison.before[i]));
    object.add("after", frameAsJson(comparison.after[i]));
  }
  return list;
}

void addComparison(Value& result, const gate::Comparison& comparison) {
  const auto addUnlessEmpty = [&](std::string_view name, Value member) {
    if (!member.children.empty()) result.add(name, std::move(member));
  };
  result.add("verdict", Value::string(gate::kVerdictNames.of(comparison.verdict)));
  result.add("first_frame", comparison.firstFrame ? Value::integer(*comparison.firstFrame) : Value());
  if (comparison.cause != gate::Cause::Unknown)
    result.add("cause", Value::string(gate::kCauseNames.of(comparison.cause)));
  result.add("visibility", measure::measured(comparison.visibility));
  addUnlessEmpty("moved", stringsAsJson(comparison.moved));

  addUnlessEmpty("parameters", changesAsJson(comparison.parameters));
  addUnlessEmpty("edits", changesAsJson(comparison.edits));
  if (!comparison.seen.empty()) result.add("seen", Value::string(comparison.seen));
  addUnlessEmpty("notes", stringsAsJson(comparison.notesAndFigures()));
  if (comparison.look) result.add("look", lookAsJson(*comparison.look));
  if (comparison.first) result.add("first", particleAsJson(*comparison.first));

  Value largest = Value::object();
  for (std::size_t group = 0; group < measure::kGroupCount; ++group) {
    if (const auto& difference = comparison.largest[group])
      largest.add(measure::kGroupNames.all[group], particleAsJson(*difference));
  }
  addUnlessEmpty("largest", std::move(largest));
  addUnlessEmpty("around", aroundAsJson(comparison));

  Value findings = Value::array();
  for (const Finding& finding : comparison.findings) findings.add(findingAsJson(finding));
  addUnlessEmpty("findings", std::move(findings));
}

/// Details take many lines, so only so many of the worst results have them.
constexpr std::size_t kResultsInFull = 10;

gate::VerdictCounts countVerdicts(const gate::Diff& diff) {
  gate::VerdictCounts counts;
  for (const gate::DiffResult& result : diff.results) counts.add(result.comparison.verdict);
  return counts;
}

std::string diffLine(std::string_view indent, const std::string& text) {
  return fmt::format("{}{}\n", indent, printableLine(text));
}

/// With the statistics, which are tables if it is `inFull`.
std::string verboseResultText(const gate::DiffResult& result, bool inFull) {
  const gate::Comparison& comparison = result.comparison;
  const std::string words = inFull ? gate::verdictInWords(comparison) : gate::summaryOf(comparison);
  std::string text = diffLine("", fmt::format("{}: {}", result.name(), words));
  if (!inFull) return text;
  for (const std::string& line : gate::detailsOf(comparison)) text += diffLine("  ", line);
  return text;
}

std::string plainResultText(const gate::DiffResult& result) {
  constexpr std::size_t kMostEdits = 6;
  const gate::Comparison& comparison = result.comparison;
  if (comparison.verdict != gate::Verdict::Changed || comparison.cause == gate::Cause::Unreadable)
    return diffLine("", fmt::format("{}: {}", result.name(), gate::gistOf(comparison)));
  std::string text =
      diffLine("", fmt::format("{}: changed: {}", result.name(), gate::sightInWords(comparison)));
  for (const std::string& reason : gate::reasonsOf(comparison, kMostEdits)) text += diffLine("  ", reason);
  return text;
}

std::string resultText(const gate::DiffResult& result, bool inFull, const Telling& telling) {
  std::string text = telling.verbose ? verboseResultText(result, inFull) : plainResultText(result);
  if (result.breakage != gate::Breakage::None) {
    text += diffLine("  ", result.breakage == gate::Breakage::Repaired
                               ? "it is repaired: only the earlier side fails"
                               : "the same bytes fail on both sides");
  }
  for (const Finding& finding : result.comparison.findings) text += findingText(finding, telling);
  return inFull && telling.verbose ? text + '\n' : text;
}

/// Each verdict has a list of its own, so that many of one do not hide the others.
std::string resultsText(const gate::Diff& diff, const Telling& telling) {
  const bool single = diff.results.size() == 1;
  std::string text;
  std::vector<std::string> entries;
  for (std::size_t i = 0; i < diff.results.size(); ++i) {
    const gate::Comparison& comparison = diff.results[i].comparison;
    if (i > 0 && diff.results[i].label() != diff.results[i - 1].label())
      text += shortList(std::exchange(entries, {}), "", telling);
    // A note says what was left out of the comparison, such as the frames after a dump's last. Git makes a
    // run for each file, and names none.
    const bool isTold = comparison.verdict != gate::Verdict::Identical ||
                        comparison.cause == gate::Cause::File || !comparison.notes.empty() ||
                        (single && (telling.verbose || diff.results[i].files.home));
    const bool inFull = single || (i < kResultsInFull && comparison.verdict == gate::Verdict::Changed);
    if (isTold) entries.push_back(resultText(diff.results[i], inFull, telling));
  }
  return text + shortList(entries, "", telling);
}

std::string memberInWords(const gate::DiffResult& entry, const CauseGroup& group, const Telling& telling) {
  const gate::Comparison& comparison = entry.comparison;
  std::string line = fmt::format("{}: {}", entry.name(), gate::kVerdictNames.of(comparison.verdict));
  if (!comparison.findings.empty() && group.name == "unreadable")
    return fmt::format("{}, {}", line, comparison.findings.front().message);
  if (group.drawingOnly) return entry.name();
  if (comparison.verdict != gate::Verdict::Changed) return line;
  line += ": " + gate::sightInWords(comparison);
  const std::string statistics = telling.verbose ? gate::lookInWords(comparison) : "";
  return statistics.empty() ? line : fmt::format("{}; {}", line, statistics);
}

std::string groupText(const gate::Diff& diff, const CauseGroup& group, const Telling& telling) {
  std::vector<std::string> members;
  members.reserve(group.results.size());
  for (const std::size_t index : group.results)
    members.push_back(diffLine("  ", memberInWords(diff.results[index], group, telling)));
  return diffLine("", fmt::format("{} ({}){}{}", group.name, counted(group.results.size(), "file"),
                                  group.meaning.empty() ? "" : ": ", group.meaning)) +
         shortList(members, "  ", telling) + '\n';
}

Finding findingOf(const gate::DiffResult& result) {
  const gate::Comparison& comparison = result.comparison;
  std::string message(result.label());
  const std::vector<gate::ParameterChange>& edits = comparison.asEdited();
  if (result.porting) {
    for (const gate::Obstacle& obstacle : result.porting->obstacles) message += "; " + obstacle.cause;
  } else {
    for (std::size_t i = 0; i < std::min<std::size_t>(edits.size(), 4); ++i)
      message += (i == 0 ? ": " : ", ") + gate::changeInWords(edits[i]);
  }
  if (const std::string sight = gate::sightInWords(result); !sight.empty()) message += "; " + sight;
  Finding finding = fileFinding(
      comparison.verdict == gate::Verdict::Reshuffled ? rules::kReplayReshuffled : rules::kReplayChanged,
      result.files.path(), std::move(message));
  finding.location = comparison.edited;
  finding.part = result.part;
  return finding;
}

}  // namespace

Report diffAsFindings(const gate::Diff& diff, const gate::Kinds& kinds, const gate::Allowed& allowed) {
  Report report("diff-frames", kinds);
  report.counts.skipped = diff.skipped;
  for (const gate::DiffResult& result : diff.results) {
    if (result.kind != nullptr) report.countChecked(*result.kind);
    report.files.push_back(result.files.path());
    const bool passes = allowed.passes(result);
    if (passes && result.comparison.verdict <= gate::Verdict::Close) continue;
    Finding& finding = report.findings.emplace_back(findingOf(result));
    if (passes) finding.severity = Severity::Note;
    for (const Finding& error : result.comparison.findings) {
      if (error.path == finding.path && result.breakage != gate::Breakage::Repaired)
        finding.location = error.location;
    }
  }
  return report;
}

std::string diffAsText(const gate::Diff& diff, bool byCause, const Telling& telling) {
  const std::vector<CauseGroup> groups = byCause ? groupByCause(diff.results) : std::vector<CauseGroup>();
  std::string text;
  const bool single = diff.results.size() == 1;
  if (isPort(diff) && !single) {
    for (const gate::DiffResult& result : diff.results) {
      for (const Finding& finding : result.comparison.findings)
        text += finding.rule == &rules::kFixFailed ? findingText(finding, telling) : "";
    }
  } else if (!single && !groups.empty()) {
    for (const CauseGroup& group : groups) text += groupText(diff, group, telling);
  } else {
    text = resultsText(diff, telling);
  }
  if (isPort(diff)) text += portAsText(diff, telling) + "; ";
  const std::string skipped =
      diff.skipped == 0 ? "" : fmt::format("; skipped {}", counted(diff.skipped, "other file"));
  return fmt::format("{}{}{}\n", text, countVerdicts(diff).inWords(), skipped);
}

std::string diffAsJson(const gate::Diff& diff, bool byCause) {
  const std::vector<CauseGroup> groups = byCause ? groupByCause(diff.results) : std::vector<CauseGroup>();
  Value root = Value::object();
  root.add("version", Value::integer(1));
  Value& summary = root.add("summary", Value::object());
  const gate::VerdictCounts counts = countVerdicts(diff);
  for (std::size_t i = 0; i < counts.of.size(); ++i) {
    summary.add(gate::kVerdictNames.all[i], Value::integer(static_cast<std::int64_t>(counts.of[i])));
  }
  summary.add("skipped", Value::integer(static_cast<std::int64_t>(diff.skipped)));

  Value& results = root.add("results", Value::array());
  for (const gate::DiffResult& entry : diff.results) {
    Value& result = results.add(Value::object());
    result.add("path", Value::string(entry.name()));
    if (entry.files.before) result.add("before", Value::string(entry.files.before->path));
    addComparison(result, entry.comparison);
    if (entry.breakage != gate::Breakage::None) result.add("breakage", Value::string(entry.label()));
    if (entry.porting) result.add("porting", portingAsJson(*entry.porting, entry.fixed));
  }
  if (groups.empty()) return json::print(root);
  Value& causes = root.add("causes", Value::array());
  for (const CauseGroup& group : groups) {
    Value& cause = causes.add(Value::object());
    cause.add("name", Value::string(group.name));
    if (!group.meaning.empty()) cause.add("meaning", Value::string(group.meaning));
    Value& paths = cause.add("paths", Value::array());
    for (const std::size_t index : group.results) paths.add(Value::string(diff.results[index].name()));
  }
  return json::print(root);
}

Value findingAsJson(const Finding& finding) {
  Value object = Value::object();
  object.add("rule", Value::string(finding.rule->name));
  object.add("path", Value::string(finding.path));
  if (!finding.part.empty()) object.add("part", Value::string(finding.part));
  object.add("line", Value::integer(finding.location.line));
  object.add("column", Value::integer(finding.location.column));
  object.add("message", Value::string(finding.message));
  return object;
}

}  // namespace fx::report
