#include "os/signals.h"

#include <csignal>

#include "os/leftovers.h"
#include "os/windows/win32.h"

namespace fx::os {
namespace {

/// The number that POSIX gives it, so that scripts see one status everywhere.
constexpr int kClosedPipe = 13;

[[noreturn]] void cleanUpAndEnd(const Leftovers& last, int signal) {
  for (const int id : last.processes) {
    const win32::OwnedHandle child =
        win32::owned(OpenProcess(PROCESS_TERMINATE | SYNCHRONIZE, FALSE, static_cast<DWORD>(id)));
    if (child && TerminateProcess(child.get(), 1) != FALSE) WaitForSingleObject(child.get(), 1000);
  }
  last.sweep();
  std::_Exit(128 + signal);
}

/// Windows calls it on a thread of its own.
BOOL WINAPI onConsoleEvent(DWORD /*event*/) {
  endByInterruption(SIGINT);
}

}  // namespace

SignalWatch::SignalWatch() {
  SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

SignalWatch::~SignalWatch() {
  SetConsoleCtrlHandler(onConsoleEvent, FALSE);
}

void sys::endByClosedPipe() {
  cleanUpAndEnd(Leftovers(), kClosedPipe);
}

void endByInterruption(int signal) {
  const Leftovers last;
  fallSilent();
  // A reader that has stalled may not keep the process alive.
  std::thread speaker([] { static_cast<void>(sys::write(sys::handleOf(Stream::Log), kInterrupted)); });
  speaker.detach();
  Sleep(50);
  cleanUpAndEnd(last, signal);
}

}  // namespace fx::os
