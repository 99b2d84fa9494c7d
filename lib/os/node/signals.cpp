// Signals reach Node's main thread, which runs none of the tool and so is always free: see host.js.
#include "os/signals.h"

#include <emscripten/em_macros.h>

#include <cstdlib>

#include "os/leftovers.h"
#include "os/node/host.h"

/// For the main thread, before it ends the process. Returns what to say.
extern "C" EMSCRIPTEN_KEEPALIVE const char* fxgateCleanUp() {
  // It is never let go, so that no other thread can begin anything.
  static const auto* const kLast = new fx::os::Leftovers();
  kLast->sweep();
  return fx::os::kInterrupted.data();
}

namespace fx::os {

SignalWatch::SignalWatch() = default;
SignalWatch::~SignalWatch() = default;

void sys::endByClosedPipe() {
  static_cast<void>(node::ask("endBy", node::val("SIGPIPE")));
  // The main thread never answers that.
  std::abort();
}

}  // namespace fx::os
