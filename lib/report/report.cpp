#include "report/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/fingerprint.h"
#include "base/text.h"
#include "os/files.h"
#include "os/paths.h"
#include "report/styles.h"

namespace fx::report {
namespace {

Entries entriesOf(const Report& report, const Options& options) {
  Entries entries;
  std::unordered_map<std::uint64_t, std::size_t> occurrences;
  for (const Finding& finding : report.findings) {
    if (finding.severity < options.listsFrom) continue;
    const bool sameFile = !entries.empty() && entries.back().finding->path == finding.path;
    std::string path = sameFile ? entries.back().path : repositoryPath(finding.path, options);
    const std::uint64_t identity =
        fingerprint(finding.key, fingerprint(path, fingerprint(finding.rule->name)));
    const std::uint64_t unique = fingerprint(std::to_string(occurrences[identity]++), identity);
    entries.push_back({&finding, std::move(path), hex64(unique)});
  }
  return entries;
}

}  // namespace

std::size_t Report::count(Severity severity) const {
  return std::count_if(findings.begin(), findings.end(),
                       [&](const Finding& finding) { return finding.severity == severity; });
}

bool Report::failed() const {
  return std::any_of(findings.begin(), findings.end(),
                     [&](const Finding& finding) { return fails(finding); });
}

std::string repositoryPath(const std::string& path, const Options& options) {
  return paths::relativeTo(os::realPath(path), options.repository);
}

Entries worstFirst(Entries entries) {
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.finding->severity > b.finding->severity; });
  return entries;
}

std::string fullMessage(const Finding& finding) {
  return finding.help.empty() ? finding.message : fmt::format("{} (help: {})", finding.message, finding.help);
}

std::string summaryLine(const Report& report) {
  const Counts& counts = report.counts;
  std::string line = counted(counts.effects, "effect");
  if (counts.scenes > 0) line += ", " + counted(counts.scenes, "scene");
  if (counts.shaders > 0) line += ", " + counted(counts.shaders, "shader");
  line += " checked";
  if (counts.skipped > 0) line += fmt::format(", {} skipped", counted(counts.skipped, "other file"));
  line += fmt::format(": {}, {}", counted(report.count(Severity::Error), "error"),
                      counted(report.count(Severity::Warning), "warning"));
  if (const std::size_t notes = report.count(Severity::Note)) line += ", " + counted(notes, "note");
  if (counts.fixed > 0) line += fmt::format("; {} fixed", counts.fixed);
  if (counts.waived > 0) line += fmt::format("; {} waived", counts.waived);
  if (counts.accepted > 0) line += fmt::format("; {} accepted", counts.accepted);
  return line;
}

std::string render(Style style, const Report& report, const Options& options) {
  const Entries entries = entriesOf(report, options);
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
