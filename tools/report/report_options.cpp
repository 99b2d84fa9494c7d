#include "report/report_options.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "os/atomic_file.h"
#include "os/console.h"
#include "os/files.h"
#include "os/paths.h"
#include "project/all_rules.h"
#include "project/config.h"
#include "project/reach.h"

namespace fx::tools {
namespace {

std::pair<report::Style, std::string> reportFile(const std::string& word) {
  const std::size_t equals = word.find('=');
  const auto style = report::kStyleNames.parse(word.substr(0, equals));
  if (!style || equals == std::string::npos || equals + 1 == word.size()) {
    throw CannotRun(fmt::format("--report takes FORMAT=FILE, where FORMAT is {}, not {}",
                                listed(report::kStyleNames.all), inQuotes(word)));
  }
  return {*style, word.substr(equals + 1)};
}

/// The commands of one step of GitHub Actions share its summary, so what is there stays.
std::string earlierSummary(const std::string& path) {
  if (path != os::environment("GITHUB_STEP_SUMMARY")) return {};
  const auto earlier = os::readFile(path);
  return earlier && !earlier->empty() ? *earlier + '\n' : std::string();
}

}  // namespace

std::vector<Option> withReportOptions(std::vector<Option> options) {
  const auto common = std::find_if(options.begin(), options.end(),
                                   [](const Option& option) { return option.name == "--target"; });
  options.insert(
      common,
      {
          {"--format", "FORMAT",
           "What to print: text (default), json, sarif, junit, github, gitlab, markdown", false,
           report::kStyleNames.all},
          {"--report", "FORMAT=FILE", "Also write a report to a file; may be repeated", true},
          {"--show", "SEVERITY", "List findings from this severity up: note (default), warning, error", false,
           kSeverityNames.all},
          {"--shard", "I/N", "Check only part I of N, for a CI matrix"},
      });
  return options;
}

const Rule& ruleCalled(std::string_view name) {
  if (const Rule* rule = project::findRule(name)) return *rule;
  const auto meant = suggestSpelling(name, project::ruleNames());
  throw CannotRun(fmt::format("unknown rule {}; {}", inQuotes(name),
                              meant ? fmt::format("did you mean {}?", *meant) : "fxgate explain lists them"));
}

ReportOutput::ReportOutput(const Arguments& arguments, const project::Settings& settings)
    : console_(arguments.choice("--format", report::kStyleNames).value_or(report::Style::Text)),
      options_{.toolVersion = FXGATE_VERSION,
               .repository = project::repositoryOf(settings.root),
               .listsFrom = arguments.choice("--show", kSeverityNames).value_or(Severity::Note)} {
  for (const std::string& word : arguments.all("--report")) {
    auto file = reportFile(word);
    const auto samePath = [&](const auto& other) {
      return paths::normal(other.second) == paths::normal(file.second);
    };
    if (std::any_of(files_.begin(), files_.end(), samePath)) {
      throw CannotRun(fmt::format("--report names {} twice", file.second));
    }
    files_.push_back(std::move(file));
  }
}

Exit ReportOutput::publish(const report::Report& report) const {
  report::Options options = options_;
  options.color = os::wantsColor(os::Stream::Out);
  options.listsFrom = std::min(options.listsFrom, report.failsFrom);
  os::print(os::Stream::Out, report::render(console_, report, options));
  writeFiles(report);
  return report.failed() ? Exit::Failed : Exit::Passed;
}

void ReportOutput::writeFiles(const report::Report& report) const {
  for (const auto& [style, path] : files_) {
    const std::string earlier = earlierSummary(path);
    report::Options options = options_;
    options.listsFrom = std::min(options.listsFrom, report.failsFrom);
    options.markdownBytes -= std::min(options.markdownBytes, earlier.size());
    orStop(os::writeFile(path, earlier + report::render(style, report, options)));
  }
}

}  // namespace fx::tools
