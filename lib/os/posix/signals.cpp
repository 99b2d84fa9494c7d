#include "os/signals.h"

#include <poll.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "os/leftovers.h"
#include "os/system.h"

namespace fx::os {
namespace {

/// Tells the watcher that the run is over. A socket sends it only to a process that has asked for it.
constexpr int kRunIsOver = SIGURG;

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
  pollfd log{STDERR_FILENO, POLLOUT, 0};
  if (poll(&log, 1, 0) != 1) return;
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, kInterrupted.data(), kInterrupted.size());
}

/// `last` is held to the end, so that no other thread can begin anything.
[[noreturn]] void cleanUpAndRaise(const Leftovers& last, int signal) {
  for (const int process : last.processes) kill(process, SIGKILL);
  for (const int process : last.processes) waitpid(process, nullptr, 0);
  last.sweep();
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
  // A child would inherit SIG_IGN.
  std::signal(SIGPIPE, [](int) {});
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

void sys::endByClosedPipe() {
  cleanUpAndRaise(Leftovers(), SIGPIPE);
}

void endByInterruption(int signal) {
  const Leftovers last;
  fallSilent();
  sayInterrupted();
  cleanUpAndRaise(last, signal);
}

}  // namespace fx::os
