#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/finding.h"
#include "base/result.h"
#include "effect/target.h"
#include "kinds/particles/identity.h"
#include "kinds/scene/loading.h"
#include "kinds/scene/parameters.h"

/// What is kept of a run to compare it with another: all of a baseline.
namespace fx::scene {

struct RecordedEvent {
  Tick tick = 0;
  /// As `describe` gives it, and printable.
  std::string text;

  bool operator==(const RecordedEvent&) const = default;
};

/// The counts of a frame, in the order of a baseline's columns.
inline constexpr std::array<std::string_view, 6> kFrameCounts{
    "particles asked for", "particles", "sprites", "lights", "voices", "detail stage"};

struct RecordedFrame {
  std::uint32_t hash = 0;
  std::array<std::uint32_t, kFrameCounts.size()> counts{};

  bool operator==(const RecordedFrame&) const = default;
};

struct EffectPrints {
  std::uint64_t parameters = 0;
  /// Of what the hashes do not see: texture pixels, blend and the like.
  std::uint64_t look = 0;

  bool operator==(const EffectPrints&) const = default;
};

inline constexpr std::size_t kMostEffectWords = 500;

/// An effect that the scene names. A run has both kinds of fingerprint, and a baseline those of its format.
struct RecordedEffect {
  std::optional<EffectPrints> prints;
  std::optional<EffectPrints> format1;
  /// Format 1 was written with the textures that the run's target finds, even under a baseline's own.
  std::uint64_t format1LookOnRunsTarget = 0;
  /// To name an edit by. Empty in format 1, and for an effect that has very many.
  std::vector<particles::ParameterInWords> words;
};

/// Whether two effects with other parameters are shown by their words to play and look alike.
bool comeToSame(const RecordedEffect& one, const RecordedEffect& other, std::uint32_t fps);

struct LogicRecord {
  std::uint64_t fingerprint = 0;
  std::uint32_t seed = 0;
  Tick ticks = 0;
  std::uint64_t hash = 0;
  std::uint32_t eventCount = 0;
  /// The first ones, or all. A format 2 baseline has none until `replayEvents`.
  std::vector<RecordedEvent> events;
  /// The low half of the hash after each whole second.
  std::vector<std::uint32_t> seconds;
};

struct PresentationRecord {
  std::string profile;
  /// Fingerprints. That of the frame times is 0 without a recording.
  std::uint64_t limits = 0;
  std::uint64_t staging = 0;
  std::uint64_t frameTimes = 0;
  /// By path.
  std::map<std::string, RecordedEffect> effects;
  std::uint64_t hash = 0;
  std::vector<RecordedFrame> frames;
  /// A fingerprint of each recording that the scene names, by profile. Not in format 1.
  std::map<std::string, std::uint64_t> recordings;
};

/// The settings that carry over from a baseline. What is empty is the scene's own.
struct RecordSettings {
  std::uint32_t sceneVersion = kSceneVersion;
  std::uint32_t simulation = sim::kLatestVersion;
  std::uint32_t fps = 60;
  std::optional<std::uint32_t> frames;
  std::optional<std::uint32_t> seed;
  float scale = hash::kDefaultScale;
  Target target = Target::Cocos2dx3;
  YAxis yAxis = YAxis::Auto;

  bool operator==(const RecordSettings&) const = default;
};

struct Record {
  /// Empty in a format 1 baseline.
  std::optional<SceneParameters> parameters;
  RecordSettings settings;
  LogicRecord logic;
  /// Empty with presentation off.
  std::optional<PresentationRecord> presentation;
};

/// Plays a scene that was loaded under `settings`. Textures that it could not see are added to `warnings`.
OrFindings<Record> recordRun(const LoadedScene& loaded, const project::Settings& settings,
                             Findings& warnings);

/// Gives a baseline its events by playing its parameters, provided that this still gives its hash.
void replayEvents(Record& baseline);

/// The logic of a record that has parameters, played on past its end: for ten minutes, or as far as is cheap.
LogicRecord logicPlayedOn(const Record& record);

}  // namespace fx::scene
