// `fxgate::Owner`: it starts effects, holds them, and draws many at once.
#include <fmt/core.h>
#include <fxgate/effect.h>

#include <algorithm>
#include <unordered_map>

#include "base/utf8.h"
#include "runtime/loaded_effect.h"
#include "runtime/simulator.h"
#include "runtime/snapshot.h"

namespace fxgate {
namespace {

CallStatus checkOptions(const Options& options) {
  if (!fx::runtime::allFinite(options.origin)) return fx::runtime::notFinite("the origin");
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

struct Owner::State : fx::runtime::OwnerServices {
  /// Only an owner may destroy an effect, so the standard deleter cannot.
  struct Delete {
    void operator()(const Effect* effect) const { delete effect; }
  };
  using Held = std::unique_ptr<Effect, Delete>;

  explicit State(const Allocator& allocator)
      : OwnerServices{fx::sim::PoolOwner({allocator.allocate, allocator.release, allocator.user})} {}

  std::unordered_map<const Effect*, Held> effects;
  /// Of the latest `draw`.
  std::vector<Batch> batches;
};

Owner::Owner(const Allocator& allocator) : state_(std::make_unique<State>(allocator)) {}

Owner::~Owner() = default;

void Owner::profile(const Profiler& profiler) {
  state_->profiler = profiler;
}

Result<Effect*> Owner::load(std::string_view bytes, const Options& options, const Simulators& simulators) {
  Result<Definition> definition = Definition::parse(bytes, options.name);
  if (!definition) return {std::move(definition)};
  return spawn(definition.value, options, simulators);
}

Result<Effect*> Owner::spawn(const Definition& definition, const Options& options,
                             const Simulators& simulators) {
  return fx::runtime::guarded([&]() -> Result<Effect*> {
    if (definition.state() == nullptr) return {fx::runtime::noDefinition()};
    const fx::runtime::Zone zone(state_->profiler, "spawn", definition.info().name);
    const fx::sim::Definition& effect = definition.state()->effect;
    if (CallStatus status = checkOptions(options); !status) return {status};
    auto playing = fx::runtime::optionsWith(simulators, state_->pools);
    if (!playing) return {playing.error()};
    if (CallStatus status = checkEmittersExist(simulators, *effect); !status) return {status};
    if (options.has_seed) playing->seed = options.seed;
    if (options.simulation != 0) playing->version = options.simulation;
    if (options.interpolate) playing->keeps = fx::sim::KeptSteps::Fixed;
    playing->worldSpace = options.world_space;
    playing->plans = definition.state()->plans[options.world_space ? 1 : 0];
    const fx::Vec3 origin{options.origin[0], options.origin[1], options.origin[2]};
    playing->origin = origin;
    return {{},
            adopt({{.definition = {definition},
                    .player = fx::sim::Player(effect, *std::move(playing)),
                    .placement = {.place = origin, .origin = origin},
                    .prefersBirthplace = options.turn_at_birthplace},
                   *state_})};
  });
}

Result<Effect*> Owner::restore(std::string_view snapshot, const Simulators& simulators) {
  return fx::runtime::guarded([&]() -> Result<Effect*> {
    auto playing = fx::runtime::optionsWith(simulators, state_->pools);
    if (!playing) return {playing.error()};
    auto restored = fx::runtime::restoreSnapshot(snapshot, *std::move(playing));
    if (!restored) return {restored.error()};
    return {{}, adopt({*std::move(restored), *state_})};
  });
}

Effect* Owner::adopt(Effect::State&& state) {
  state.reserveFor(*state.player.definition());
  State::Held effect(new Effect(std::make_unique<Effect::State>(std::move(state))));
  const Effect* address = effect.get();
  return state_->effects.emplace(address, std::move(effect)).first->second.get();
}

void Owner::unload(Effect* effect) {
  state_->effects.erase(effect);
}

CallStatus Owner::draw(Effect* const* effects, std::size_t count, Mesh& mesh, const View& view) {
  mesh.quads = mesh.batch_count = 0;
  return fx::runtime::guarded([&]() -> CallStatus {
    if (CallStatus status = fx::runtime::checkDrawing(view, mesh); !status) return status;
    const fx::runtime::Zone zone(state_->profiler, "draw", count == 1 ? effects[0]->state_->name() : "");
    state_->drawer.begin(view, state_->batches);
    for (const Effect* effect : std::span(effects, count)) effect->state_->addTo(state_->drawer);
    state_->drawer.finish(mesh);
    return {};
  });
}

Counters Owner::counters() const {
  return {state_->effects.size(), state_->pools.pools(), state_->pools.bytes()};
}

}  // namespace fxgate
