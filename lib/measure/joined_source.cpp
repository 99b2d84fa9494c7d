#include "measure/joined_source.h"

namespace fx::measure {

void JoinedSource::restart(std::uint32_t run) {
  for (const auto& source : sources_) source->restart(run);
}

OrFinding<Frame> JoinedSource::next() {
  views_.clear();
  for (const auto& source : sources_) {
    const OrFinding<Frame> frame = source->next();
    if (!frame) return frame.error();
    views_.insert(views_.end(), frame->begin(), frame->end());
  }
  return Frame(views_);
}

std::uint64_t JoinedSource::work() const {
  std::uint64_t sum = 0;
  for (const auto& source : sources_) sum += source->work();
  return sum;
}

std::optional<Finding> JoinedSource::refusalOf(std::span<const Runs> planned) {
  for (const auto& source : sources_) {
    if (std::optional<Finding> refusal = source->refusalOf(planned)) return refusal;
  }
  return std::nullopt;
}

}  // namespace fx::measure
