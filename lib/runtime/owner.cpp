#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/utf8.h"
#include "runtime/custom_behaviour.h"
#include "runtime/effect_state.h"
#include "runtime/snapshot.h"

namespace fxgate {
namespace {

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

fx::runtime::Setup setupOf(const Options& options, const Simulators& simulators, fx::sim::PoolOwner& pools) {
  return {.name = options.name != nullptr ? options.name : "effect",
          .seed = options.has_seed ? std::optional(options.seed) : std::nullopt,
          .worldSpace = options.world_space,
          .origin = {options.origin[0], options.origin[1], options.origin[2]},
          .simulation = options.simulation == 0 ? fx::sim::kLatestVersion : options.simulation,
          .simulators = simulators,
          .owner = &pools};
}

}  // namespace

struct Owner::State {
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
    if (CallStatus status = fx::runtime::checkSimulators(simulators); !status) return {status};
    fx::runtime::Setup setup = setupOf(options, simulators, state_->pools);
    const auto definition = fx::runtime::readDefinition(setup.name, bytes);
    if (!definition) return {definition.error()};
    if (CallStatus status = checkEmittersExist(simulators, **definition); !status) return {status};
    auto state = std::make_unique<Effect::State>(Effect::State{{std::move(setup), *definition}});
    state->drawer.reserve({}, **definition);
    return {{}, adopt(std::move(state))};
  });
}

Result<Effect*> Owner::restore(std::string_view snapshot, const Simulators& simulators) {
  return fx::runtime::guarded([&]() -> Result<Effect*> {
    if (CallStatus status = fx::runtime::checkSimulators(simulators); !status) return {status};
    auto player = fx::runtime::restoreSnapshot(snapshot, simulators, state_->pools);
    if (!player) return {player.error()};
    auto state = std::make_unique<Effect::State>(Effect::State{*std::move(player)});
    state->drawer.reserve(state->player.tracks(), *state->player.definition());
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
