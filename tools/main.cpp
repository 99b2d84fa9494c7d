#include <fmt/core.h>

#include <new>

#include "base/utf8.h"
#include "command_line.h"
#include "os/console.h"
#include "os/disk_files.h"
#include "os/signals.h"

namespace fx::tools {
namespace {

Exit giveUp(std::string_view cause) {
  os::print(os::Stream::Log, fmt::format("fxgate: {}\n", printable(cause)));
  return Exit::CouldNotRun;
}

Exit runAndFlush(int argc, char** argv) {
  try {
    os::DiskFiles files;
    const Exit exit = runCommandLine(argc, argv, files);
    const Status flushed = os::flushResults();
    os::endIfPipeClosed();
    return flushed ? exit : giveUp(flushed.error().message);
  } catch (const std::bad_alloc&) {
    return giveUp("out of memory");
  } catch (const std::exception& error) {
    return giveUp(error.what());
  }
}

}  // namespace
}  // namespace fx::tools

int main(int argc, char** argv) {
  const fx::os::SignalWatch signals;
  return static_cast<int>(fx::tools::runAndFlush(argc, argv));
}
