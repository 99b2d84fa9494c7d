#include "os/console.h"

#include <atomic>
#include <mutex>

#include "os/system.h"

namespace fx::os {
namespace {

/// Results wait here, so that a short line does not cost a system call.
struct Results {
  static constexpr std::size_t kMostWaiting = 8192;

  /// Call with `mutex` held.
  void send(std::string_view text) {
    if (silenced) return;
    const sys::Done written = sys::write(sys::handleOf(Stream::Out), text);
    if (!written) failure = written.error().message;
  }

  std::mutex mutex;
  std::string waiting;
  std::string failure;
  std::atomic<bool> silenced = false;
  const bool watched = isTerminal(Stream::Out);
};

Results& results() {
  static Results all;
  return all;
}

}  // namespace

void print(Stream stream, std::string_view text) {
  Results& out = results();
  const std::scoped_lock lock(out.mutex);
  const bool isResult = stream == Stream::Out;
  if (isResult && !out.watched && out.waiting.size() + text.size() < Results::kMostWaiting) {
    out.waiting += text;
    return;
  }
  // Also before a log, which keeps the two in order where both go to one pipe.
  out.send(out.waiting);
  out.waiting.clear();
  if (isResult) return out.send(text);
  if (!out.silenced) static_cast<void>(sys::write(sys::handleOf(Stream::Log), text));
}

Status flushResults() {
  print(Stream::Log, {});
  const std::scoped_lock lock(results().mutex);
  if (results().failure.empty()) return kOk;
  return Error{"cannot write the results to standard output: " + results().failure};
}

void fallSilent() {
  results().silenced = true;
}

bool isTerminal(Stream stream) {
  return sys::isTerminal(sys::handleOf(stream));
}

bool wantsColor(Stream stream) {
  return isTerminal(stream) && !environment("NO_COLOR") && environment("TERM") != "dumb";
}

std::optional<std::string> environment(const char* name) {
  std::string value = sys::variable(name);
  return value.empty() ? std::nullopt : std::optional(std::move(value));
}

}  // namespace fx::os
