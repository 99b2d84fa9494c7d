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

void Framing::add(Frame frame, const Sight* sight) {
  for (std::size_t view = 0; view < frame.size(); ++view) {
    const ParticleView& particles = frame[view];
    for (; skip_ < particles.count; skip_ += stride_) {
      if (sight != nullptr && sight->of(view, particles, static_cast<std::uint32_t>(skip_)) != Showing::Seen)
        continue;
      const auto at = [&](Attribute attribute) {
        return particles[attribute][static_cast<std::size_t>(skip_)];
      };
      const Vec3 position{at(Attribute::X), at(Attribute::Y), at(Attribute::Z)};
      const float size = std::abs(at(Attribute::Size));
      // Some blends show a particle whose alpha is 0.
      const float opacity = at(Attribute::Alpha) > 0.01F ? std::min(at(Attribute::Alpha), 1.0F) : 0.01F;
      if (canBeFramed(position, size))
        samples_.push_back({position, size / 2, opacity * (std::sqrt(size) + 1e-6F)});
      if (samples_.size() < kMostSamples) continue;
      // Full: keep half, and from now on take half as many, so that early and late frames count alike.
      for (std::size_t i = 0; i < kMostSamples / 2; ++i) samples_[i] = samples_[2 * i + i % 2];
      samples_.resize(kMostSamples / 2);
      // Odd, so that it does not keep meeting the same slots of an even pool.
      stride_ = stride_ * 2 + 1;
    }
    skip_ -= particles.count;
  }
}

void Framing::include(const Vec3& point) {
  if (canBeFramed(point)) points_.push_back(point);
}

bool Framing::isFlat() const {
  return std::all_of(samples_.begin(), samples_.end(),
                     [&](const Sample& sample) { return sample.position[2] == samples_[0].position[2]; });
}

Camera Framing::camera(std::uint32_t width, std::uint32_t height, std::optional<View> view) const {
  return fitted(Camera::of(view.value_or(isFlat() ? View::Front : View::Angled), width, height), kStrayShare);
}

Camera Framing::closeUp(std::uint32_t width, std::uint32_t height, std::optional<View> view) const {
  constexpr float kSpeckPixels = 5;
  constexpr float kLeastGain = 1.3F;
  constexpr double kLeastShown = 0.15;
  constexpr double kLeastShownAtOrigin = 0.03;
  const float size = sizeAt(0.85);
  Camera best = camera(width, height, view);
  // Gives up more and more of the outermost particles, until the larger ones are more than specks.
  for (const double strayShare : {0.03, 0.08, 0.15, 0.25}) {
    if (size == 0 || size * best.zoom >= kSpeckPixels) break;
    const Camera nearer = fitted(best, strayShare);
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

Camera Framing::fitted(Camera camera, double strayShare) const {
  if (samples_.empty() && points_.empty()) return camera;
  const auto [left, right] = extentAlong(camera.right, strayShare);
  const auto [bottom, top] = extentAlong(camera.up, strayShare);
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

std::array<double, 2> Framing::extentAlong(const Vec3& direction, double strayShare) const {
  const auto least = [&](float sign) {
    std::vector<std::pair<float, float>> edges;
    edges.reserve(samples_.size());
    for (const Sample& s : samples_)
      edges.emplace_back(sign * along(s.position, direction) - s.radius, s.weight);
    double edge = leastButStrays(edges, strayShare);
    for (const Vec3& point : points_) edge = std::min<double>(edge, sign * along(point, direction));
    return edge;
  };
  return {least(1), -least(-1)};
}

}  // namespace fx::render
