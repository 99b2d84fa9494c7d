#pragma once

#include <thread>

/// Interruptions. A thread waits for them, because a signal handler may not take locks or remove folders.
namespace fx::os {

/// Lets a run end cleanly. Make one, before any other thread.
///
/// Ctrl-C, SIGTERM and SIGHUP end the process by that signal, once its children and temporary files are gone.
/// On Windows, Ctrl-Break and closing the console count too, and the exit status is 130.
/// A write to a closed pipe, or past the limit on file sizes, fails like any other and ends nothing.
class SignalWatch {
 public:
  SignalWatch();
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  ~SignalWatch();

 private:
  std::thread watcher_;
};

/// Ends the process quietly if a pipe has lost its reader, as the pipe itself would have. Call it when no
/// file remains to be written.
void endIfPipeClosed();

/// Ends the process as `signal` does under a `SignalWatch`.
[[noreturn]] void endByInterruption(int signal);

}  // namespace fx::os
