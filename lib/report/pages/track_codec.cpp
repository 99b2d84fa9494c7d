#include "report/pages/track_codec.h"

#include <cmath>
#include <vector>

namespace fx::pages {
namespace {

class ChannelWriter {
 public:
  ChannelWriter(Numbers& numbers, std::span<const Sample> samples, std::size_t channel)
      : numbers_(numbers), samples_(samples), channel_(channel) {}

  void write() {
    numbers_.add(samples_[0][channel_]);
    if (samples_.size() > 1) writePiece(0, samples_.size() - 1, 0);
  }

 private:
  /// Deeper than this, pieces are halved, so that a jagged channel costs n log n and not n squared.
  static constexpr int kMostChosenSplits = 8;

  struct Fit {
    std::int32_t bend = 0;
    bool holds = true;
    /// The sample that lies furthest from the chord: a bounce, or a curve's key.
    std::size_t corner = 0;
  };

  Fit fit(std::size_t first, std::size_t last) const {
    const double start = samples_[first][channel_];
    const double step = 1 / static_cast<double>(last - first);
    const double rise = samples_[last][channel_] - start;
    const auto along = [&](std::size_t i) { return static_cast<double>(i - first) * step; };
    const auto height = [&](std::size_t i) { return samples_[i][channel_] - start - rise * along(i); };
    const auto arch = [&](std::size_t i) { return 4 * along(i) * (1 - along(i)); };

    Fit result;
    double furthest = kChannelTolerance[channel_];
    for (std::size_t i = first + 1; i < last; ++i) {
      if (std::abs(height(i)) <= furthest) continue;
      furthest = std::abs(height(i));
      result.corner = i;
    }
    if (result.corner == 0) return result;
    const std::size_t middle = (first + last) / 2;
    result.bend = wholeNumber(height(middle) / arch(middle));
    for (std::size_t i = first + 1; i < last && result.holds; ++i) {
      result.holds = std::abs(height(i) - result.bend * arch(i)) <= kChannelTolerance[channel_];
    }
    return result;
  }

  void writePiece(std::size_t first, std::size_t last, int depth) {
    const Fit piece = fit(first, last);
    if (!piece.holds) {
      const std::size_t split = depth < kMostChosenSplits ? piece.corner : (first + last) / 2;
      writePiece(first, split, depth + 1);
      writePiece(split, last, depth + 1);
      return;
    }
    numbers_.add(last + 1 == samples_.size() ? 0 : static_cast<std::int32_t>(last - first));
    numbers_.add(piece.bend);
    numbers_.add(samples_[last][channel_]);
  }

  Numbers& numbers_;
  std::span<const Sample> samples_;
  std::size_t channel_;
};

}  // namespace

void appendTracks(Numbers& numbers, std::span<const Track> tracks, double share) {
  std::vector<const Track*> kept;
  for (const Track& track : tracks) {
    if (isInShare(track.id, share)) kept.push_back(&track);
  }
  numbers.add(static_cast<std::int32_t>(kept.size()));
  std::uint32_t birth = 0;
  for (const Track* track : kept) {
    numbers.add(static_cast<std::int32_t>(track->birth - birth));
    numbers.add(static_cast<std::int32_t>(track->samples.size()));
    birth = track->birth;
  }
  for (std::size_t channel = 0; channel < kChannelCount; ++channel) {
    for (const Track* track : kept) ChannelWriter(numbers, track->samples, channel).write();
  }
}

}  // namespace fx::pages
