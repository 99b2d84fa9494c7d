#include "measure/common_view.h"

#include <algorithm>

namespace fx::measure {

OrFinding<Frame> CommonView::next() {
  OrFinding<Frame> frame = source_.next();
  for (std::uint32_t i = 1; i < step_ && frame; ++i) frame = source_.next();
  if (!frame || !hidden_.any()) return frame;

  views_.assign(frame->begin(), frame->end());
  for (const ParticleView& view : views_) {
    if (hidden_.ids) zeros_.resize(std::max<std::size_t>(zeros_.size(), view.count + kLanes));
  }
  for (ParticleView& view : views_) {
    if (hidden_.emitters) view.emitter = "main";
    if (hidden_.ids) view.ids = zeros_.data();
    for (std::size_t i = 0; i < kAttributeCount; ++i) {
      if (hidden_.attributes[i]) view.columns[i] = Column();
    }
  }
  return Frame(views_);
}

}  // namespace fx::measure
