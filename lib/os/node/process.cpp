#include "os/process.h"

#include "os/disk_files.h"
#include "os/node/host.h"

namespace fx::os {
namespace {

/// Calls `run` or `start` of host.js.
template <typename... Arguments>
Result<node::val> launch(const char* how, std::vector<std::string> words, const Arguments&... arguments) {
  if (DiskFiles().isOnWindows()) {
    // Node's search would try the working folder first, which may be a stranger's checkout.
    const std::optional<std::string> program = findOnWindowsPath(words.front());
    if (!program) return Error{"it is not on the PATH"};
    words.front() = *program;
  }
  const sys::OrFault<node::val> answer = node::ask(how, node::val::array(words), arguments...);
  if (answer) return *answer;
  const bool isMissing = answer.error().code == std::errc::no_such_file_or_directory;
  return Error{isMissing ? "it is not on the PATH" : answer.error().message};
}

}  // namespace

Status startProgram(const std::vector<std::string>& words) {
  const Result<node::val> started = launch("start", words);
  return started ? Status(kOk) : started.error();
}

Result<int> runProgram(const Invocation& invocation) {
  using node::val;
  val changes = val::object();
  for (const auto& [name, value] : invocation.environment) changes.set(name, value);
  const std::vector<std::string> files{invocation.input, invocation.output, invocation.errors};
  const Result<val> status = launch("run", invocation.words, changes, val::array(files));
  if (!status) return status.error();
  return status->as<int>();
}

}  // namespace fx::os
