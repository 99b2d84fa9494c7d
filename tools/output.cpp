#include "output.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/utf8.h"
#include "os/console.h"
#include "os/paths.h"
#include "project/repository.h"
#include "report/listing.h"
#include "typed_paths.h"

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

/// The commands of one step of GitHub Actions share its summary, so a report is added to whatever is there.
constexpr os::OutputKind kStepSummary{"a summary", [](std::string_view) { return true; }};

const os::OutputKind& kindAt(const os::Files& files, const std::string& path, const os::OutputKind& kind) {
  const std::optional<std::string> summary = os::environment("GITHUB_STEP_SUMMARY");
  return &kind == &kReportFile && summary && path == typedPath(files, *summary) ? kStepSummary : kind;
}

std::string earlierSummary(const os::Files& files, const std::string& path) {
  if (&kindAt(files, path, kReportFile) != &kStepSummary) return {};
  const auto earlier = files.peek(path);
  return earlier && !earlier->empty() ? *earlier + '\n' : std::string();
}

void requirePageExtension(const Arguments& arguments, std::string_view option, std::string_view wanted) {
  const std::string path = arguments.text(option).value_or("");
  const std::string extension = paths::extension(path);
  // A device has none, and .htm will do for .html.
  if (extension.empty() || extension == wanted || extension + "l" == wanted) return;
  throw CannotRun(
      fmt::format("{} takes the name of a {} file to write, not {}", option, wanted, inQuotes(path)));
}

}  // namespace

void claimOutputs(const Arguments& arguments, os::Files& files, const std::string& root) {
  for (const Option& option : arguments.declared) {
    if (option.writes == nullptr) continue;
    for (const std::string& word : arguments.all(option.name)) {
      const bool hasPrefix = option.value.find('=') != std::string_view::npos;
      const std::string path = hasPrefix ? word.substr(word.find('=') + 1) : word;
      // Whoever reads the option says what is wrong with such a value.
      if (path.empty() || (hasPrefix && path == word)) continue;
      orStop(project::requireNoLinkOut(files, path, root));
      orStop(files.claim(path, kindAt(files, path, *option.writes), option.name));
    }
  }
}

report::Telling tellingFrom(const Arguments& arguments, os::Stream stream) {
  return {.color = os::wantsColor(stream),
          .verbose = arguments.has("--verbose"),
          .listsFrom = arguments.choice(kShowOption.name, kSeverityNames)};
}

std::vector<Option> withReportOptions(std::vector<Option> options) {
  const auto common = std::find_if(options.begin(), options.end(),
                                   [](const Option& option) { return option.name == "--target"; });
  options.insert(common, {kStyleOption,
                          kReportOption,
                          kShowOption,
                          {"--shard", "I/N", "Check only part I of N, for a CI matrix"}});
  return options;
}

ReportOutput::ReportOutput(const Arguments& arguments, const gate::Workspace& workspace)
    : files_(workspace.files()),
      console_(arguments.choice("--format", report::kStyleNames).value_or(report::Style::Text)),
      options_{.files = &files_,
               .toolVersion = FXGATE_VERSION,
               .repository = project::repositoryOf(files_, workspace.settings().root),
               .telling = tellingFrom(arguments, os::Stream::Out)} {
  for (const std::string& word : arguments.all("--report")) reports_.push_back(reportFile(word));
}

bool ReportOutput::uses(report::Style style) const {
  return console_ == style ||
         std::ranges::any_of(reports_, [&](const auto& file) { return file.first == style; });
}

Exit ReportOutput::publish(const report::Report& report) const {
  publish([&](report::Style style, const report::ReportOptions& options) {
    return report::render(style, report, options);
  });
  return report.failed() ? Exit::Failed : Exit::Passed;
}

void ReportOutput::publish(const Writer& writer) const {
  os::print(os::Stream::Out, writer(console_, options_));
  for (const auto& [style, path] : reports_) {
    const std::string earlier = earlierSummary(files_, path);
    report::ReportOptions options = options_;
    options.telling.color = false;
    options.markdownBytes -= std::min(options.markdownBytes, earlier.size());
    orStop(files_.write(path, earlier + writer(style, options), kindAt(files_, path, kReportFile)));
  }
}

gate::Progress progressBar() {
  if (!os::isTerminal(os::Stream::Log)) return {};
  return [shown = -1](double share) mutable {
    constexpr int kWidth = 40;
    const int percent = static_cast<int>(share * 100 + 0.001);
    if (std::exchange(shown, percent) == percent) return;
    const std::string bar =
        fmt::format("[{:{}}] {:3}%", std::string(percent * kWidth / 100, '#'), kWidth, percent);
    os::print(os::Stream::Log, percent < 100 ? "\r" + bar : fmt::format("\r{:{}}\r", "", bar.size()));
  };
}

void logLine(const std::string& line) {
  os::print(os::Stream::Log, printableLine(line) + '\n');
}

void logFindings(const Arguments& arguments, const Findings& findings) {
  os::print(os::Stream::Log,
            report::findingsText(findings, Severity::Note, tellingFrom(arguments, os::Stream::Log)));
}

void logSkipped(std::size_t count) {
  if (count > 0) os::print(os::Stream::Log, fmt::format("skipped {}\n", counted(count, "other file")));
}

void checkPageNames(const Arguments& arguments) {
  requirePageExtension(arguments, "--html", ".html");
  requirePageExtension(arguments, "--plot", ".png");
}

std::string pageSubject(const Arguments& arguments) {
  std::string words;
  for (const std::string& operand : arguments.operands) words += " " + operand;
  for (const auto& [name, values] : arguments.options) {
    if (name != "--base" && name != "--target" && !name.starts_with("--to-")) continue;
    for (const std::string& value : values) words += fmt::format(" {} {}", name, value);
  }
  return words.erase(0, 1);
}

void requireNoTextureAt(const std::string& path, std::string_view option, const gate::Workspace& workspace) {
  if (!workspace.textures().isLookedFor(path)) return;
  throw CannotRun(
      fmt::format("{} is where an effect looks for its texture; choose another {}", path, option));
}

}  // namespace fx::tools
