#include "os/git.h"

#include <fmt/core.h>

#include "base/text.h"
#include "os/disk_files.h"
#include "os/process.h"

namespace fx::os {
namespace {

/// A filter's cause comes first and git's verdict last, with any amount of advice between them.
std::string complaintIn(std::string_view log) {
  constexpr std::size_t kMostLines = 6;
  constexpr std::size_t kMostBytes = 400;
  std::vector<std::string_view> lines = split(log, '\n');
  std::erase_if(lines, [](std::string_view line) { return trimmed(line).empty(); });
  if (lines.size() > kMostLines) lines.erase(lines.begin() + kMostLines / 2, lines.end() - kMostLines / 2);
  std::string words;
  for (const std::string_view line : lines)
    words.append(words.empty() ? "" : " | ").append(trimmed(line).substr(0, kMostBytes));
  return words.empty() ? words : fmt::format("git says \"{}\"", words);
}

std::vector<std::string_view> gitRecords(std::string_view printed) {
  std::vector<std::string_view> records = split(printed, '\0');
  records.pop_back();
  return records;
}

/// A record is "MODE TYPE ID" in a tree and "STATE MODE ID STAGE" in the index, then a tab and the path.
Result<std::vector<GitEntry>> gitEntries(const Result<std::string>& printed) {
  if (!printed) return printed.error();
  std::vector<GitEntry> entries;
  for (const std::string_view record : gitRecords(*printed)) {
    const std::size_t tab = record.find('\t');
    const std::vector<std::string_view> words = split(record.substr(0, tab), ' ');
    if (tab == std::string_view::npos || words.size() < 3) return Error{"git's list of files is garbled"};
    const bool inIndex = words.size() > 3;
    entries.push_back({std::string(record.substr(tab + 1)), std::string(words[inIndex ? 1 : 0]),
                       std::string(words[2]), inIndex ? record.front() : '\0'});
  }
  return entries;
}

}  // namespace

Result<std::string> Git::runWith(const std::string& index, std::vector<std::string> arguments,
                                 std::string_view input) {
  complaint_.clear();
  // The copies in a temporary folder may have longer paths than Git for Windows takes unasked.
  arguments.insert(arguments.begin(), {"git", "-C", folder_, "-c", "core.longpaths=true"});
  // In a hook, git sets these variables for another working folder than ours.
  const Invocation call{.words = std::move(arguments),
                        .environment = {{"GIT_DIR", ""}, {"GIT_WORK_TREE", ""}, {"GIT_INDEX_FILE", index}},
                        .input = scratch_ + "/input",
                        .output = scratch_ + "/output",
                        .errors = scratch_ + "/errors"};
  DiskFiles disk;
  if (const Status written = disk.change(call.input, input); !written) return written.error();
  const Result<int> status = runProgram(call);
  if (!status) return Error{"cannot run git: " + status.error().message};
  if (const auto log = disk.read(call.errors)) complaint_ = complaintIn(*log);
  if (*status != 0)
    return Error{complaint_.empty() ? fmt::format("git ended with status {}", *status) : complaint_};
  auto printed = disk.read(call.output, std::size_t{1} << 30);
  if (!printed) return Error{printed.error().message};
  return *std::move(printed);
}

Result<std::string> Git::runOnOwnIndex(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), {"-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"});
  return runWith(scratch_ + "/index", std::move(arguments), input);
}

Result<std::vector<GitEntry>> Git::tree(const std::string& revision) {
  const Result<std::string> id = run({"rev-parse", "--verify", "--quiet", revision});
  if (id) return gitEntries(run({"ls-tree", "-r", "-t", "-z", std::string(trimmed(*id))}));
  return Error{"git knows no such revision; in a shallow clone, fetch it first" +
               (complaint_.empty() ? "" : "; " + complaint_)};
}

Result<std::vector<GitEntry>> Git::index() {
  return gitEntries(run({"ls-files", "--stage", "-v", "-z"}));
}

Result<std::vector<std::string>> Git::touched() {
  // Git reads a file that is as young as the index, and would send it through its filter.
  const Result<std::string> settings = run({"config", "--list", "--name-only", "-z"});
  if (!settings) return settings.error();
  std::vector<std::string> arguments;
  for (const std::string_view name : gitRecords(*settings)) {
    if (name.starts_with("filter.")) arguments.insert(arguments.end(), {"-c", std::string(name) + '='});
  }
  arguments.insert(arguments.end(), {"diff-files", "--name-only", "--ignore-submodules", "-z"});
  const Result<std::string> printed = run(std::move(arguments));
  if (!printed) return printed.error();
  const std::vector<std::string_view> names = gitRecords(*printed);
  return std::vector<std::string>(names.begin(), names.end());
}

}  // namespace fx::os
