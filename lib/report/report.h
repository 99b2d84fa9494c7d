#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "base/names.h"
#include "gate/kind.h"

/// Findings for people and for CI services. In every format, text from users' files stays text.
namespace fx::report {

enum class Style : std::uint8_t { Text, Json, Sarif, Junit, Github, Gitlab, Markdown };
inline constexpr Names<Style, 7> kStyleNames{
    {"text", "json", "sarif", "junit", "github", "gitlab", "markdown"}};

struct Counts {
  /// The assets that were checked, for each kind in its order, by its noun.
  std::vector<std::pair<std::string_view, std::size_t>> checked;
  /// Files that are not ours, such as sprite sheets.
  std::size_t skipped = 0;
  /// Findings that were left out because of a waiver, or because they are in the file of accepted findings.
  std::size_t waived = 0;
  std::size_t accepted = 0;
  /// Findings that this run mended.
  std::size_t fixed = 0;
};

/// The outcome of one run.
struct Report {
  Report(std::string name, const gate::Kinds& kinds);
  Report(std::string name, const gate::Workspace& workspace, const project::Discovery& found);

  /// Counts one more asset.
  void countChecked(const gate::Kind& kind);

  /// "validate", "replay-hash" or "diff-frames".
  std::string command;
  /// See `Workspace::targetFor`.
  Target target = ReadOptions().target;
  /// The projects that were recognised, with their roots as the user would write them, and the run's targets.
  std::vector<project::Game> games;
  /// Every file that was checked, those that passed included, spelt as in `Finding::path`.
  std::vector<std::string> files;
  /// In the order in which to show them.
  Findings findings;
  Counts counts;
  /// A finding of this severity or above fails the run.
  Severity failsFrom = Severity::Error;
  /// For the end of the text's summary: "12 identical".
  std::string outcome;

  std::size_t count(Severity severity) const;
  bool fails(const Finding& finding) const { return finding.severity >= failsFrom; }
  bool failed() const;
};

/// How much a report says.
struct Telling {
  /// Whether text has terminal colours.
  bool color = false;
  /// Whether text has every repeat, and tables and statistics.
  bool verbose = false;
  /// Lesser findings are counted, and the others are each listed. Unless it is chosen, notes and repeats are
  /// listed only for programs and in verbose text.
  std::optional<Severity> listsFrom;

  Severity leastListed(bool forPeople) const {
    return listsFrom.value_or(forPeople && !verbose ? Severity::Warning : Severity::Note);
  }
};

struct ReportOptions {
  /// For resolving the links in paths.
  const os::Files* files = nullptr;
  std::string toolVersion;
  /// Absolute, with links resolved. CI services want paths relative to it.
  std::string repository;
  Telling telling;
  /// The most that a Markdown summary may take; GitHub refuses a larger one.
  std::size_t markdownBytes = std::size_t{1} << 20;
};

/// `path` relative to the repository, with links resolved.
std::string repositoryPath(const std::string& path, const ReportOptions& options);

/// The whole report, ending with a newline.
std::string render(Style style, const Report& report, const ReportOptions& options);

}  // namespace fx::report
