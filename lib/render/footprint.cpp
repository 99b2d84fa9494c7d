#include "render/footprint.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace fx::render {
namespace {

/// The pixels whose centres lie from `low` up to `high`, among `count`.
PixelRun pixelsBetween(double low, double high, int count) {
  const auto pixel = [&](double edge) {
    const double inside = std::clamp<double>(edge - 0.5, 0, count);
    const int whole = static_cast<int>(inside);
    return whole + (whole < inside ? 1 : 0);
  };
  return {pixel(low), pixel(high)};
}

}  // namespace

std::optional<Footprint> Footprint::of(const sim::Quad& quad, const Camera& camera) {
  const auto corner = [&](std::size_t i) { return camera.project({quad[i].x, quad[i].y, quad[i].z}); };
  const Point origin = corner(0);
  const Point right = corner(1);
  const Point top = corner(2);
  const double ax = double{right.x} - origin.x, ay = double{right.y} - origin.y;
  const double ux = double{top.x} - origin.x, uy = double{top.y} - origin.y;
  const double area = ax * uy - ay * ux;
  if (!std::isfinite(area) || std::abs(area) < 1e-9) return std::nullopt;

  const auto reach = [](double start, double a, double b, std::uint32_t count) {
    return pixelsBetween(start + std::min(a, 0.0) + std::min(b, 0.0),
                         start + std::max(a, 0.0) + std::max(b, 0.0), static_cast<int>(count));
  };
  const PixelRun columns = reach(origin.x, ax, ux, camera.width);
  Footprint footprint;
  footprint.rows_ = reach(origin.y, ay, uy, camera.height);
  if (columns.first >= columns.end || footprint.rows_.first >= footprint.rows_.end) return std::nullopt;
  footprint.width_ = static_cast<int>(camera.width);
  footprint.across_ = {(origin.y * ux - origin.x * uy) / area, uy / area, -ux / area};
  footprint.upward_ = {(origin.x * ay - origin.y * ax) / area, -ay / area, ax / area};
  return footprint;
}

PixelRun Footprint::columnsOf(int row) const {
  double low = 0;
  double high = width_;
  for (const Slope* slope : {&across_, &upward_}) {
    // Edges that are level are kept by the range of rows.
    if (slope->perColumn == 0) continue;
    const double atLeft = slope->atOrigin + slope->perRow * (row + 0.5);
    const double zero = -atLeft / slope->perColumn;
    const double one = (1 - atLeft) / slope->perColumn;
    low = std::max(low, std::min(zero, one));
    high = std::min(high, std::max(zero, one));
  }
  return low < high ? pixelsBetween(low, high, width_) : PixelRun{};
}

Slope Footprint::slopeOf(double bottomLeft, double bottomRight, double topLeft) const {
  const double a = bottomRight - bottomLeft;
  const double u = topLeft - bottomLeft;
  return {bottomLeft + a * across_.atOrigin + u * upward_.atOrigin,
          a * across_.perColumn + u * upward_.perColumn, a * across_.perRow + u * upward_.perRow};
}

void forEachQuadBatch(const ParticleView& particles, const Material& material, const Camera& camera,
                      const std::function<void(std::span<const sim::Quad>)>& take) {
  constexpr std::size_t kBatch = 8192;
  std::vector<std::uint32_t> slots(particles.count);
  sim::listInDrawOrder(particles, material.look.drawOrder, slots);
  const sim::QuadOptions options{.aspect = aspectOf(material), .right = camera.right, .up = camera.up};
  std::vector<sim::Quad> quads(std::min(kBatch, slots.size()));
  for (std::size_t done = 0; done < slots.size(); done += kBatch) {
    quads.resize(std::min(kBatch, slots.size() - done));
    sim::writeQuads(particles, std::span(slots).subspan(done, quads.size()), material.look, options, quads);
    take(quads);
  }
}

}  // namespace fx::render
