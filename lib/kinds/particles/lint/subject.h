#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "effect/effect_file.h"
#include "effect/parameters.h"
#include "formats/legacy/keys.h"
#include "image/texture.h"
#include "measure/source.h"
#include "project/discovery.h"
#include "sim/player.h"

namespace fx::particles {

/// A parameter of one emitter, in a file of any format.
struct EmitterField {
  std::size_t emitter = 0;
  ParameterId parameter = ParameterId::None;
  /// Where a legacy file has several keys for the parameter, the one that is meant.
  std::optional<legacy::Key> legacyKey;
};

/// An effect under examination: what the checks read, and where they report.
class LintedEffect {
 public:
  /// `file` must hold an effect. All arguments must outlive this object.
  LintedEffect(const project::InputFile& place, const EffectFile& file,
               std::span<const image::Texture> textures, const project::Settings& settings,
               Findings& findings);

  const project::InputFile& inputFile() const { return place_; }
  const EffectFile& file() const { return file_; }
  const Effect& effect() const { return effect_; }
  /// One for each emitter.
  std::span<const image::Texture> textures() const { return textures_; }
  const project::Settings& settings() const { return settings_; }
  bool isLegacy() const { return fx::isLegacy(file().format); }

  /// Null if the file leaves it out.
  const Value* valueAt(const EmitterField& place) const;
  /// What the file calls it.
  std::string nameOf(const EmitterField& place) const;
  /// Whether a legacy file has a life of 0, which with a variance is the usual way to make a burst. Reading a
  /// Starling or Solar2D file raises it, so the model does not tell.
  bool writesZeroLife() const;

  /// The reference lasts until the next report. With several emitters, the message gets the emitter's id.
  Finding& report(const Rule& rule, const EmitterField& place, std::string message, std::string help = {});
  /// A finding about all emitters together. It points at `parameter` if there is only one, and its key stays
  /// the same when there are more.
  Finding& reportWhole(const Rule& rule, ParameterId parameter, std::string message, std::string help = {});

  /// The user's choices for a replay, completed by the defaults.
  measure::ReplaySettings chosenReplay() const;
  /// The same, but long enough to show whole lives whatever --frames says.
  measure::ReplaySettings wholeReplay() const;

  /// Sees each frame, numbered from 1, and returns whether it wants another.
  using Watcher = std::function<bool(std::uint32_t number, const sim::Player&)>;

  /// Replays the effect or a variation of it. False if a fault ended this replay or an earlier one.
  bool play(const Effect& effect, const measure::ReplaySettings& settings, const Watcher& watch);
  /// Like `play`, but it is refused at once if all its frames would be too much work.
  bool playWhole(const Effect& effect, const measure::ReplaySettings& settings, const Watcher& watch);
  /// Replays a variation to check advice. False, without a finding, if that fails or the file has had its
  /// share of such work.
  bool tryOut(const Effect& effect, const measure::ReplaySettings& settings, const Watcher& watch);
  void endReplays() { playable_ = false; }

 private:
  const project::InputFile& place_;
  const EffectFile& file_;
  const Effect& effect_;
  std::span<const image::Texture> textures_;
  const project::Settings& settings_;
  Findings& findings_;
  Reporter reporter_;
  bool playable_ = true;
  double triedEffort_ = 0;
};

}  // namespace fx::particles
