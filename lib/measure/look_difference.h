#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "effect/effect.h"
#include "measure/seed_statistics.h"

/// Whether two sources look the same over many seeds.
///
/// Hundreds of figures are compared, and a difference counts only if it passes two tests. It must be sure:
/// larger than chance would make it, even in the luckiest of so many figures. And it must be large enough to
/// see, since with enough particles even the slightest difference is sure. The first test keeps a new seed
/// from failing the gate, and the second gives the measure by which changes are ranked.
///
/// docs/reference/figures.md gives the measured rates of false alarms and misses.
namespace fx::measure {

/// A deviation below this is not counted as a difference, however sure it is.
inline constexpr double kNegligibleDeviation = 0.05;

/// Two single runs always differ somewhat, so between them only this much counts, which an artist would
/// notice.
inline constexpr double kNoticeableDeviation = 0.25;

/// One figure of the statistics, on both sides.
struct LookFigure {
  enum class Kind : std::uint8_t { Count, Mean, Spread, Correlation };

  CheckpointPlace place;
  Kind kind = Kind::Count;
  /// Indices of `kVariableNames`. A count has neither, and only a correlation has a partner.
  std::size_t variable = 0;
  std::size_t partner = 0;
  double before = 0;
  double after = 0;

  /// "mean size at frame 40: 32.1 -> 40.2"
  std::string inWords() const;
};

struct LookDifference {
  /// The largest difference in count, mean, spread or correlation that chance does not explain; else 0. A
  /// mean that moves by one standard deviation of its attribute is 1, and so is a count that changes by 40%
  /// of its peak.
  double deviation = 0;
  /// The figure that has it. Empty with a deviation of 0.
  std::optional<LookFigure> largest;
  /// The smaller of the two sides' runs.
  std::uint32_t runs = 0;
  std::uint32_t comparisons = 0;
  /// Whether any checkpoint had enough particles to compare more than their count.
  bool ofAttributes = false;
  /// Whether it is the difference of the two replays themselves, and not of many seeds.
  bool ofShippedSeeds = false;
  /// The largest difference in a count or a mean whether or not chance explains it, and its figure.
  double apparent = 0;
  std::optional<LookFigure> largestApparent;

  bool differs() const { return deviation >= kNegligibleDeviation; }
};

/// Compares the checkpoints that both have. Attributes in `unknowns` are left out.
LookDifference compareStatistics(const SeedStatistics& before, const SeedStatistics& after,
                                 const Unknowns& unknowns = {});

/// What a comparison is needed for. Where the verdict is known and is only to be ranked, it stops as soon as
/// more seeds would hardly move the deviation. The stated error rates are those of `Verdict`.
enum class Needed : std::uint8_t { Verdict, Rank };

/// Plans, measures and compares. Each trace is the full one of its source. The words count each frame
/// `frameStep` times.
OrFinding<LookDifference> compareLooks(FrameSource& before, const Trace& beforeTrace, FrameSource& after,
                                       const Trace& afterTrace, std::uint32_t frameStep = 1,
                                       Needed needed = Needed::Verdict);

/// The `limit-exceeded` that two sources would end in if each is played twice and then their looks are
/// compared. Empty unless their first frames differ, since sides that agree are played only once.
std::optional<Finding> refusalOfComparing(FrameSource& before, FrameSource& after,
                                          const ReplaySettings& settings);

/// `compareLooks` for two effects, over the longer of their lengths. If many seeds agree, it is what
/// `compareSingleRuns` finds. Textures and blending play no part.
OrFinding<LookDifference> compareLooks(const std::string& path, const Effect& before, const Effect& after,
                                       const ReplayChoices& choices = {});

/// Whether the particles of one run take after each other, so that each seed has a look of its own.
constexpr bool isWeak(Generator generator) {
  return generator == Generator::Xorshift32;
}

/// The noticeable difference between the replays of two effects, each with its own seed, that is larger than
/// two seeds of `before` would show under a sound generator.
OrFinding<LookDifference> compareSingleRuns(const std::string& path, const Effect& before,
                                            const Effect& after, const ReplaySettings& settings);

enum class Chance : std::uint8_t { Allowed, Ignored };

/// The same from nothing but the counts of two replays, frame by frame. Chance is that of independent
/// particles.
LookDifference compareCounts(const Trace& before, const Trace& after, Chance chance);

/// "too small to measure", "slight" (from 0.05), "noticeable" (from 0.25) or "obvious" (from 1).
std::string_view visibilityInWords(double deviation);

}  // namespace fx::measure
