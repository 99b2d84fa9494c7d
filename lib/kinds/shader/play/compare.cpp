#include "kinds/shader/play/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "kinds/shader/play/renderer.h"

namespace fx::shader {
namespace {

int levelsApart(const std::uint8_t* a, const std::uint8_t* b) {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

}  // namespace

PictureDifference differenceOf(const image::Image& a, const image::Image& b, int levels) {
  if (a == b) return {};
  if (a.width != b.width || a.height != b.height) return {255, 1};
  PictureDifference difference;
  for (std::size_t i = 0; i < a.rgba.size(); i += 4) {
    const int apart = levelsApart(&a.rgba[i], &b.rgba[i]);
    difference.largest = std::max(difference.largest, apart);
    if (apart > levels) ++difference.share;
  }
  difference.share /= static_cast<double>(a.width) * a.height;
  return difference;
}

std::optional<image::Rect> drawnArea(const image::Image& picture, const image::Image& background) {
  std::uint32_t left = picture.width;
  std::uint32_t top = picture.height;
  std::uint32_t right = 0;
  std::uint32_t bottom = 0;
  for (std::uint32_t y = 0; y < picture.height; ++y) {
    if (std::equal(picture.at(0, y), picture.at(0, y + 1), background.at(0, y))) continue;
    for (std::uint32_t x = 0; x < picture.width; ++x) {
      if (levelsApart(picture.at(x, y), background.at(x, y)) <= kDriverLevels) continue;
      left = std::min(left, x);
      right = std::max(right, x + 1);
      top = std::min(top, y);
      bottom = y + 1;
    }
  }
  if (right == 0) return std::nullopt;
  return image::Rect{static_cast<std::int32_t>(left), static_cast<std::int32_t>(top),
                     static_cast<std::int32_t>(right - left), static_cast<std::int32_t>(bottom - top)};
}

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
  return {
      .verdict = gate::Verdict::Changed,
      .firstFrame = firstFrame_,
      .moved = {"picture"},
      .visibility = std::max(measure::kNegligibleDeviation, worst_.share * 10 * worst_.largest / 128),
      .seen =
          fmt::format("up to {:.0f}% of the picture looks {}different, most of all in frame {}",
                      std::max(1.0, 100 * worst_.share), worst_.largest < 32 ? "slightly " : "", worstFrame_),
      .figures = {fmt::format("most in frame {}: {:.1f}% of the picture differs, by up to {} of 255 levels",
                              worstFrame_, 100 * worst_.share, worst_.largest)}};
}

gate::Comparison comparePlans(const TimedPlan& before, const TimedPlan& after, std::uint32_t frames,
                              int levels) {
  CheckedRenderer first(before.plan, before.fps);
  CheckedRenderer second(after.plan, after.fps);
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
