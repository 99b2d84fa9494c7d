#include "render/camera.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "render/sight.h"
#include "sim/trig.h"

namespace fx::render {
namespace {

constexpr std::size_t kMostSamples = 16384;
/// The share of the particles' weight that may lie beyond each edge.
constexpr double kStrayShare = 0.004;
/// The picture is this much larger than what it must show.
constexpr double kMargin = 1.08;

/// Whether the camera's sums over a particle stay finite. Also false for NaN.
bool canBeFramed(const Vec3& position, float size = 0) {
  return std::abs(position[0]) + std::abs(position[1]) + std::abs(position[2]) + size < 1e30F;
}

float along(const Vec3& position, const Vec3& direction) {
  return position[0] * direction[0] + position[1] * direction[1] + position[2] * direction[2];
}

/// The least value once the strays are left out, among pairs of value and weight.
double leastButStrays(std::vector<std::pair<float, float>>& values, double strayShare) {
  std::sort(values.begin(), values.end());
  double allowance = 0;
  for (const auto& [value, weight] : values) allowance += weight * strayShare;
  for (const auto& [value, weight] : values) {
    allowance -= weight;
    if (allowance < 0) return value;
  }
  return std::numeric_limits<double>::infinity();
}

}  // namespace

Camera Camera::of(View view, std::uint32_t width, std::uint32_t height) {
  if (view == View::Front) return {width, height};
  if (view == View::Side) return {width, height, {0, 0, -1}};
  if (view == View::Top) return {width, height, {1, 0, 0}, {0, 0, -1}};
  const sim::SineCosine yaw = sim::sineCosine(30 * sim::kRadiansPerDegree);
  const sim::SineCosine pitch = sim::sineCosine(20 * sim::kRadiansPerDegree);
  return {width,
          height,
          {yaw.cosine, 0, -yaw.sine},
          {-pitch.sine * yaw.sine, pitch.cosine, -pitch.sine * yaw.cosine}};
}

PixelPoint Camera::project(const Vec3& position) const {
  return {static_cast<float>(width) / 2 + (along(position, right) - center[0]) * zoom,
          static_cast<float>(height) / 2 - (along(position, up) - center[1]) * zoom};
}

Spot Spot::of(const ParticleView& particles, std::uint32_t slot, const sim::QuadShape& shape,
              const Camera& camera) {
  const Vec3 place{particles[Attribute::X][slot], particles[Attribute::Y][slot],
                   particles[Attribute::Z][slot]};
  if (shape.isPlain(particles)) {
    const float size = std::abs(particles[Attribute::Size][slot]);
    return {place, size, double{size} * size, {size / 2, size / 2}, size / 2};
  }
  const std::optional<sim::Extent> extent = sim::extentOf(particles, slot, shape, camera.right, camera.up);
  if (!extent) return {place};
  const auto width = [&](std::uint32_t point) { return std::abs(particles[Attribute::Size][point]); };
  const float size = particles.links
                         ? std::max(width(slot), width(particles.linked(particles.links->older, slot)))
                         : static_cast<float>(std::sqrt(extent->area));
  return {extent->middle,
          size,
          extent->area,
          {extent->reachAlong(camera.right), extent->reachAlong(camera.up)},
          extent->reachAlong({0, 1, 0})};
}

void Framing::add(Frame frame, std::span<const EmitterMaterial> materials) {
  for (std::size_t view = 0; view < frame.size(); ++view)
    addView(frame[view], shapeOf(materialAt(materials, view)), nullptr, view);
}

void Framing::add(Frame frame, const Sight* sight) {
  for (std::size_t view = 0; view < frame.size(); ++view)
    addView(frame[view], sight->shapeOf(view), sight, view);
}

void Framing::addView(const ParticleView& particles, const sim::QuadShape& shape, const Sight* sight,
                      std::size_t view) {
  static const std::array kCameras{Camera::of(View::Front, 1, 1), Camera::of(View::Side, 1, 1),
                                   Camera::of(View::Top, 1, 1), Camera::of(View::Angled, 1, 1)};
  for (; skip_ < particles.count; skip_ += stride_) {
    const auto slot = static_cast<std::uint32_t>(skip_);
    if (sight != nullptr && sight->of(view, particles, slot) != Showing::Seen) continue;
    const Spot spot = Spot::of(particles, slot, shape, kCameras[0]);
    const float alpha = particles[Attribute::Alpha][slot];
    // Some blends show a particle whose alpha is 0.
    const float opacity = alpha > 0.01F ? std::min(alpha, 1.0F) : 0.01F;
    Sample sample{spot.middle, spot.size / 2, opacity * (std::sqrt(spot.size) + 1e-6F),
                  shape.facing == Facing::Flat};
    sample.reaches.fill(spot.reach);
    for (std::size_t i = 1; i < kCameras.size() && !shape.isPlain(particles); ++i)
      sample.reaches[i] = Spot::of(particles, slot, shape, kCameras[i]).reach;
    if (canBeFramed(spot.middle, spot.size)) samples_.push_back(sample);
    if (samples_.size() < kMostSamples) continue;
    // Full: keep half, and from now on take half as many, so that early and late frames count alike.
    for (std::size_t i = 0; i < kMostSamples / 2; ++i) samples_[i] = samples_[2 * i + i % 2];
    samples_.resize(kMostSamples / 2);
    // Odd, so that it does not keep meeting the same slots of an even pool.
    stride_ = stride_ * 2 + 1;
  }
  skip_ -= particles.count;
}

void Framing::include(const Vec3& point) {
  if (canBeFramed(point)) points_.push_back(point);
}

View Framing::bestView() const {
  const auto liesInOnePlane = [&](std::size_t axis, bool level) {
    return std::ranges::all_of(samples_, [&](const Sample& sample) {
      return sample.isLevel == level && sample.position[axis] == samples_[0].position[axis];
    });
  };
  if (liesInOnePlane(2, false)) return View::Front;
  return liesInOnePlane(1, true) ? View::Top : View::Angled;
}

Camera Framing::camera(std::uint32_t width, std::uint32_t height, std::optional<View> view) const {
  const View taken = view.value_or(bestView());
  return fitted(Camera::of(taken, width, height), taken, kStrayShare);
}

Camera Framing::closeUp(std::uint32_t width, std::uint32_t height, std::optional<View> view) const {
  constexpr float kSpeckPixels = 5;
  constexpr float kLeastGain = 1.3F;
  constexpr double kLeastShown = 0.15;
  constexpr double kLeastShownAtOrigin = 0.03;
  const float size = sizeAt(0.85);
  const View taken = view.value_or(bestView());
  Camera best = camera(width, height, taken);
  // Gives up more and more of the outermost particles, until the larger ones are more than specks.
  for (const double strayShare : {0.03, 0.08, 0.15, 0.25}) {
    if (size == 0 || size * best.zoom >= kSpeckPixels) break;
    const Camera nearer = fitted(best, taken, strayShare);
    // The middle of a ring is empty.
    if (shareShownBy(nearer) < std::max(kLeastShown, 0.9 - 4 * strayShare)) break;
    if (nearer.zoom >= kLeastGain * best.zoom) best = nearer;
  }
  if (size == 0 || size * best.zoom >= kSpeckPixels / 2 || !points_.empty()) return best;
  // They fly far beyond any screen, so the player sees only those around the origin.
  const Camera atOrigin{width, height, best.right, best.up, {0, 0}, kSpeckPixels / size};
  return shareShownBy(atOrigin) >= kLeastShownAtOrigin ? atOrigin : best;
}

float Framing::sizeAt(double share) const {
  if (samples_.empty()) return 0;
  std::vector<float> radii(samples_.size());
  std::transform(samples_.begin(), samples_.end(), radii.begin(), [](const Sample& s) { return s.radius; });
  const auto wanted =
      radii.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(radii.size() - 1));
  std::nth_element(radii.begin(), wanted, radii.end());
  return 2 * *wanted;
}

