#pragma once

#include <cfloat>
#include <cstdint>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "fxgate must be built without fast-math: it reorders arithmetic, which changes hashes"
#endif
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "fxgate needs float arithmetic without excess precision; on 32-bit x86 use -msse2 -mfpmath=sse"
#endif

namespace fx {

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing. A host game may have
/// chosen otherwise, and gets its mode back afterwards.
class StandardFloatMode {
 public:
  StandardFloatMode();
  ~StandardFloatMode();
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
  std::uint64_t hostMode_;
};

}  // namespace fx
