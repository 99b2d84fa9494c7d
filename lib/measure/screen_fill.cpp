#include "measure/screen_fill.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "sim/trig.h"

namespace fx::measure {
namespace {

/// Along x and along y.
using Pair = std::array<double, 2>;

struct Box {
  Pair low;
  Pair high;
  /// How many boxes it stands for.
  double weight = 1;
};

std::vector<Box> boxesOf(Frame frame, std::span<const sim::QuadShape> shapes) {
  std::vector<Box> boxes;
  boxes.reserve(liveCount(frame));
  const auto add = [&](double x, double y, double half, const Pair& sides) {
    boxes.push_back({{x - half * sides[0], y - half * sides[1]}, {x + half * sides[0], y + half * sides[1]}});
  };
  for (std::size_t i = 0; i < frame.size(); ++i) {
    const ParticleView& view = frame[i];
    const sim::QuadShape shape = sim::shapeAt(shapes, i);
    if (!shape.isPlain(view)) {
      sim::forEachExtent(view, shape, [&](const sim::Quad& /*quad*/, const sim::Extent& extent) {
        add(extent.middle[0], extent.middle[1], 0.5, extent.fromFront().uprightSides());
      });
      continue;
    }
    const double aspect = shape.aspect;
    // The longer side of a quad is its size.
    const Pair upright{std::min(aspect, 1.0), std::min(1 / aspect, 1.0)};
    for (std::uint32_t slot = 0; slot < view.count; ++slot) {
      Pair sides = upright;
      if (aspect != 1) {
        const auto turn =
            sim::sineCosine(std::fmod(view[Attribute::Rotation][slot], 360.0F) * sim::kRadiansPerDegree);
        sides = sim::Extent::Rectangle{upright[0], upright[1], turn.sine, turn.cosine}.uprightSides();
      }
      const double half = std::abs(view[Attribute::Size][slot]) / 2.0;
      if (half > 0) add(view[Attribute::X][slot], view[Attribute::Y][slot], half, sides);
    }
  }
  return boxes;
}

/// Branch and bound over the places of the screen's lower left corner.
class FullestPlace {
 public:
  explicit FullestPlace(ScreenSize screen) : screen_{screen.width, screen.height} {}

  /// The area of `box` on a screen at `corner`.
  double areaAt(const Box& box, const Pair& corner) const {
    const double across = std::min(box.high[0], corner[0] + screen_[0]) - std::max(box.low[0], corner[0]);
    const double upward = std::min(box.high[1], corner[1] + screen_[1]) - std::max(box.low[1], corner[1]);
    // Rounding must not make a full screen more than one.
    return across > 0 && upward > 0 ? std::min(across, screen_[0]) * std::min(upward, screen_[1]) * box.weight
                                    : 0;
  }

  Pair find(const std::vector<Box>& boxes, double known) {
    if (boxes.empty()) return {};
    constexpr double kTolerance = 1.02;
    // An even field is the slowest to search, and there any place is about as good.
    const std::size_t mostLooks = 4096 + 96 * boxes.size();
    Box corners = boxes.front();
    for (std::size_t axis = 0; axis < 2; ++axis) {
      for (const Box& box : boxes) {
        corners.low[axis] = std::min(corners.low[axis], box.low[axis]);
        corners.high[axis] = std::max(corners.high[axis], box.high[axis]);
      }
      corners.high[axis] = std::max(corners.high[axis] - screen_[axis], corners.low[axis]);
    }
    best_ = corners.low;
    for (open(corners, boxes); !regions_.empty() && looks_ < mostLooks;) {
      std::pop_heap(regions_.begin(), regions_.end());
      const Region region = std::move(regions_.back());
      regions_.pop_back();
      if (region.bound <= std::max(bestArea_ * kTolerance, known)) break;
      const auto screens = [&](std::size_t axis) {
        return (region.corners.high[axis] - region.corners.low[axis]) / screen_[axis];
      };
      const std::size_t axis = screens(0) >= screens(1) ? 0 : 1;
      Box lower = region.corners;
      Box upper = region.corners;
      lower.high[axis] = upper.low[axis] = (lower.low[axis] + upper.high[axis]) / 2;
      open(lower, region.boxes);
      open(upper, region.boxes);
    }
    return best_;
  }

