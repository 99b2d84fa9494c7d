#pragma once

#include <fxgate/effect.h>

#include <exception>
#include <new>

#include "base/float_mode.h"
#include "base/result.h"

/// How a call of the installed API fails. No exception may reach the host, which may be written in C.
namespace fx::runtime {

using fxgate::CallStatus;

template <typename T>
using CallResult = Result<T, CallStatus>;

/// The failure that the exception being handled stands for.
inline CallStatus currentFailure() noexcept {
  // Copying a message can itself run out of memory, which the outer handler takes.
  try {
    try {
      throw;
    } catch (const std::bad_alloc&) {
      // Short enough for a string to hold without allocating.
      return {FXGATE_NO_MEMORY, "no memory"};
    } catch (const std::exception& exception) {
      return {FXGATE_HOST_FAILED, exception.what()};
    } catch (...) {
      return {FXGATE_HOST_FAILED, "an unknown exception was thrown"};
    }
  } catch (const std::bad_alloc&) {
    return {FXGATE_NO_MEMORY, {}};
  }
}

/// The border to the host: runs `work`, which returns a status or a result, in the standard float mode, and
/// turns an exception into a failure.
template <typename Work>
auto guarded(const Work& work) noexcept -> decltype(work()) {
  const StandardFloatMode floatMode;
  try {
    return work();
  } catch (...) {
    return {currentFailure()};
  }
}

}  // namespace fx::runtime
