#include "os/console.h"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace fx::os {
namespace {

std::FILE* fileOf(Stream stream) {
  return stream == Stream::Out ? stdout : stderr;
}

/// Why the latest write of results failed; 0 if none has.
std::atomic<int>& resultsError() {
  static std::atomic<int> number = 0;
  return number;
}

}  // namespace

void print(Stream stream, std::string_view text) {
  // Keeps results and logs in order where both go to one pipe.
  if (stream == Stream::Log) static_cast<void>(flushResults());
  const bool written =
      text.empty() || std::fwrite(text.data(), 1, text.size(), fileOf(stream)) == text.size();
  if (!written && stream == Stream::Out) resultsError() = errno;
}

Status flushResults() {
  if (std::fflush(stdout) != 0) resultsError() = errno;
  if (std::ferror(stdout) == 0) return kOk;
  return Error{"cannot write the results to standard output: " +
               std::generic_category().message(resultsError())};
}

bool isTerminal(Stream stream) {
#ifdef _WIN32
  return _isatty(_fileno(fileOf(stream))) != 0;
#else
  return isatty(fileno(fileOf(stream))) != 0;
#endif
}

bool wantsColor(Stream stream) {
  return isTerminal(stream) && !environment("NO_COLOR") && environment("TERM") != "dumb";
}

std::optional<std::string> environment(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

}  // namespace fx::os
