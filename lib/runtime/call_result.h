#pragma once

#include <fxgate/effect.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <new>
#include <span>

#include "base/float_mode.h"
#include "base/result.h"

/// How a call of the installed API fails. No exception may reach the host, which may be written in C.
namespace fx::runtime {

using fxgate::CallStatus;

template <typename T>
using CallResult = Result<T, CallStatus>;

/// Its message is short enough for a string to hold without allocating.
inline CallStatus noMemory() {
  return {FXGATE_NO_MEMORY, "no memory"};
}

inline CallStatus noDefinition() {
  return {FXGATE_BAD_ARGUMENT, "there is no definition: its parsing may have failed"};
}

inline bool allFinite(std::span<const float> numbers) {
  return std::all_of(numbers.begin(), numbers.end(), [](float number) { return std::isfinite(number); });
}

inline CallStatus notFinite(const std::string& what) {
  return {FXGATE_BAD_ARGUMENT, what + " must be finite, but has NaN or infinity"};
}

/// The failure that the exception being handled stands for.
inline CallStatus currentFailure() noexcept {
  // Copying a message can itself run out of memory, which the outer handler takes.
  try {
    try {
      throw;
    } catch (const std::bad_alloc&) {
      return noMemory();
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

/// Tells the host's profiler of a piece of work, for as long as it lives.
class Zone {
 public:
  Zone(const fxgate::Profiler& profiler, const char* zone, const char* name) : profiler_(profiler) {
    if (profiler_.begin != nullptr) profiler_.begin(profiler_.user, zone, name);
  }
  ~Zone() {
    if (profiler_.end != nullptr) profiler_.end(profiler_.user);
  }
  Zone(const Zone&) = delete;
  Zone& operator=(const Zone&) = delete;

 private:
  fxgate::Profiler profiler_;
};

}  // namespace fx::runtime
