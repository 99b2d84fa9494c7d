#include "scene/governor/governor.h"

#include <algorithm>

namespace fx::scene {
namespace {

/// A recovery that lasts this long has held.
constexpr std::uint32_t kTrialFrames = 600;
constexpr std::uint32_t kLongestCalm = 32 * Governor::kCalmFrames;

}  // namespace

void Governor::observe(float frameMs, float richerMs) {
  slowFrames_ = frameMs > budgetMs_ ? slowFrames_ + 1 : 0;
  calmFrames_ = frameMs + richerMs <= budgetMs_ * kCalmShare ? calmFrames_ + 1 : 0;
  if (trialFrames_ > 0 && --trialFrames_ == 0) calmNeeded_ = kCalmFrames;
  if (slowFrames_ >= kSlowFrames && stage_ != DetailStage::FarSprites) lower();
  if (calmFrames_ >= calmNeeded_ && stage_ != DetailStage::Full) raise();
}

void Governor::lower() {
  stage_ = static_cast<DetailStage>(static_cast<int>(stage_) + 1);
  slowFrames_ = 0;
  if (trialFrames_ > 0) calmNeeded_ = std::min(2 * calmNeeded_, kLongestCalm);
  trialFrames_ = 0;
}

void Governor::raise() {
  stage_ = static_cast<DetailStage>(static_cast<int>(stage_) - 1);
  calmFrames_ = 0;
  trialFrames_ = kTrialFrames;
}

}  // namespace fx::scene
