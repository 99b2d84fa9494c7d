#include "runtime/snapshot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/fingerprint.h"
#include "base/limits.h"
#include "base/utf8.h"
#include "effect/json/effect_writer.h"
#include "effect/json/printer.h"
#include "effect/parameter_use.h"
#include "effect/parameters.h"
#include "runtime/bytes.h"
#include "runtime/definition.h"
#include "sim/creator_3d.h"

namespace fx::runtime {
namespace {

constexpr std::string_view kMagic = "fxgatesn";
/// Each is written only where the one before will not do: format 2 for an effect of version 3, and format 3
/// for controls that are not at their defaults.
constexpr std::uint32_t kSnapshotFormat = 3;
constexpr std::size_t kChecksumBytes = 8;

/// What format 3 holds of the whole effect.
struct ControlsRecord {
  bool isPaused = false;
  bool interpolates = false;
  bool prefersBirthplace = false;
  float emissionScale = 1;
  std::uint32_t mostParticles = UINT32_MAX;
  float aim = 0;
  std::array<float, 4> tint{1, 1, 1, 1};
  Placement::Axes axes = Placement::kUpright;
  Vec3 place{};

  template <typename Stream>
  void transfer(Stream& stream) {
    stream(isPaused, interpolates, prefersBirthplace, emissionScale, mostParticles, aim);
    stream(tint[0], tint[1], tint[2], tint[3]);
    for (Vec3& axis : axes) stream(axis[0], axis[1], axis[2]);
    stream(place[0], place[1], place[2]);
  }

  bool plausible() const {
    return emissionScale >= 0 && emissionScale <= limits::kRateScale && std::isfinite(aim);
  }
  bool operator==(const ControlsRecord&) const = default;
};

/// What an emitter's record holds between its definition and its particles.
struct EmitterRecord {
  sim::Pacer pacer;
  Vec3 origin{};
  bool stopped = false;
  /// False for an emitter that waits for its pool. The rest is then zeros.
  bool playing = false;
  sim::EmissionClock clock;
  sim::EmitterCounters counters;
  std::uint64_t layout = 0;
  std::uint32_t count = 0;

  /// One list for writing and reading, so that the two cannot part.
  template <typename Stream>
  void transfer(Stream& stream, std::uint32_t format) {
    stream(pacer.pendingFlicks, origin[0], origin[1], origin[2], stopped, playing);
    stream(clock.now, clock.owed, clock.sinceLastBirth, clock.elapsed, clock.triggers, clock.expired,
           clock.stopped);
    stream(counters.born, counters.dropped, counters.peakSlots, layout, count);
    if (format == 1) {
      clock.place = origin;
      clock.isPlaced = clock.now > 0;
    } else {
      stream(clock.place[0], clock.place[1], clock.place[2], clock.owedByDistance, clock.arcPlace,
             clock.arcTime, clock.isPlaced, pacer.flicksAfterStep);
    }
  }

