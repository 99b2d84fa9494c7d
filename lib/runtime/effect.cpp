// The C++ API of include/fxgate/effect.h. Playing is `sim::Player`'s job; this checks a host's arguments, and
// turns failures into statuses.
#include <fmt/core.h>
#include <fxgate/effect.h>

#include <algorithm>
#include <unordered_map>

#include "base/limits.h"
#include "base/utf8.h"
#include "runtime/definition.h"
#include "runtime/drawer.h"
#include "runtime/frame_baseline.h"
#include "runtime/simulator.h"
#include "runtime/snapshot.h"
#include "sim/hash/dump_writer.h"
#include "sim/hash/frame_hash.h"

namespace fxgate {
namespace {

using fx::runtime::guarded;

static_assert(fx::hash::kDumpHeader == FXGATE_DUMP_HEADER);
static_assert(fx::hash::kFullDumpHeader == FXGATE_FULL_DUMP_HEADER);

Result<std::string> dumpRowsOf(const fx::sim::Player& player, std::uint32_t frame, bool full) {
  return guarded([&] {
    Result<std::string> rows;
    fx::hash::appendDumpRows(rows.value, frame, player.frame(), full);
    return rows;
  });
}

/// A cell that has overflowed is the first.
std::uint32_t tileNumber(float cell) {
  constexpr float kMostTiles = fx::limits::kTilesASide * fx::limits::kTilesASide;
  return cell >= 0 && cell < kMostTiles ? static_cast<std::uint32_t>(cell) : 0;
}

CallStatus checkOptions(const Options& options) {
  if (options.simulation <= fx::sim::kLatestVersion) return {};
  return {FXGATE_BAD_ARGUMENT,
          fmt::format("simulation version {} is asked for, but this runtime knows versions up to {}",
                      options.simulation, fx::sim::kLatestVersion)};
}

CallStatus checkEmittersExist(const Simulators& simulators, const fx::Effect& effect) {
  for (const auto& entry : simulators) {
    const auto isIt = [&](const fx::Emitter& emitter) { return emitter.id == entry.first; };
    if (std::any_of(effect.emitters.begin(), effect.emitters.end(), isIt)) continue;
    return {FXGATE_BAD_ARGUMENT, fmt::format("there is a simulator for {}, but no emitter has that id",
                                             fx::printable(fx::inQuotes(entry.first)))};
  }
  return {};
}

}  // namespace

struct Effect::State : fx::runtime::LoadedEffect {
  fx::runtime::Drawer drawer;
};

Effect::Effect(std::unique_ptr<State> state) : state_(std::move(state)) {}

Effect::~Effect() = default;

CallStatus Effect::reload(std::string_view bytes) {
  return guarded([&]() -> CallStatus {
    const auto next = fx::runtime::readDefinition(state_->name, bytes);
    if (!next) return next.error();
    // Before the reload, which must not be followed by anything that can fail.
    state_->drawer.reserve(state_->player.emitters(), **next);
    state_->player.reload(*next);
    return {};
  });
}

CallStatus Effect::update(double seconds) {
  return guarded([&]() -> CallStatus {
    state_->player.advance(seconds);
    return {};
  });
}

CallStatus Effect::prewarm(double seconds) {
  return guarded([&]() -> CallStatus {
    constexpr double kMost = fx::limits::kPrewarmSeconds;
    if (!(seconds >= 0) || seconds > kMost) {
      return {FXGATE_BAD_ARGUMENT,
              fmt::format("cannot prewarm for {} seconds: it takes 0 to {}", seconds, kMost)};
    }
    state_->player.prewarm(static_cast<float>(seconds));
    return {};
  });
}

bool Effect::trigger(const char* emitter) {
  return state_->player.trigger(emitter);
}

bool Effect::stop(const char* emitter) {
  return state_->player.stop(emitter);
}

bool Effect::move(float x, float y, float z, const char* emitter) {
  return state_->player.moveTo({x, y, z}, emitter);
}

bool Effect::finished() const {
  return state_->player.finished();
}

std::size_t Effect::particleCount() const {
  return fx::liveCount(state_->player.frame());
}

std::size_t Effect::read(Particle* particles, std::size_t most) const {
  const fx::StandardFloatMode floatMode;
  const fx::sim::Player& player = state_->player;
  std::size_t count = 0;
  for (std::size_t i = 0; i < player.frame().size(); ++i) {
    const fx::ParticleView& view = player.frame()[i];
    const fx::sim::PlayingEmitter& playing = player.emitters()[i];
    const fx::Vec3 offset = player.offsetOf(playing);
    const auto& [x, y, z, size, rotation, r, g, b, a] = view.columns;
    for (std::uint32_t s = 0; s < view.count && count < most; ++s) {
      particles[count++] = {playing.emitter().id.c_str(),
                            view.ids[s],
                            x[s] + offset[0],
                            y[s] + offset[1],
                            z[s] + offset[2],
                            size[s],
                            rotation[s],
                            r[s],
                            g[s],
                            b[s],
                            a[s],
                            view.heights()[s],
                            tileNumber(view.cells()[s])};
    }
  }
  return count;
}

const std::vector<Batch>& Effect::draw(Vertex* vertices, std::size_t mostQuads, const View& view) {
  const fx::StandardFloatMode floatMode;
  return state_->drawer.draw(state_->player, view, {vertices, 4 * std::min(mostQuads, particleCount())});
}

std::uint64_t Effect::frameHash() const {
  return fx::hash::frameHash(fx::hash::digestFrame(state_->player.frame()).sums);
}

std::uint32_t Effect::replayFrames(std::uint32_t fps) const {
  const fx::StandardFloatMode floatMode;
  return fx::defaultFrameCount(*state_->player.definition(), fps);
}

Result<std::string> Effect::dump(std::uint32_t frame) const {
  return dumpRowsOf(state_->player, frame, false);
}

Result<std::string> Effect::dumpFull(std::uint32_t frame) const {
  return dumpRowsOf(state_->player, frame, true);
}

Result<std::string> Effect::save() const {
  return guarded([&] { return Result<std::string>{{}, fx::runtime::saveSnapshot(*state_)}; });
}

Result<std::string> Effect::recordBaseline(std::uint32_t frames, std::uint32_t fps) {
  return guarded([&] { return fx::runtime::recordBaseline(state_->player, frames, fps); });
}

CallStatus Effect::checkBaseline(std::string_view baseline) {
  return guarded([&] { return fx::runtime::checkBaseline(state_->player, baseline); });
}

struct Owner::State {
  /// Only an owner may destroy an effect, so the standard deleter cannot.
  struct Delete {
    void operator()(const Effect* effect) const { delete effect; }
  };
  using Held = std::unique_ptr<Effect, Delete>;

