#pragma once

#include <string>
#include <vector>

#include "gate/comparison.h"

/// A comparison in words. The text is raw, so a report must escape it.
namespace fx::gate {

/// "life 0.5 -> 0.8"
std::string changeInWords(const ParameterChange& change);

/// "the file was edited"; empty for an unknown cause.
std::string_view causeInWords(Cause cause);

/// "changed from frame 12 in position: the file was edited"
std::string verdictInWords(const Comparison& comparison);

/// What a player will see of it, or else why that is not known, as a sentence without its full stop.
std::string sightInWords(const Comparison& comparison);

/// What a person is told besides: the edits or else the cause, of which `mostEdits` are named, and the notes.
std::vector<std::string> reasonsOf(const Comparison& comparison, std::size_t mostEdits);

/// Those two for an artist, on one line: "particles move 25% faster (speed 80 -> 100)".
std::string storyOf(const Comparison& comparison);

/// The same after the verdict.
std::string gistOf(const Comparison& comparison);

/// "noticeable (0.78) over 512 seeds: mean y at frame 1280: 9.753 -> -78.14". Empty if nothing was measured.
std::string lookInWords(const Comparison& comparison);

/// The verdict and the main statistics, on one line.
std::string summaryOf(const Comparison& comparison);

/// Everything but the verdict, a fact a line, with a table of the frames around the first that differs.
std::vector<std::string> detailsOf(const Comparison& comparison);

/// Whether `a` comes before `b` in a report that has the worst first.
bool isWorse(const Comparison& a, const Comparison& b);

/// How many inputs got each verdict.
struct VerdictCounts {
  std::array<std::size_t, kVerdictNames.all.size()> of{};

  void add(Verdict verdict) { ++of[static_cast<std::size_t>(verdict)]; }

  /// "1 changed, 3 reshuffled, 12 identical"
  std::string inWords() const;
};

/// The entries of `before` and `after` around the first frame that differs, as a half-open range.
std::pair<std::size_t, std::size_t> framesAround(const Comparison& comparison);

}  // namespace fx::gate
