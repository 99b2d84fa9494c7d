#pragma once

#include <vector>

#include "command.h"
#include "gate/driver.h"
#include "os/console.h"
#include "output_kinds.h"
#include "report/report.h"

/// What commands share in writing reports, logs and pages.
namespace fx::tools {

/// Claims each file that an option names for writing. Ends the run if one may not be written, or if a link
/// would lead it out of the repository that holds `root`.
void claimOutputs(const Arguments& arguments, os::Files& files, const std::string& root);

inline constexpr Option kStyleOption{
    "--format", "FORMAT", "What to print: text (default), json, sarif, junit, github, gitlab, markdown",
    false, report::kStyleNames.all};
inline constexpr Option kReportOption{
    "--report", "FORMAT=FILE", "Also write a report to a file; may be repeated", true, {}, &kReportFile};

inline constexpr Option kShowOption{"--show", "SEVERITY",
                                    "List every finding from this severity up: note, warning or error", false,
                                    kSeverityNames.all};

/// By --show and --verbose, for text on `stream`.
report::Telling tellingFrom(const Arguments& arguments, os::Stream stream);

/// `options`, with those three and --shard in front of --target.
std::vector<Option> withReportOptions(std::vector<Option> options);

/// Where the reports of a run go. Make it before the work, so that a usage error comes at once.
class ReportOutput {
 public:
  ReportOutput(const Arguments& arguments, const gate::Workspace& workspace);

  const report::Telling& telling() const { return options_.telling; }

  /// Whether standard output gets text, so that a command may print lines of its own there.
  bool printsText() const { return console_ == report::Style::Text; }

  bool uses(report::Style style) const;

  /// Prints `report` in the style of --format, writes each --report file, and gives the exit status.
  Exit publish(const report::Report& report) const;

  /// The same for a command that has writers of its own.
  using Writer = std::function<std::string(report::Style, const report::ReportOptions&)>;
  void publish(const Writer& writer) const;

 private:
  os::Files& files_;
  report::Style console_;
  std::vector<std::pair<report::Style, std::string>> reports_;
  report::ReportOptions options_;
};

/// A bar that redraws itself on one line of the log, and wipes it when it is full. Empty unless the log is a
/// terminal.
gate::Progress progressBar();

/// Prints a line that may hold a file's text in the log.
void logLine(const std::string& line);

/// For findings that must stay out of a machine-readable standard output. Notes are listed too.
void logFindings(const Arguments& arguments, const Findings& findings);

/// Says in the log how many files were not ours, if any.
void logSkipped(std::size_t count);

/// Ends the run on an --html or --plot with another extension, as in `stats --html a.plist b.plist`.
void checkPageNames(const Arguments& arguments);

/// The title of a page: the operands, and the options that say what they are compared with.
std::string pageSubject(const Arguments& arguments);

/// Ends the run if the picture that `option` names would stand in for a texture, even a missing one.
void requireNoTextureAt(const std::string& path, std::string_view option, const gate::Workspace& workspace);

}  // namespace fx::tools