  explicit State(const Allocator& allocator)
      : pools({allocator.allocate, allocator.release, allocator.user}) {}

  /// Declared first, so that it outlives the effects.
  fx::sim::PoolOwner pools;
  std::unordered_map<const Effect*, Held> effects;
};

Owner::Owner(const Allocator& allocator) : state_(std::make_unique<State>(allocator)) {}

Owner::~Owner() = default;

Result<Effect*> Owner::load(std::string_view bytes, const Options& options, const Simulators& simulators) {
  return fx::runtime::guarded([&]() -> Result<Effect*> {
    if (CallStatus status = checkOptions(options); !status) return {status};
    auto playing = fx::runtime::optionsWith(simulators, state_->pools);
    if (!playing) return {playing.error()};
    if (options.has_seed) playing->seed = options.seed;
    if (options.simulation != 0) playing->version = options.simulation;
    playing->worldSpace = options.world_space;
    playing->origin = {options.origin[0], options.origin[1], options.origin[2]};
    const std::string name = options.name != nullptr ? options.name : "effect";
    const auto definition = fx::runtime::readDefinition(name, bytes);
    if (!definition) return {definition.error()};
    if (CallStatus status = checkEmittersExist(simulators, **definition); !status) return {status};
    auto state = std::make_unique<Effect::State>(
        Effect::State{{name, fx::sim::Player(*definition, *std::move(playing))}});
    state->drawer.reserve({}, **definition);
    return {{}, adopt(std::move(state))};
  });
}

Result<Effect*> Owner::restore(std::string_view snapshot, const Simulators& simulators) {
  return fx::runtime::guarded([&]() -> Result<Effect*> {
    auto playing = fx::runtime::optionsWith(simulators, state_->pools);
    if (!playing) return {playing.error()};
    auto restored = fx::runtime::restoreSnapshot(snapshot, *std::move(playing));
    if (!restored) return {restored.error()};
    auto state = std::make_unique<Effect::State>(Effect::State{*std::move(restored)});
    state->drawer.reserve(state->player.emitters(), *state->player.definition());
    return {{}, adopt(std::move(state))};
  });
}

Effect* Owner::adopt(std::unique_ptr<Effect::State> state) {
  State::Held effect(new Effect(std::move(state)));
  const Effect* address = effect.get();
  return state_->effects.emplace(address, std::move(effect)).first->second.get();
}

void Owner::unload(Effect* effect) {
  state_->effects.erase(effect);
}

Counters Owner::counters() const {
  return {state_->effects.size(), state_->pools.pools(), state_->pools.bytes()};
}

}  // namespace fxgate