bool Framing::isAbove(float y) const {
  const auto below = std::count_if(samples_.begin(), samples_.end(),
                                   [&](const Sample& sample) { return sample.position[1] < y; });
  return below * 5 <= std::ssize(samples_);
}

Camera Framing::fitted(Camera camera, View view, double strayShare) const {
  if (samples_.empty() && points_.empty()) return camera;
  const auto [left, right] = extentAlong(view, 0, strayShare);
  const auto [bottom, top] = extentAlong(view, 1, strayShare);
  camera.center = {static_cast<float>((left + right) / 2), static_cast<float>((bottom + top) / 2)};
  const double unitsPerPixel =
      std::max((right - left) / camera.width, (top - bottom) / camera.height) * kMargin;
  if (unitsPerPixel > 1e-9) camera.zoom = static_cast<float>(1 / unitsPerPixel);
  return camera;
}

double Framing::shareShownBy(const Camera& camera) const {
  double shown = 0;
  double all = 0;
  for (const Sample& sample : samples_) {
    const PixelPoint at = camera.project(sample.position);
    const bool inside = at.x >= 0 && at.y >= 0 && at.x < static_cast<float>(camera.width) &&
                        at.y < static_cast<float>(camera.height);
    shown += inside ? sample.weight : 0;
    all += sample.weight;
  }
  return shown / all;
}

std::array<double, 2> Framing::extentAlong(View view, std::size_t axis, double strayShare) const {
  const Camera camera = Camera::of(view, 1, 1);
  const Vec3& direction = axis == 0 ? camera.right : camera.up;
  const auto least = [&](float sign) {
    std::vector<std::pair<float, float>> edges;
    edges.reserve(samples_.size());
    for (const Sample& s : samples_)
      edges.emplace_back(
          sign * along(s.position, direction) - s.reaches[static_cast<std::size_t>(view)][axis], s.weight);
    double edge = leastButStrays(edges, strayShare);
    for (const Vec3& point : points_) edge = std::min<double>(edge, sign * along(point, direction));
    return edge;
  };
  return {least(1), -least(-1)};
}

}  // namespace fx::render
