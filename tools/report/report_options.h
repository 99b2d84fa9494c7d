#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "command.h"
#include "project/discovery.h"
#include "report/report.h"

namespace fx::tools {

/// `options`, with --format, --report, --show and --shard in front of --target.
std::vector<Option> withReportOptions(std::vector<Option> options);

/// The rule that the user named. An unknown name ends the run.
const Rule& ruleCalled(std::string_view name);

/// The part of a library that one job of a CI matrix checks. A file's part depends on its path alone.
class Shard {
 public:
  /// Without --shard, the whole library.
  explicit Shard(const Arguments& arguments);

  bool isWhole() const { return count_ == 1; }

  /// Also says which job answers for an orphan: pass the path that its effect would have.
  bool holds(std::string_view inProject) const;

  std::vector<project::InputFile> select(const std::vector<project::InputFile>& files) const;

  /// `requireInputs` for this part. It may be empty, provided that `all` holds an input for another part.
  void requireInputs(const Arguments& arguments, std::size_t found,
                     const std::vector<project::InputFile>& all, const project::Settings& settings) const;

 private:
  std::uint64_t index_ = 0;
  std::uint64_t count_ = 1;
};

/// Where the reports of a run go. Make it before the work, so that a usage error comes at once.
class ReportOutput {
 public:
  ReportOutput(const Arguments& arguments, const project::Settings& settings);

  /// Whether standard output gets text, so that a command may print lines of its own there.
  bool printsText() const { return console_ == report::Style::Text; }

  /// Prints `report` in the style of --format, writes each --report file, and gives the exit status.
  Exit publish(const report::Report& report) const;

  /// The --report files alone.
  void writeFiles(const report::Report& report) const;

 private:
  report::Style console_;
  std::vector<std::pair<report::Style, std::string>> files_;
  report::Options options_;
};

}  // namespace fx::tools
