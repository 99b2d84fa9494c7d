#include "report/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/fingerprint.h"
#include "base/text.h"
#include "os/paths.h"
#include "report/listing.h"
#include "report/styles.h"

namespace fx::report {
namespace {

ListedFindings entriesOf(Style style, const Report& report, const ReportOptions& options) {
  const Severity least = std::min(
      options.telling.leastListed(style == Style::Text || style == Style::Markdown), report.failsFrom);
  ListedFindings entries;
  std::unordered_map<std::uint64_t, std::size_t> occurrences;
  for (const Finding& finding : report.findings) {
    if (finding.severity < least) continue;
    // Resolving links costs system calls, and a file's findings stand together.
    const bool sameFile = !entries.empty() && entries.back().finding->path == finding.path;
    std::string path = sameFile ? entries.back().path : repositoryPath(finding.path, options);
    // The letter of another drive differs from desk to desk.
    const std::string place = paths::isAbsolute(path) ? path.substr(path.find('/')) : path;
    const std::uint64_t identity =
        fingerprint(finding.key,
                    fingerprint(gate::Asset::withPart(place, finding.part), fingerprint(finding.rule->name)));
    const std::uint64_t unique = fingerprint(std::to_string(occurrences[identity]++), identity);
    entries.push_back({&finding, std::move(path), hex64(unique)});
  }
  return entries;
}

}  // namespace

Report::Report(std::string name, const gate::Kinds& kinds) : command(std::move(name)) {
  for (const auto& kind : kinds) counts.checked.emplace_back(kind->traits.noun, 0);
}

Report::Report(std::string name, const gate::Workspace& workspace, const project::Discovery& found)
    : Report(std::move(name), workspace.kinds()) {
  target = workspace.targetFor(found.games);
  for (const auto& game : found.games) {
    games.push_back(
        {game->engine, game->version, workspace.targetFor({&game, 1}), workspace.files().shown(game->root)});
  }
}

void Report::countChecked(const gate::Kind& kind) {
  for (auto& [noun, count] : counts.checked) count += noun == kind.traits.noun ? 1 : 0;
}

std::size_t Report::count(Severity severity) const {
  return std::count_if(findings.begin(), findings.end(),
                       [&](const Finding& finding) { return finding.severity == severity; });
}

bool Report::failed() const {
  return std::any_of(findings.begin(), findings.end(),
                     [&](const Finding& finding) { return fails(finding); });
}

std::string repositoryPath(const std::string& path, const ReportOptions& options) {
  return paths::relativeTo(options.files->realPath(path), options.repository);
}

ListedFindings worstFirst(ListedFindings entries) {
  std::stable_sort(entries.begin(), entries.end(), [](const ListedFinding& a, const ListedFinding& b) {
    return a.finding->severity > b.finding->severity;
  });
  return entries;
}

std::string fullMessage(const Finding& finding) {
  return finding.placedMessage() + (finding.help.empty() ? "" : fmt::format(" (help: {})", finding.help));
}

std::string summaryLine(const Report& report, std::string_view engines, bool hidesNotes) {
  const Counts& counts = report.counts;
  std::string line;
  // The first kind is named even if there is none of it, so that the line has a subject.
  for (const auto& [noun, count] : counts.checked) {
    if (line.empty() || count > 0) line += (line.empty() ? "" : ", ") + counted(count, noun);
  }
  line += engines.empty() ? " checked" : fmt::format(" checked for {}", engines);
  // A game always has other files.
  if (counts.skipped > 0 && engines.empty())
    line += fmt::format(", {} skipped", counted(counts.skipped, "other file"));
  line += fmt::format(": {}, {}", counted(report.count(Severity::Error), "error"),
                      counted(report.count(Severity::Warning), "warning"));
  if (const std::size_t notes = report.count(Severity::Note)) line += ", " + notesInWords(notes, hidesNotes);
  if (counts.fixed > 0) line += fmt::format("; {} fixed", counts.fixed);
  if (counts.waived > 0) line += fmt::format("; {} waived", counts.waived);
  if (counts.accepted > 0) line += fmt::format("; {} accepted", counts.accepted);
  return line;
}

std::string render(Style style, const Report& report, const ReportOptions& options) {
  const ListedFindings entries = entriesOf(style, report, options);
  switch (style) {
    case Style::Text:
      break;
    case Style::Json:
      return writeJson(report, entries);
    case Style::Sarif:
      return writeSarif(entries, options);
    case Style::Junit:
      return writeJunit(report, entries, options);
    case Style::Github:
      return writeGithub(report, entries);
    case Style::Gitlab:
      return writeGitlab(entries);
    case Style::Markdown:
      return writeMarkdown(report, entries, options);
  }
  return writeText(report, entries, options);
}

}  // namespace fx::report
