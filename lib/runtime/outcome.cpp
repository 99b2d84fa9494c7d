#include "runtime/outcome.h"

#include <exception>
#include <new>

namespace fx::runtime {
namespace {

Failure hostFailure(const char* message) noexcept {
  Failure failure{FXGATE_HOST_FAILED, {}};
  try {
    failure.message = message;
  } catch (const std::bad_alloc&) {
    failure.code = FXGATE_NO_MEMORY;
  }
  return failure;
}

}  // namespace

Failure currentFailure() noexcept {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    // Short enough for a string to hold without allocating.
    return {FXGATE_NO_MEMORY, "no memory"};
  } catch (const std::exception& exception) {
    return hostFailure(exception.what());
  } catch (...) {
    return hostFailure("an unknown exception was thrown");
  }
}

}  // namespace fx::runtime
