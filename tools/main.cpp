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

Exit runAndFlush(int argc, const char* const* argv) {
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

int runProcess(int argc, const char* const* argv) {
  const os::SignalWatch signals;
  return static_cast<int>(runAndFlush(argc, argv));
}

}  // namespace
}  // namespace fx::tools

#ifdef _WIN32
// `main` would get its arguments in the system's code page, which cannot spell every name.
int wmain(int argc, wchar_t** wide) {
  std::vector<std::string> words(argc);
  std::vector<const char*> argv(argc);
  for (int i = 0; i < argc; ++i) {
    words[i] = fx::os::fromWide(wide[i]);
    argv[i] = words[i].c_str();
  }
  return fx::tools::runProcess(argc, argv.data());
}
#else
int main(int argc, char** argv) {
  return fx::tools::runProcess(argc, argv);
}
#endif
