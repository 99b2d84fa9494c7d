#pragma once

#include <fxgate/effect.h>

#include "base/float_mode.h"
#include "base/result.h"

namespace fx::runtime {

using Failure = fxgate::CallStatus;

template <typename T>
using Outcome = Result<T, Failure>;

/// The failure that the exception being handled stands for. Never throws.
Failure currentFailure() noexcept;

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
