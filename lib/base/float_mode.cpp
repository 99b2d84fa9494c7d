#include "base/float_mode.h"

#if (defined(__SSE__) || defined(_M_X64) || defined(_M_IX86)) && !defined(__EMSCRIPTEN__)
#define FXGATE_MXCSR
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace fx {
namespace {

#if defined(FXGATE_MXCSR)

std::uint64_t currentMode() {
  return _mm_getcsr();
}

void setMode(std::uint64_t mode) {
  _mm_setcsr(static_cast<unsigned>(mode));
}

/// Keeps the sticky exception flags, masks every trap, and clears rounding, flush-to-zero and
/// denormals-are-zero.
std::uint64_t standardFrom(std::uint64_t mode) {
  return (mode & 0x3F) | 0x1F80;
}

#elif defined(__GNUC__) && (defined(__aarch64__) || (defined(__arm__) && defined(__ARM_FP)))

std::uint64_t currentMode() {
  std::uintptr_t mode = 0;
#if defined(__aarch64__)
  asm volatile("mrs %0, fpcr" : "=r"(mode));
#else
  asm volatile("vmrs %0, fpscr" : "=r"(mode));
#endif
  return mode;
}

void setMode(std::uint64_t mode) {
#if defined(__aarch64__)
  asm volatile("msr fpcr, %0" : : "r"(mode) : "memory");
#else
  asm volatile("vmsr fpscr, %0" : : "r"(static_cast<std::uintptr_t>(mode)) : "memory");
#endif
}

/// Clears flush-to-zero (bit 24), the rounding mode (22 and 23) and the trap enables (8 to 12, and 15).
std::uint64_t standardFrom(std::uint64_t mode) {
  return mode & ~std::uint64_t{0x01C09F00};
}

#else

std::uint64_t currentMode() {
  return static_cast<std::uint64_t>(std::fegetround());
}

void setMode(std::uint64_t mode) {
  std::fesetround(static_cast<int>(mode));
}

std::uint64_t standardFrom(std::uint64_t /*mode*/) {
  return FE_TONEAREST;
}

#endif

}  // namespace

// The register is written only if the host has changed it, so the usual cost is one read.
StandardFloatMode::StandardFloatMode() : hostMode_(currentMode()) {
  if (standardFrom(hostMode_) != hostMode_) setMode(standardFrom(hostMode_));
}

StandardFloatMode::~StandardFloatMode() {
  if (standardFrom(hostMode_) != hostMode_) setMode(hostMode_);
}

}  // namespace fx
