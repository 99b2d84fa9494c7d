// For the self-contained packages. WebAssembly and a static program cannot load a system's libraries, and on
// Windows a graphics driver could not be kept in a copy of the process.
#include "os/library.h"
#include "os/worker.h"

namespace fx::os {

Library::Library(const std::string& /*name*/) : handle_(nullptr) {}

void* Library::function(const char* /*name*/) const {
  return nullptr;
}

Worker::~Worker() = default;

Result<std::string, Worker::Failure> Worker::ask(std::string_view /*request*/, double /*seconds*/) {
  return Failure{"no process could be started"};
}

}  // namespace fx::os
