#include "editor/playhead.h"

#include <algorithm>
#include <cmath>

namespace fx::editor {

Vec3 EmitterPath::placeAt(double time) const {
  const auto lengthFrom = [&](std::size_t i) {
    const Vec3& from = points[i];
    const Vec3& to = points[(i + 1) % points.size()];
    return std::hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
  };
  double length = 0;
  for (std::size_t i = 0; i < points.size(); ++i) length += lengthFrom(i);
  double left = seconds > 0 ? std::fmod(time / seconds, 1) * length : 0;
  for (std::size_t i = 0; i < points.size(); left -= lengthFrom(i++)) {
    if (left >= lengthFrom(i)) continue;
    Vec3 place = points[i];
    const auto share = static_cast<float>(left / lengthFrom(i));
    for (std::size_t axis = 0; axis < place.size(); ++axis)
      place[axis] += (points[(i + 1) % points.size()][axis] - place[axis]) * share;
    return place;
  }
  return points.front();
}

std::optional<Finding> Playhead::seek(const Cue& cue) {
  auto next = std::ranges::upper_bound(cue.gestures, played_.frame, {}, &gate::Gesture::frame);
  if (cue.frame < played_.frame || cue.path != played_.path ||
      !std::equal(cue.gestures.begin(), next, played_.gestures.begin(), played_.gestures.end())) {
    stage_->restart();
    played_ = {.path = cue.path};
    fault_.reset();
    next = cue.gestures.begin();
  }
  while (played_.frame < cue.frame && !fault_) {
    ++played_.frame;
    for (; next != cue.gestures.end() && next->frame <= played_.frame; ++next)
      stage_->act(played_.gestures.emplace_back(*next));
    if (!cue.path.points.empty())
      stage_->act({.place = cue.path.placeAt(static_cast<double>(played_.frame - 1) / stage_->facts.fps)});
    fault_ = stage_->advance();
  }
  return fault_;
}

}  // namespace fx::editor
