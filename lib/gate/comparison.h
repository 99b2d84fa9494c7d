#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/finding.h"
#include "base/names.h"
#include "measure/look_difference.h"
#include "measure/particle_diff.h"
#include "measure/trace.h"

/// The result of a comparison, as plain data. Kinds fill it in, and the reports know nothing else of them.
namespace fx::gate {

/// From harmless to worst.
enum class Verdict : std::uint8_t { Identical, Close, Reshuffled, Added, Removed, Changed };
inline constexpr Names<Verdict, 6> kVerdictNames{
    {"identical", "close", "reshuffled", "added", "removed", "changed"}};

class VerdictSet {
 public:
  VerdictSet() = default;
  VerdictSet(std::initializer_list<Verdict> verdicts) {
    for (const Verdict verdict : verdicts) add(verdict);
  }

  void add(Verdict verdict) { bits_ |= 1U << static_cast<unsigned>(verdict); }
  bool has(Verdict verdict) const { return (bits_ >> static_cast<unsigned>(verdict) & 1U) != 0; }

 private:
  unsigned bits_ = 0;
};

/// What is to blame for a difference.
enum class Cause : std::uint8_t {
  Unknown,     ///< Also when neither the replay nor the file differs.
  File,        ///< The input was edited.
  Texture,     ///< Only a texture's pixels differ.
  Settings,    ///< Another target, frame rate, length or scale.
  Seed,        ///< Another seed or generator was asked for.
  Simulator,   ///< The same input and settings play differently.
  Unreadable,  ///< A side cannot be read or played; `findings` say why.
};
inline constexpr Names<Cause, 7> kCauseNames{
    {"unknown", "file", "texture", "settings", "seed", "simulator", "unreadable"}};

/// A parameter or setting that differs, with its values in words.
struct ParameterChange {
  /// Empty for the effect as a whole, and where there is only one emitter.
  std::string emitter;
  std::string name;
  std::string before;
  std::string after;
};

/// What another texture or blend does to the picture.
struct DrawingChange {
  /// On the scale of `LookDifference::deviation`.
  double deviation = 0;
  std::string words;
};

/// The answer of `diff-frames` and `replay-hash --check` for one input of any kind. A kind sets what applies
/// to it. All text is raw, so a report must escape it.
struct Comparison {
  Verdict verdict = Verdict::Identical;
  Cause cause = Cause::Unknown;
  std::optional<std::uint32_t> firstFrame;
  /// What differs at that frame: "count", "position", "shape", "color", or a kind's own words.
  std::vector<std::string> moved;
  /// How visible the change is, on the scale of `LookDifference::deviation`. Reports sort by it.
  double visibility = 0;
  std::vector<ParameterChange> parameters;
  /// The same as a reviewer finds them in the file: by its own keys, and textures by name. A kind whose files
  /// use the names of `parameters` leaves it empty.
  std::vector<ParameterChange> edits;
  /// What a player will see of the change. The drivers add what particles show.
  std::string seen;
  /// How much that is, on the scale of `visibility`, whose statistics see neither motion nor what comes after
  /// a replay.
  double noticed = 0;
  /// Further facts, each a short sentence without a full stop.
  std::vector<std::string> notes;
  /// The same, for those who ask for the statistics.
  std::vector<std::string> figures;
  /// What kept a side from being read or played.
  Findings findings;
  /// The baseline still holds, but `--update` would write it differently.
  bool stale = false;
  /// The baseline has an earlier format than its kind writes today. That alone is no reason to write it
  /// again.
  bool oldFormat = false;
  /// Something was left out of the comparison, and `notes` say what.
  bool partial = false;
  /// The line of the first parameter that was edited, for the annotations of a pull request.
  Location edited;

  // The rest is for kinds whose frames are particles.

  std::optional<measure::ParticleDifference> first;
  /// By group, among the particles that live on both sides.
  std::array<std::optional<measure::ParticleDifference>, measure::kGroupCount> largest;
  std::optional<measure::LookDifference> look;
  /// Set if it is more visible than `look`.
  std::optional<DrawingChange> drawing;
  /// Entry i is frame (i + 1) x `frameStep`. Empty when the sides are identical.
  std::vector<measure::FrameSummary> before;
  std::vector<measure::FrameSummary> after;
  /// Above 1 when the frame rates differ, and only the moments that both show are compared.
  std::uint32_t frameStep = 1;

  double prominence() const { return std::max(visibility, noticed); }
  std::vector<std::string> notesAndFigures() const {
    std::vector<std::string> all = notes;
    all.insert(all.end(), figures.begin(), figures.end());
    return all;
  }
  const std::vector<ParameterChange>& asEdited() const { return edits.empty() ? parameters : edits; }
};

/// The comparison that `findings` prevented.
inline Comparison unreadable(Findings findings) {
  return {.verdict = Verdict::Changed, .cause = Cause::Unreadable, .findings = std::move(findings)};
}

}  // namespace fx::gate