  /// A checksum can be forged, and these would overflow the clocks or stall an update.
  bool plausible() const {
    constexpr std::int64_t kFlicks = sim::Pacer::kFlicksPerSecond / sim::kTicksPerSecond;
    return pacer.pendingFlicks > -kFlicks && pacer.pendingFlicks < kFlicks &&
           pacer.flicksAfterStep > -kFlicks && pacer.flicksAfterStep < kFlicks && clock.now >= 0 &&
           clock.now < std::int64_t{1} << 52 && std::isfinite(clock.sinceLastBirth) &&
           std::isfinite(clock.elapsed) && clock.owedByDistance >= 0 && clock.owedByDistance <= 1;
  }
};

/// Where Creator's bursts stand, and then the live slots, row by row, without the padding.
template <typename Stream>
void transferParticles(Stream& stream, sim::ParticleSystem& system) {
  if (sim::Creator3dClock* clock = system.creator3dClock()) {
    for (sim::Creator3dClock::BurstProgress& burst : clock->progress()) stream(burst.due, burst.left);
  }
  sim::Pool& pool = system.behaviour().pool();
  for (std::uint32_t slot = 0; slot < pool.count(); ++slot) stream(pool.ids()[slot]);
  for (std::uint32_t row = 0; row < pool.rows(); ++row) {
    for (std::uint32_t slot = 0; slot < pool.count(); ++slot) stream(pool.row(row)[slot]);
  }
}

void saveEmitter(ByteWriter& out, const sim::PlayingEmitter& playing, std::uint32_t format) {
  EmitterRecord record{playing.pacer, playing.origin, playing.stopped, playing.system != nullptr};
  if (playing.system) {
    record.clock = playing.system->clock();
    record.counters = playing.system->counters();
    record.layout = playing.system->behaviour().layout();
    record.count = playing.system->count();
  }
  record.transfer(out, format);
  if (!playing.system) return;
  transferParticles(out, *playing.system);
  if (format < 3) return;
  out(static_cast<std::uint32_t>(playing.system->placedTriggers.size()));
  for (const Vec3& place : playing.system->placedTriggers) out(place[0], place[1], place[2]);
}

CallStatus damaged(std::string_view cause) {
  return {FXGATE_BAD_SNAPSHOT, fmt::format("the snapshot is damaged: {}", cause)};
}

CallStatus tooNew(std::string_view what, std::uint32_t version, std::uint32_t latest) {
  return {FXGATE_BAD_SNAPSHOT,
          fmt::format("the snapshot has {} version {}, but this runtime knows versions up to {}", what,
                      version, latest)};
}

std::uint32_t formatOf(std::string_view snapshot) {
  return ByteReader(snapshot.substr(kMagic.size())).number<std::uint32_t>();
}

/// What lies between the format version and the checksum.
CallResult<std::string_view> bodyOf(std::string_view snapshot) {
  constexpr std::size_t kHeadBytes = kMagic.size() + sizeof(kSnapshotFormat);
  if (!snapshot.starts_with(kMagic)) return CallStatus{FXGATE_BAD_SNAPSHOT, "this is not an fxgate snapshot"};
  if (snapshot.size() < kHeadBytes + kChecksumBytes) return damaged("it is cut short");
  const std::uint32_t format = formatOf(snapshot);
  if (format == 0 || format > kSnapshotFormat) return tooNew("format", format, kSnapshotFormat);
  const std::string_view covered = snapshot.substr(0, snapshot.size() - kChecksumBytes);
  if (fingerprint(covered) != ByteReader(snapshot.substr(covered.size())).number<std::uint64_t>()) {
    return damaged("its checksum does not match");
  }
  return covered.substr(kHeadBytes);
}

CallResult<sim::PlayingEmitter> restoreEmitter(ByteReader& in, const sim::PlayerOptions& options,
                                               sim::Definition definition, std::uint32_t index,
                                               std::uint32_t format) {
  EmitterRecord record;
  record.transfer(in, format);
  sim::PlayingEmitter playing{std::move(definition), index,         nullptr,
                              record.pacer,          record.origin, record.stopped};
  if (in.overran() || !record.plausible() || record.count > playing.emitter().maxParticles) {
    return damaged("an emitter's state is impossible");
  }
  if (!record.playing) return playing;
  playing.system = sim::makeSystem(options, *playing.definition, index, record.layout);
  if (playing.system->behaviour().layout() != record.layout) {
    return CallStatus{FXGATE_BAD_SNAPSHOT, fmt::format("the emitter {} was saved with another simulator",
                                                       printable(inQuotes(playing.emitter().id)))};
  }
  playing.system->resume(options.seed.value_or(playing.definition->seed), record.clock, record.counters);
  playing.system->behaviour().pool().setCount(record.count);
  transferParticles(in, *playing.system);
  const std::uint32_t waiting = format < 3 ? 0 : in.number<std::uint32_t>();
  if (waiting > (playing.emitter().hasParent() ? 0 : limits::kPlacedTriggers))
    return damaged("too many triggers wait");
  playing.system->placedTriggers.resize(waiting);
  for (Vec3& place : playing.system->placedTriggers) in(place[0], place[1], place[2]);
  return playing;
}

/// The first is the current one.
CallResult<std::vector<sim::Definition>> restoreDefinitions(ByteReader& in, const std::string& name) {
  std::vector<sim::Definition> definitions;
  for (auto left = in.number<std::uint32_t>(); left > 0; --left) {
    const CallResult<sim::Definition> definition = readDefinition(name, in.text());
    if (!definition) return damaged(definition.error().message);
    definitions.push_back(*definition);
  }
  if (definitions.empty()) return damaged("it holds no effect");
  return definitions;
}

CallResult<std::vector<sim::PlayingEmitter>> restoreEmitters(ByteReader& in,
                                                             const sim::PlayerOptions& options,
                                                             const std::vector<sim::Definition>& definitions,
                                                             std::uint32_t format) {
  // Room for a full effect and several drained versions of it, but not for a small file that claims
  // gigabytes.
  constexpr std::uint64_t kMostCapacity = std::uint64_t{4} * limits::kParticles;
  const std::vector<Emitter>& current = definitions.front()->emitters;
  std::vector<sim::PlayingEmitter> emitters;
  std::set<std::string_view> ids;
  std::uint64_t capacity = 0;
  for (auto left = in.number<std::uint32_t>(); left > 0; --left) {
    const auto version = in.number<std::uint32_t>();
    const auto index = in.number<std::uint32_t>();
    if (version >= definitions.size() || index >= definitions[version]->emitters.size()) {
      return damaged("it names an emitter that it does not hold");
    }
    const Emitter& emitter = definitions[version]->emitters[index];
    const bool inOrder = emitters.size() >= current.size() || emitter.id == current[emitters.size()].id;
    if (!inOrder || !ids.insert(emitter.id).second) return damaged("its emitters are out of order");
    capacity += emitter.maxParticles;
    if (capacity > kMostCapacity) {
      return CallStatus{FXGATE_BAD_SNAPSHOT,
                        fmt::format("the snapshot's pools pass the limit of {} particles", kMostCapacity)};
    }
    CallResult<sim::PlayingEmitter> playing =
        restoreEmitter(in, options, definitions[version], index, format);
    if (!playing) return playing.error();
    emitters.push_back(*std::move(playing));
  }
  if (!in.atEnd() || emitters.size() < current.size()) return damaged("its length does not fit its content");
  return emitters;
}

}  // namespace

std::string saveSnapshot(const LoadedEffect& effect) {
  const sim::Player& player = effect.player;
  const sim::PlayerOptions& options = player.options();
  // Each version is written once, and as JSON, so a new parameter needs nothing here.
  std::vector<sim::Definition> definitions{player.definition()};
  const auto versionOf = [&](const sim::PlayingEmitter& playing) {
    return static_cast<std::uint32_t>(std::find(definitions.begin(), definitions.end(), playing.definition) -
                                      definitions.begin());
  };
  for (const sim::PlayingEmitter& playing : player.emitters()) {
    if (versionOf(playing) == definitions.size()) definitions.push_back(playing.definition);
  }
  const auto isVersion3 = [](const sim::Definition& definition) { return versionFor(*definition) > 2; };
  ControlsRecord controls{effect.isPaused,
                          options.keeps != sim::KeptSteps::None,
                          effect.prefersBirthplace,
                          player.emissionScale(),
                          player.mostParticles(),
                          player.aim(),
                          effect.tint,
                          effect.placement.axes,
                          effect.placement.place};
  const auto awaitsTriggers = [](const sim::PlayingEmitter& playing) {
    return playing.system && !playing.system->placedTriggers.empty();
  };
  std::uint32_t format = std::any_of(definitions.begin(), definitions.end(), isVersion3) ? 2 : 1;
  if (controls != ControlsRecord{.place = options.origin} ||
      std::any_of(player.emitters().begin(), player.emitters().end(), awaitsTriggers))
    format = 3;
  ByteWriter out{.bytes = std::string(kMagic)};
  out(format, options.version, options.seed.has_value(), options.seed.value_or(0), options.worldSpace);
  out(options.origin[0], options.origin[1], options.origin[2]);
  out.text(effect.name());
  if (format >= 3) controls.transfer(out);
  out(static_cast<std::uint32_t>(definitions.size()));
  for (const sim::Definition& definition : definitions)
    out.text(json::printCompact(json::writeEffect(*definition)));

  out(static_cast<std::uint32_t>(player.emitters().size()));
  for (const sim::PlayingEmitter& playing : player.emitters()) {
    out(versionOf(playing), playing.index);
    saveEmitter(out, playing, format);
  }
  out(fingerprint(out.bytes));
  return std::move(out.bytes);
}

CallResult<LoadedEffect> restoreSnapshot(std::string_view snapshot, sim::PlayerOptions options) {
  const CallResult<std::string_view> body = bodyOf(snapshot);
  if (!body) return body.error();
  ByteReader in(*body);
  bool hasSeed = false;
  std::uint32_t seed = 0;
  in(options.version, hasSeed, seed, options.worldSpace, options.origin[0], options.origin[1],
     options.origin[2]);
  if (hasSeed) options.seed = seed;
  const std::string name(in.text());
  if (options.version > sim::kLatestVersion)
    return tooNew("simulation", options.version, sim::kLatestVersion);

  ControlsRecord controls{.place = options.origin};
  if (formatOf(snapshot) >= 3) controls.transfer(in);
  if (!controls.plausible()) return damaged("its controls are impossible");
  if (controls.interpolates) options.keeps = sim::KeptSteps::Fixed;

  const auto definitions = restoreDefinitions(in, name);
  if (!definitions) return definitions.error();
  auto emitters = restoreEmitters(in, options, *definitions, formatOf(snapshot));
  if (!emitters) return emitters.error();
  const Placement placement{controls.axes, controls.place, options.origin};
  sim::Player player(definitions->front(), std::move(options), *std::move(emitters));
  player.scaleEmission(controls.emissionScale);
  player.limitParticles(controls.mostParticles);
  player.aim(controls.aim);
  return LoadedEffect{{hostDefinition(name, definitions->front())},
                      std::move(player),
                      placement,
                      controls.tint,
                      controls.isPaused,
                      controls.prefersBirthplace};
}

}  // namespace fx::runtime
