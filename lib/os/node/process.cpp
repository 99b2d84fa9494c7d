#include "os/process.h"

#include "os/disk_files.h"
#include "os/node/host.h"

namespace fx::os {

Result<int> runProgram(const Invocation& invocation) {
  using node::val;
  std::vector<std::string> words = invocation.words;
  if (DiskFiles().isOnWindows()) {
    // Node's search would try the working folder first, which may be a stranger's checkout.
    const std::optional<std::string> program = findOnWindowsPath(words.front());
    if (!program) return Error{"it is not on the PATH"};
    words.front() = *program;
  }
  val changes = val::object();
  for (const auto& [name, value] : invocation.environment) changes.set(name, value);
  const std::vector<std::string> files{invocation.input, invocation.output, invocation.errors};
  const sys::OrFault<val> status = node::ask("run", val::array(words), changes, val::array(files));
  if (status) return status->as<int>();
  const bool isMissing = status.error().code == std::errc::no_such_file_or_directory;
  return Error{isMissing ? "it is not on the PATH" : status.error().message};
}

}  // namespace fx::os
