#include "base/os/console.h"

#include <cstdio>
#include <cstdlib>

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

}  // namespace

void print(Stream stream, std::string_view text) {
  // Keeps results and logs in order where both go to one pipe.
  if (stream == Stream::Log) std::fflush(stdout);
  if (!text.empty()) std::fwrite(text.data(), 1, text.size(), fileOf(stream));
}

bool flushResults() {
  return std::fflush(stdout) == 0 && std::ferror(stdout) == 0;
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
