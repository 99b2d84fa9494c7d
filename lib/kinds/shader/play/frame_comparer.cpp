#include "kinds/shader/play/frame_comparer.h"

#include <fmt/core.h>

#include <algorithm>

#include "kinds/shader/play/trial.h"

namespace fx::shader {

void FrameComparer::add(std::uint32_t frame, const image::Image& before, const image::Image& after) {
  const PictureDifference difference = differenceOf(before, after, levels_);
  largest_ = std::max(largest_, difference.largest);
  if (!difference.isVisible()) return;
  if (firstFrame_ == 0) firstFrame_ = frame;
  if (difference.share > worst_.share) {
    worst_ = difference;
    worstFrame_ = frame;
  }
}

gate::Comparison FrameComparer::result() const {
  if (firstFrame_ == 0) return {.verdict = largest_ == 0 ? gate::Verdict::Identical : gate::Verdict::Close};
  // A tenth of the picture that changes by half its range is obvious.
  return {.verdict = gate::Verdict::Changed,
          .firstFrame = firstFrame_,
          .moved = {"picture"},
          .visibility = std::max(measure::kNegligibleDeviation, worst_.share * 10 * worst_.largest / 128),
          .notes = {fmt::format("most in frame {}: {:.1f}% of the picture differs, by up to {} of 255 levels",
                                worstFrame_, 100 * worst_.share, worst_.largest)}};
}

gate::Comparison compareShows(const Showing& before, const Showing& after, std::uint32_t frames, int levels) {
  Trial first(before.show, before.fps);
  Trial second(after.show, after.fps);
  FrameComparer comparer(levels);
  for (std::uint32_t frame = 1; frame <= frames; ++frame) {
    // At two frame rates, only the moments that both show are compared.
    const std::uint64_t ticks = std::uint64_t{frame} * before.fps;
    if (ticks % after.fps != 0) continue;
    const Result<image::Image, Finding> a = first.draw(static_cast<std::uint32_t>(ticks / after.fps));
    if (!a) return gate::unreadable({a.error()});
    const Result<image::Image, Finding> b = second.draw(frame);
    if (!b) return gate::unreadable({b.error()});
    comparer.add(frame, *a, *b);
  }
  gate::Comparison comparison = comparer.result();
  comparison.findings = second.findings();
  return comparison;
}

}  // namespace fx::shader
