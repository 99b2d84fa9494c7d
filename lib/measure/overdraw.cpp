#include "measure/overdraw.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <tuple>
#include <vector>

#include "sim/trig.h"

namespace fx::measure {
namespace {

struct Square {
  double x, y;
  double half;
  double sine, cosine;

  double reach() const { return half * (std::abs(sine) + std::abs(cosine)); }
};

std::vector<Square> squaresOf(Frame frame, std::span<const double> areaFactors) {
  std::vector<Square> squares;
  for (std::size_t i = 0; i < frame.size(); ++i) {
    const ParticleView& view = frame[i];
    const double factor = std::sqrt(i < areaFactors.size() ? areaFactors[i] : 1) / 2;
    for (std::uint32_t slot = 0; slot < view.count; ++slot) {
      const double half = std::abs(view[Attribute::Size][slot]) * factor;
      const auto turn =
          sim::sineCosine(std::fmod(view[Attribute::Rotation][slot], 360.0F) * sim::kRadiansPerDegree);
      if (half > 0)
        squares.push_back({view[Attribute::X][slot], view[Attribute::Y][slot], half, turn.sine, turn.cosine});
    }
  }
  return squares;
}

/// Narrows [from, to] to the offsets t with |slope t + offset| <= half.
void keepWithin(double slope, double offset, double half, double& from, double& to) {
  if (slope == 0) {
    if (std::abs(offset) > half) to = from;
    return;
  }
  const double one = (-half - offset) / slope;
  const double other = (half - offset) / slope;
  from = std::max(from, std::min(one, other));
  to = std::min(to, std::max(one, other));
}

/// Where a square crosses one horizontal line.
struct Crossing {
  std::uint32_t row;
  double from, to;

  bool operator<(const Crossing& other) const {
    return std::tie(row, from, to) < std::tie(other.row, other.from, other.to);
  }
};

std::vector<Crossing> crossingsOf(const std::vector<Square>& squares) {
  constexpr double kMostCrossings = 1 << 18;
  constexpr double kMostRows = 1 << 20;
  double bottom = squares.front().y;
  double top = bottom;
  double heights = 0;
  for (const Square& square : squares) {
    bottom = std::min(bottom, square.y - square.reach());
    top = std::max(top, square.y + square.reach());
    heights += 2 * square.reach();
  }
  const double wanted = std::min(kMostCrossings, 1024 + 16.0 * static_cast<double>(squares.size()));
  const double pitch =
      std::max(heights / std::max(wanted, static_cast<double>(squares.size())), (top - bottom) / kMostRows);

  std::vector<Crossing> crossings;
  for (const Square& square : squares) {
    const double lowest = std::clamp((square.y - square.reach() - bottom) / pitch, 0.0, kMostRows);
    for (auto row = static_cast<std::uint32_t>(lowest); row < kMostRows; ++row) {
      const double dy = (bottom - square.y) + (row + 0.5) * pitch;
      if (dy > square.reach()) break;
      double from = -square.reach();
      double to = square.reach();
      keepWithin(square.cosine, -dy * square.sine, square.half, from, to);
      keepWithin(square.sine, dy * square.cosine, square.half, from, to);
      if (from < to) crossings.push_back({row, square.x + from, square.x + to});
    }
  }
  return crossings;
}

}  // namespace

double overdrawOf(Frame frame, std::span<const double> areaFactors) {
  const std::vector<Square> squares = squaresOf(frame, areaFactors);
  if (squares.empty()) return 0;
  std::vector<Crossing> crossings = crossingsOf(squares);
  std::sort(crossings.begin(), crossings.end());
  double drawn = 0;
  double covered = 0;
  Crossing last{UINT32_MAX, 0, 0};
  for (const Crossing& crossing : crossings) {
    if (crossing.row != last.row) last = {crossing.row, crossing.from, crossing.from};
    drawn += crossing.to - crossing.from;
    covered += std::max(0.0, crossing.to - std::max(crossing.from, last.to));
    last.to = std::max(last.to, crossing.to);
  }
  return covered > 0 ? drawn / covered : 1;
}

}  // namespace fx::measure
