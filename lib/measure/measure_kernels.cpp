#include "measure/measure_kernels.h"

#include <array>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "measure/measure_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fx::measure::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Value i always goes to running sum i mod 8, whatever the vector width.
constexpr std::size_t kSums = 8;

Moments sumValues(const float* values, std::uint32_t count) {
  std::array<double, kSums> sums{};
  std::array<double, kSums> squares{};
  std::size_t done = 0;
#if HWY_HAVE_FLOAT64
  const hn::CappedTag<double, kSums> wide;
  const hn::Rebind<float, decltype(wide)> narrow;
  done = count - count % kSums;
  for (std::size_t lane = 0; lane < kSums && done != 0; lane += hn::Lanes(wide)) {
    auto sum = hn::Zero(wide);
    auto square = hn::Zero(wide);
    for (std::size_t i = lane; i < done; i += kSums) {
      const auto value = hn::PromoteTo(wide, hn::LoadU(narrow, values + i));
      sum = hn::Add(sum, value);
      square = hn::Add(square, hn::Mul(value, value));
    }
    hn::StoreU(sum, wide, sums.data() + lane);
    hn::StoreU(square, wide, squares.data() + lane);
  }
#endif
  for (std::size_t i = done; i < count; ++i) {
    const double value = values[i];
    sums[i % kSums] += value;
    squares[i % kSums] += value * value;
  }
  Moments total;
  for (std::size_t i = 0; i < kSums; ++i) {
    total.sum += sums[i];
    total.squares += squares[i];
  }
  return total;
}

void sumProducts(const VariableRow* weighted, const VariableRow* plain, std::size_t count,
                 ProductSums& sums) {
#if HWY_HAVE_FLOAT64
  // A block of four rows of sums stays in registers while all particles pass.
  const hn::CappedTag<double, 4> d;
  for (std::size_t i = 0; i < sums.sum.size(); i += 4) {
    for (std::size_t j = 0; j < i + 4; j += hn::Lanes(d)) {
      auto first = hn::LoadU(d, &sums.product[i][j]);
      auto second = hn::LoadU(d, &sums.product[i + 1][j]);
      auto third = hn::LoadU(d, &sums.product[i + 2][j]);
      auto fourth = hn::LoadU(d, &sums.product[i + 3][j]);
      auto sum = hn::LoadU(d, &sums.sum[j]);
      for (std::size_t row = 0; row < count; ++row) {
        const auto values = hn::LoadU(d, &plain[row][j]);
        first = hn::Add(first, hn::Mul(hn::Set(d, weighted[row][i]), values));
        second = hn::Add(second, hn::Mul(hn::Set(d, weighted[row][i + 1]), values));
        third = hn::Add(third, hn::Mul(hn::Set(d, weighted[row][i + 2]), values));
        fourth = hn::Add(fourth, hn::Mul(hn::Set(d, weighted[row][i + 3]), values));
        sum = hn::Add(sum, hn::LoadU(d, &weighted[row][j]));
      }
      hn::StoreU(first, d, &sums.product[i][j]);
      hn::StoreU(second, d, &sums.product[i + 1][j]);
      hn::StoreU(third, d, &sums.product[i + 2][j]);
      hn::StoreU(fourth, d, &sums.product[i + 3][j]);
      if (j >= i) hn::StoreU(sum, d, &sums.sum[j]);
    }
  }
#else
  for (std::size_t row = 0; row < count; ++row) {
    for (std::size_t i = 0; i < sums.sum.size(); ++i) {
      sums.sum[i] += weighted[row][i];
      for (std::size_t j = 0; j <= i; ++j) sums.product[i][j] += weighted[row][i] * plain[row][j];
    }
  }
#endif
}

void spanAxis(const ParticleView& particles, std::size_t axis, BoundingBox& bounds) {
  const hn::CappedTag<float, kLanes> d;
  const auto infinity = hn::Set(d, std::numeric_limits<float>::infinity());
  const auto zero = hn::Zero(d);
  // How far a quad reaches from its centre: half its side, or half its diagonal if turned. It has no depth.
  const auto upright = hn::Set(d, axis == 2 ? 0 : 0.5F);
  const auto turned = hn::Set(d, axis == 2 ? 0 : 0.70710678F);
  const Column centres = particles.columns[axis];
  const Column sizes = particles[Attribute::Size];
  const Column rotations = particles[Attribute::Rotation];
  auto low = infinity;
  auto high = hn::Neg(infinity);
  for (std::size_t i = 0; i < particles.count; i += hn::Lanes(d)) {
    const auto live = hn::FirstN(d, particles.count - i);
    const auto factor = hn::IfThenElse(hn::Eq(hn::LoadU(d, rotations.from(i)), zero), upright, turned);
    const auto reach = hn::Mul(hn::Abs(hn::LoadU(d, sizes.from(i))), factor);
    const auto centre = hn::LoadU(d, centres.from(i));
    const auto from = hn::Sub(centre, reach);
    const auto to = hn::Add(centre, reach);
    low = hn::IfThenElse(hn::And(live, hn::Lt(from, low)), from, low);
    high = hn::IfThenElse(hn::And(live, hn::Gt(to, high)), to, high);
  }
  // Adding 0 gives both zeros one sign, so it does not matter which of them the reduction kept.
  bounds.min[axis] = hn::GetLane(hn::MinOfLanes(d, low)) + 0.0F;
  bounds.max[axis] = hn::GetLane(hn::MaxOfLanes(d, high)) + 0.0F;
}

}  // namespace fx::measure::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fx::measure {

HWY_EXPORT(sumValues);
HWY_EXPORT(sumProducts);
HWY_EXPORT(spanAxis);

Moments momentsOf(const Column& column, std::uint32_t count) {
  if (column.varies()) return HWY_DYNAMIC_DISPATCH(sumValues)(column.from(0), count);
  const double value = column[0];
  return count == 0 ? Moments{} : Moments{value * count, value * value * count};
}

double deviationOf(const Moments& moments, double count) {
  if (count <= 0) return 0;
  const double mean = moments.sum / count;
  const double variance = moments.squares / count - mean * mean;
  // For a constant, the two terms cancel but for their rounding, which may even leave less than 0.
  return variance > 1e-11 * mean * mean ? std::sqrt(variance) : 0;
}

void addProducts(std::span<const VariableRow> weighted, std::span<const VariableRow> plain,
                 ProductSums& sums) {
  HWY_DYNAMIC_DISPATCH(sumProducts)(weighted.data(), plain.data(), plain.size(), sums);
}

BoundingBox boundsOf(const ParticleView& particles) {
  BoundingBox bounds;
  for (std::size_t axis = 0; axis < 3; ++axis) HWY_DYNAMIC_DISPATCH(spanAxis)(particles, axis, bounds);
  return bounds;
}

}  // namespace fx::measure
#endif
