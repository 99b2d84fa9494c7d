#include "render/picture_difference.h"

#include <algorithm>
#include <set>

#include "render/drawing.h"
#include "render/renderer.h"

namespace fx::render {
namespace {

constexpr std::uint32_t kComparedSide = 96;

/// Four moments of the whole, and the middle of each emitter's time, since one may show only briefly.
std::set<std::uint32_t> framesToCompare(const measure::Trace& trace) {
  constexpr std::size_t kMoments = 4;
  constexpr std::size_t kMostFrames = 12;
  std::vector<std::uint32_t> peopled;
  for (std::uint32_t i = 0; i < trace.frames.size(); ++i) {
    if (trace.frames[i].sums.count > 0) peopled.push_back(i + 1);
  }
  std::set<std::uint32_t> frames;
  for (std::size_t i = 0; i < kMoments && !peopled.empty(); ++i)
    frames.insert(peopled[(2 * i + 1) * peopled.size() / (2 * kMoments)]);
  for (const auto& [name, activity] : trace.emitters) {
    if (frames.size() < kMostFrames) frames.insert(activity.first + (activity.last - activity.first) * 3 / 8);
  }
  return frames;
}

double lightOver(const image::Image& backdrop, const image::Image& picture) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < picture.rgba.size(); ++i)
    sum += std::max(picture.rgba[i] - backdrop.rgba[i], 0);
  return static_cast<double>(sum);
}

/// Shows `visit` each of `frames`. False if the source or `visit` fails.
template <typename Visit>
bool visitFrames(measure::FrameSource& source, const std::set<std::uint32_t>& frames, const Visit& visit) {
  source.restart(0);
  for (std::uint32_t number = 1; number <= *frames.rbegin(); ++number) {
    const OrFinding<Frame> frame = source.next();
    if (!frame || (frames.contains(number) && !visit(*frame))) return false;
  }
  return true;
}

}  // namespace

double distanceBetween(const image::Image& one, const image::Image& other) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < one.rgba.size(); ++i) sum += std::abs(one.rgba[i] - other.rgba[i]);
  return static_cast<double>(sum);
}

std::optional<PictureChange> comparePictures(measure::FrameSource& source, const measure::Trace& trace,
                                             std::span<const EmitterMaterial> before,
                                             std::span<const EmitterMaterial> after) {
  constexpr std::uint64_t kMostFillOfAFrame = 20'000'000;
  const std::set<std::uint32_t> frames = framesToCompare(trace);
  if (frames.empty() || source.refusalOfRuns(2, *frames.rbegin())) return std::nullopt;
  const bool reshapes = !std::ranges::equal(before, after, [](const auto& one, const auto& other) {
    return sim::QuadShape::of(one.look) == sim::QuadShape::of(other.look);
  });
  Framing framing;
  const auto frame = [&](Frame particles) {
    framing.add(particles, before);
    if (reshapes) framing.add(particles, after);
    return true;
  };
  if (!visitFrames(source, frames, frame)) return std::nullopt;
  const Camera camera = framing.closeUp(kComparedSide, kComparedSide);

  // Added light shows best on the first, and what darkens only on the second.
  const std::array backdrops{backgroundPicture(kComparedSide, kComparedSide, Background::Dark),
                             filledPicture(kComparedSide, kComparedSide, {128, 128, 128})};
  double largest = 0;
  double mostInk = 0;
  std::array<double, 2> light{};
  Renderer renderer;
  const auto compare = [&](Frame particles) {
    if (std::max(fillOf(particles, before, camera), fillOf(particles, after, camera)) > kMostFillOfAFrame)
      return false;
    for (const image::Image& backdrop : backdrops) {
      image::Image one = backdrop;
      image::Image other = backdrop;
      renderer.draw(one, particles, before, camera);
      renderer.draw(other, particles, after, camera);
      mostInk = std::max({mostInk, distanceBetween(one, backdrop), distanceBetween(other, backdrop)});
      largest = std::max(largest, distanceBetween(one, other));
      if (&backdrop != backdrops.data()) continue;
      light[0] += lightOver(backdrop, one);
      light[1] += lightOver(backdrop, other);
    }
    return true;
  };
  if (!visitFrames(source, frames, compare) || mostInk == 0) return std::nullopt;
  return PictureChange{largest / mostInk, light};
}

}  // namespace fx::render
