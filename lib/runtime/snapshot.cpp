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
#include "runtime/bytes.h"

namespace fx::runtime {
namespace {

constexpr std::string_view kMagic = "fxgatesn";
constexpr std::uint32_t kSnapshotFormat = 1;
constexpr std::size_t kChecksumBytes = 8;

/// What a track's record holds between its definition and its particles.
struct Progress {
  sim::Pacer pacer;
  Vec3 origin{};
  bool stopped = false;
  /// False for a track that waits for its pool. The rest is then zeros.
  bool playing = false;
  sim::EmissionClock clock;
  sim::EmitterCounters counters;
  std::uint64_t layout = 0;
  std::uint32_t count = 0;

  template <typename Stream>
  void transfer(Stream& stream) {
    stream(pacer.pendingFlicks, origin[0], origin[1], origin[2], stopped, playing);
    stream(clock.now, clock.owed, clock.sinceLastBirth, clock.elapsed, clock.triggers, clock.expired,
           clock.stopped);
    stream(counters.born, counters.dropped, counters.peakSlots, layout, count);
  }

  /// A checksum can be forged, and these would overflow the clocks or stall an update.
  bool plausible() const {
    constexpr std::int64_t kFlicks = sim::Pacer::kFlicksPerSecond / sim::kTicksPerSecond;
    return pacer.pendingFlicks > -kFlicks && pacer.pendingFlicks < kFlicks && clock.now >= 0 &&
           clock.now < std::int64_t{1} << 52 && std::isfinite(clock.sinceLastBirth) &&
           std::isfinite(clock.elapsed);
  }
};

template <typename Stream>
void transferParticles(Stream& stream, sim::Pool& pool) {
  for (std::uint32_t slot = 0; slot < pool.count(); ++slot) stream(pool.ids()[slot]);
  for (std::uint32_t row = 0; row < pool.rows(); ++row) {
    for (std::uint32_t slot = 0; slot < pool.count(); ++slot) stream(pool.row(row)[slot]);
  }
}

void saveTrack(ByteWriter& out, const Track& track) {
  Progress progress{track.pacer, track.origin, track.stopped, track.system != nullptr};
  if (track.system) {
    progress.clock = track.system->clock();
    progress.counters = track.system->counters();
    progress.layout = track.system->behaviour().layout();
    progress.count = track.system->count();
  }
  progress.transfer(out);
  if (track.system) transferParticles(out, track.system->behaviour().pool());
}

Failure damaged(std::string_view cause) {
  return {FXGATE_BAD_SNAPSHOT, fmt::format("the snapshot is damaged: {}", cause)};
}

Failure tooNew(std::string_view what, std::uint32_t version, std::uint32_t latest) {
  return {FXGATE_BAD_SNAPSHOT,
          fmt::format("the snapshot has {} version {}, but this runtime knows versions up to {}", what,
                      version, latest)};
}

/// What lies between the format version and the checksum.
Outcome<std::string_view> bodyOf(std::string_view snapshot) {
  constexpr std::size_t kHeadBytes = kMagic.size() + sizeof(kSnapshotFormat);
  if (!snapshot.starts_with(kMagic)) return Failure{FXGATE_BAD_SNAPSHOT, "this is not an fxgate snapshot"};
  if (snapshot.size() < kHeadBytes + kChecksumBytes) return damaged("it is cut short");
  const auto format = ByteReader(snapshot.substr(kMagic.size())).number<std::uint32_t>();
  if (format != kSnapshotFormat) return tooNew("format", format, kSnapshotFormat);
  const std::string_view covered = snapshot.substr(0, snapshot.size() - kChecksumBytes);
  if (fingerprint(covered) != ByteReader(snapshot.substr(covered.size())).number<std::uint64_t>()) {
    return damaged("its checksum does not match");
  }
  return covered.substr(kHeadBytes);
}

Outcome<Track> restoreTrack(ByteReader& in, const Setup& setup, Definition definition, std::uint32_t index) {
  Progress progress;
  progress.transfer(in);
  Track track{std::move(definition), index, nullptr, progress.pacer, progress.origin, progress.stopped};
  if (in.overran() || !progress.plausible() || progress.count > track.emitter().maxParticles) {
    return damaged("an emitter's state is impossible");
  }
  if (!progress.playing) return track;
  track.system = makeSystem(setup, *track.definition, index, progress.layout);
  if (track.system->behaviour().layout() != progress.layout) {
    return Failure{FXGATE_BAD_SNAPSHOT, fmt::format("the emitter {} was saved with another simulator",
                                                    printable(inQuotes(track.emitter().id)))};
  }
  track.system->resume(setup.seed.value_or(track.definition->seed), progress.clock, progress.counters);
  track.system->behaviour().pool().setCount(progress.count);
  transferParticles(in, track.system->behaviour().pool());
  return track;
}

/// The first is the current one.
Outcome<std::vector<Definition>> restoreDefinitions(ByteReader& in, const std::string& name) {
  std::vector<Definition> definitions;
  for (auto left = in.number<std::uint32_t>(); left > 0; --left) {
    const Outcome<Definition> definition = readDefinition(name, in.text());
    if (!definition) return damaged(definition.error().message);
    definitions.push_back(*definition);
  }
  if (definitions.empty()) return damaged("it holds no effect");
  return definitions;
}

Outcome<std::vector<Track>> restoreTracks(ByteReader& in, const Setup& setup,
                                          const std::vector<Definition>& definitions) {
  // Room for a full effect and several drained versions of it, but not for a small file that claims
  // gigabytes.
  constexpr std::uint64_t kMostCapacity = std::uint64_t{4} * limits::kParticles;
  const std::vector<Emitter>& current = definitions.front()->emitters;
  std::vector<Track> tracks;
  std::set<std::string_view> ids;
  std::uint64_t capacity = 0;
  for (auto left = in.number<std::uint32_t>(); left > 0; --left) {
    const auto version = in.number<std::uint32_t>();
    const auto index = in.number<std::uint32_t>();
    if (version >= definitions.size() || index >= definitions[version]->emitters.size()) {
      return damaged("it names an emitter that it does not hold");
    }
    const Emitter& emitter = definitions[version]->emitters[index];
    const bool inOrder = tracks.size() >= current.size() || emitter.id == current[tracks.size()].id;
    if (!inOrder || !ids.insert(emitter.id).second) return damaged("its emitters are out of order");
    capacity += emitter.maxParticles;
    if (capacity > kMostCapacity) {
      return Failure{FXGATE_BAD_SNAPSHOT,
                     fmt::format("the snapshot's pools pass the limit of {} particles", kMostCapacity)};
    }
    Outcome<Track> track = restoreTrack(in, setup, definitions[version], index);
    if (!track) return track.error();
    tracks.push_back(*std::move(track));
  }
  if (!in.atEnd() || tracks.size() < current.size()) return damaged("its length does not fit its content");
  return tracks;
}

}  // namespace

std::string saveSnapshot(const Player& player) {
  const Setup& setup = player.setup();
  ByteWriter out{.bytes = std::string(kMagic)};
  out(kSnapshotFormat, setup.simulation, setup.seed.has_value(), setup.seed.value_or(0), setup.worldSpace);
  out(setup.origin[0], setup.origin[1], setup.origin[2]);
  out.text(setup.name);

  std::vector<Definition> definitions{player.definition()};
  const auto versionOf = [&](const Track& track) {
    return static_cast<std::uint32_t>(std::find(definitions.begin(), definitions.end(), track.definition) -
                                      definitions.begin());
  };
  for (const Track& track : player.tracks()) {
    if (versionOf(track) == definitions.size()) definitions.push_back(track.definition);
  }
  out(static_cast<std::uint32_t>(definitions.size()));
  for (const Definition& definition : definitions)
    out.text(json::printCompact(json::writeEffect(*definition)));

  out(static_cast<std::uint32_t>(player.tracks().size()));
  for (const Track& track : player.tracks()) {
    out(versionOf(track), track.index);
    saveTrack(out, track);
  }
  out(fingerprint(out.bytes));
  return std::move(out.bytes);
}

Outcome<Player> restoreSnapshot(std::string_view snapshot, const fxgate::Simulators& simulators,
                                sim::PoolOwner& owner) {
  const Outcome<std::string_view> body = bodyOf(snapshot);
  if (!body) return body.error();
  ByteReader in(*body);
  Setup setup{.simulators = simulators, .owner = &owner};
  bool hasSeed = false;
  std::uint32_t seed = 0;
  in(setup.simulation, hasSeed, seed, setup.worldSpace, setup.origin[0], setup.origin[1], setup.origin[2]);
  if (hasSeed) setup.seed = seed;
  setup.name = in.text();
  if (setup.simulation > sim::kLatestVersion)
    return tooNew("simulation", setup.simulation, sim::kLatestVersion);

  const auto definitions = restoreDefinitions(in, setup.name);
  if (!definitions) return definitions.error();
  auto tracks = restoreTracks(in, setup, *definitions);
  if (!tracks) return tracks.error();
  return Player(std::move(setup), definitions->front(), *std::move(tracks));
}

}  // namespace fx::runtime
