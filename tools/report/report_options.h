#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "command.h"
#include "project/settings.h"
#include "report/report.h"

namespace fx::tools {

/// `options`, with --format, --report, --show and --shard in front of --target.
std::vector<Option> withReportOptions(std::vector<Option> options);

/// The rule that the user named. An unknown name ends the run.
const Rule& ruleCalled(std::string_view name);

/// Where the reports of a run go. Make it before the work, so that a usage error comes at once.
class ReportOutput {
 public:
  ReportOutput(const Arguments& arguments, const project::Settings& settings);

  /// Whether standard output gets text, so that a command may print lines of its own there.
  bool printsText() const { return console_ == report::Style::Text; }

  /// Prints `report` in the style of --format, writes each --report file, and gives the exit status.
  Exit publish(const report::Report& report) const;

 private:
  void writeFiles(const report::Report& report) const;

  report::Style console_;
  std::vector<std::pair<report::Style, std::string>> files_;
  report::Options options_;
};

}  // namespace fx::tools
