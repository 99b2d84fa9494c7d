#include "os/git.h"

#include <fmt/core.h>

#include "base/text.h"
#include "base/utf8.h"
#include "os/disk_files.h"
#include "os/process.h"

namespace fx::os {

Result<std::string> Git::run(std::initializer_list<std::string> arguments, std::string_view input) const {
  // In a hook, git sets the first two variables for another working folder than ours.
  Invocation call{
      .words = {"git", "-C", folder_, "-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"},
      .environment = {{"GIT_DIR", ""}, {"GIT_WORK_TREE", ""}, {"GIT_INDEX_FILE", scratch_ + "/index"}},
      .input = scratch_ + "/input",
      .output = scratch_ + "/output",
      .errors = scratch_ + "/errors"};
  call.words.insert(call.words.end(), arguments);
  DiskFiles disk;
  if (const Status written = disk.write(call.input, input); !written) return written.error();
  const Result<int> status = runProgram(call);
  if (!status) return Error{"cannot run git: " + status.error().message};
  auto printed = disk.read(*status == 0 ? call.output : call.errors, std::size_t{1} << 30);
  if (!printed) return Error{printed.error().message};
  if (*status != 0) return Error{fmt::format("git says {}", inQuotes(split(*printed, '\n').front(), 300))};
  return *std::move(printed);
}

}  // namespace fx::os
