#include "os/signals.h"

#ifdef _WIN32

#include <cstdlib>

namespace fx::os {

SignalWatch::SignalWatch() = default;
SignalWatch::~SignalWatch() = default;

void endIfPipeClosed() {}

void endByInterruption(int signal) {
  std::_Exit(128 + signal);
}

}  // namespace fx::os

#else

#include <poll.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <string_view>
#include <system_error>

#include "os/leftovers.h"
#include "os/native.h"

namespace fx::os {
namespace {

/// Tells the watcher that the run is over. Nobody else sends it to a process without network sockets.
constexpr int kRunIsOver = SIGURG;

std::atomic<bool>& pipeWasClosed() {
  static std::atomic<bool> closed = false;
  return closed;
}

/// Without those that the parent has us ignore, as nohup does.
sigset_t watchedSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, kRunIsOver);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&signals, signal);
  }
  return signals;
}

/// Neither a reader that has stalled nor a thread that holds the stream may keep the process alive.
void sayInterrupted() {
  constexpr std::string_view kWords = "\nfxgate: interrupted; no file is left half written\n";
  pollfd log{STDERR_FILENO, POLLOUT, 0};
  if (poll(&log, 1, 0) != 1) return;
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kWords.data(), kWords.size());
}

/// `last` is held to the end, so that no other thread can begin anything.
[[noreturn]] void cleanUpAndRaise(const Leftovers& last, int signal) {
  for (const int process : last.processes) kill(process, SIGKILL);
  for (const int process : last.processes) waitpid(process, nullptr, 0);
  std::error_code ignored;
  for (const std::string& path : last.paths) std::filesystem::remove_all(nativePath(path), ignored);
  // A shell stops its script only if the signal itself ended the command.
  std::signal(signal, SIG_DFL);
  sigset_t own;
  sigemptyset(&own);
  sigaddset(&own, signal);
  pthread_sigmask(SIG_UNBLOCK, &own, nullptr);
  std::raise(signal);
  _exit(128 + signal);
}

}  // namespace

SignalWatch::SignalWatch() {
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, [](int) { pipeWasClosed() = true; });
  const sigset_t signals = watchedSignals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  try {
    watcher_ = std::thread([signals] {
      int signal = kRunIsOver;
      while (sigwait(&signals, &signal) == EINTR) continue;
      if (signal != kRunIsOver) endByInterruption(signal);
    });
  } catch (const std::system_error&) {
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  }
}

SignalWatch::~SignalWatch() {
  if (!watcher_.joinable()) return;
  pthread_kill(watcher_.native_handle(), kRunIsOver);
  watcher_.join();
}

void endIfPipeClosed() {
  if (!pipeWasClosed()) return;
  std::fflush(stdout);
  cleanUpAndRaise(Leftovers(), SIGPIPE);
}

void endByInterruption(int signal) {
  const Leftovers last;
  // Other threads would report the files that are about to vanish under them.
  ftrylockfile(stdout);
  sayInterrupted();
  cleanUpAndRaise(last, signal);
}

}  // namespace fx::os

#endif
