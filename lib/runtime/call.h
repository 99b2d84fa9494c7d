#pragma once

#include <fxgate/simulator.h>

#include <array>
#include <cstdint>
#include <span>

#include "runtime/channel_kernels.h"
#include "sim/pool.h"

namespace fxgate::detail {

/// One call into a simulator: the slots that it works on, and the inside of the views that it is given.
class Call {
 public:
  /// The pool's first rows. The simulator's channels follow them.
  enum Row : std::uint8_t { kRemaining, kLifetime, kAge, kOwnRows };
  static constexpr std::size_t kMostChannels = 64;

  /// Room for a constant that is read as a column.
  using Copies = std::array<float, fx::kLanes>;

  /// Works on the live slots from `first` on.
  Call(fx::sim::Pool& pool, std::span<const int> widths, std::uint32_t first,
       const fx::sim::Streams& streams);

  Particles particles();
  std::size_t count() const { return pool_.count() - first_; }
  float* row(std::uint32_t index) { return pool_.row(index) + first_; }
  const std::uint32_t* ids() const { return pool_.ids() + first_; }
  Channel rows(std::uint32_t first, int width);
  Channel channel(std::size_t index);

  void combine(const Channel& target, fx::runtime::Operation operation, const Operand& operand,
               float factor = 1);
  void randomise(const Channel& target, const Operand& min, const Operand& max);

  /// One component of an operand, or `missing` if it has not that many. `copies` must outlive the column.
  static fx::Column columnOf(const Operand& operand, int component, float missing, Copies& copies);

 private:
  static bool has(const Operand& operand, int component) {
    return operand.width_ == 1 || component < operand.width_;
  }

  fx::sim::Pool& pool_;
  std::span<const int> widths_;
  std::uint32_t first_;
  fx::sim::Streams streams_;
  /// How often each row has been drawn in this call, so that a second draw gives other numbers.
  std::array<std::uint32_t, kOwnRows + 4 * kMostChannels> draws_{};
};

}  // namespace fxgate::detail