 private:
  /// Some places, the boxes that a screen there can reach, and an area that none of them exceeds.
  struct Region {
    Box corners;
    std::vector<Box> boxes;
    double bound = 0;
    /// Breaks ties, so that every standard library searches in one order.
    std::size_t number = 0;

    bool operator<(const Region& other) const {
      return std::pair(bound, number) < std::pair(other.bound, other.number);
    }
  };

  /// Bounds the region as if each box had a screen of its own, and tries the mean of those places.
  void open(const Box& corners, const std::vector<Box>& boxes) {
    Region region{.corners = corners, .number = looks_};
    region.boxes.reserve(boxes.size());
    looks_ += boxes.size() + 1;
    Pair mean{};
    for (const Box& box : boxes) {
      Pair own;
      for (std::size_t axis = 0; axis < 2; ++axis) {
        own[axis] = std::clamp((box.low[axis] + box.high[axis] - screen_[axis]) / 2, corners.low[axis],
                               corners.high[axis]);
      }
      const double area = areaAt(box, own);
      if (area == 0) continue;
      region.boxes.push_back(box);
      region.bound += area;
      mean = {mean[0] + area * own[0], mean[1] + area * own[1]};
    }
    if (region.bound <= bestArea_) return;
    mean = {mean[0] / region.bound, mean[1] / region.bound};
    double area = 0;
    for (const Box& box : region.boxes) area += areaAt(box, mean);
    if (area > bestArea_) {
      bestArea_ = area;
      best_ = mean;
    }
    regions_.push_back(std::move(region));
    std::push_heap(regions_.begin(), regions_.end());
  }

  Pair screen_;
  Pair best_{};
  double bestArea_ = 0;
  std::size_t looks_ = 0;
  std::vector<Region> regions_;
};

/// About `wanted` boxes that stand for all. The more a box can fill, the likelier it is among them.
std::vector<Box> sampleOf(const std::vector<Box>& boxes, ScreenSize screen, std::size_t wanted) {
  const auto fillOf = [&](const Box& box) {
    return std::min(box.high[0] - box.low[0], screen.width) *
           std::min(box.high[1] - box.low[1], screen.height);
  };
  double share = 0;
  for (const Box& box : boxes) share += fillOf(box) / static_cast<double>(wanted);
  std::vector<Box> sample;
  double owed = 0;
  for (const Box& box : boxes) {
    owed += fillOf(box);
    if (owed < share || fillOf(box) == 0) continue;
    sample.push_back({box.low, box.high, std::exchange(owed, 0) / fillOf(box)});
  }
  return sample;
}

}  // namespace

double screenFillOf(Frame frame, std::span<const sim::QuadShape> shapes, ScreenSize screen, double known) {
  constexpr std::size_t kMostSearched = 2048;
  const std::vector<Box> boxes = boxesOf(frame, shapes);
  FullestPlace search(screen);
  const Pair corner =
      search.find(boxes.size() > kMostSearched ? sampleOf(boxes, screen, kMostSearched) : boxes, known);
  double area = 0;
  for (const Box& box : boxes) area += search.areaAt(box, corner);
  return area;
}

double screenFillAt(Frame frame, std::span<const sim::QuadShape> shapes, ScreenSize screen,
                    std::array<double, 2> centre) {
  const FullestPlace place(screen);
  const Pair corner{centre[0] - screen.width / 2, centre[1] - screen.height / 2};
  double area = 0;
  for (const Box& box : boxesOf(frame, shapes)) area += place.areaAt(box, corner);
  return area;
}

}  // namespace fx::measure
