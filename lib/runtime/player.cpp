#include "runtime/player.h"

#include <algorithm>

#include "runtime/custom_behaviour.h"
#include "sim/built_in.h"

namespace fx::runtime {
namespace {

/// Otherwise the live particles mean nothing to the edited emitter, and must drain.
bool canChangeInPlace(const Track& track, const Effect& next, const Emitter& edited) {
  return track.system && track.emitter().maxParticles == edited.maxParticles &&
         track.emitter().motion == edited.motion && track.definition->timing == next.timing;
}

void beginDraining(Track& track) {
  if (!track.system) return;
  track.system->clock().stopped = true;
  track.system->clock().triggers = 0;
}

}  // namespace

std::unique_ptr<sim::ParticleSystem> makeSystem(const Setup& setup, const Effect& effect, std::uint32_t index,
                                                std::uint64_t layout) {
  const Emitter& emitter = effect.emitters[index];
  const auto custom = setup.simulators.find(emitter.id);
  return std::make_unique<sim::ParticleSystem>(
      effect, index,
      custom != setup.simulators.end()
          ? customBehaviour(custom->second, effect, emitter, setup.owner)
          : sim::builtInBehaviour(effect, emitter, {.owner = setup.owner, .worldSpace = setup.worldSpace},
                                  layout));
}

Player::Player(Setup setup, Definition definition) : setup_(std::move(setup)) {
  reload(std::move(definition));
}

Player::Player(Setup setup, Definition definition, std::vector<Track> tracks)
    : setup_(std::move(setup)), definition_(std::move(definition)), tracks_(std::move(tracks)) {
  refreshViews();
}

sim::Controls Player::controlsOf(const Track& track) const {
  return {.origin = setup_.worldSpace ? track.origin : Vec3{}};
}

std::unique_ptr<sim::ParticleSystem> Player::start(const Track& track) const {
  auto system = makeSystem(setup_, *track.definition, track.index);
  const std::uint32_t seed = setup_.seed.value_or(track.definition->seed);
  if (track.stopped) {
    system->resume(seed, {.stopped = true}, {});
  } else {
    system->restart(seed, controlsOf(track));
  }
  return system;
}

/// The track for an emitter of the next definition. It has no system if `old` must drain first.
Track Player::succeed(const Track* old, const Definition& next, std::uint32_t index) const {
  Track track{.definition = next, .index = index, .origin = setup_.origin};
  if (old == nullptr) {
    track.system = start(track);
  } else if (canChangeInPlace(*old, *next, track.emitter())) {
    track = {next, index, nullptr, old->pacer, old->origin, old->stopped};
    track.system = std::make_unique<sim::ParticleSystem>(
        *next, index, old->system->behaviour().edited(*next, track.emitter()));
    sim::EmissionClock clock = old->system->clock();
    clock.stopped = old->stopped;
    clock.retime(track.emitter(), next->timing);
    track.system->resume(setup_.seed.value_or(next->seed), clock, old->system->counters());
  }
  return track;
}

void Player::reload(Definition next) {
  const auto trackOf = [&](const std::string& id) -> Track* {
    const auto found =
        std::find_if(tracks_.begin(), tracks_.end(), [&](const Track& t) { return t.emitter().id == id; });
    return found == tracks_.end() ? nullptr : &*found;
  };
  std::vector<Track> tracks;
  std::vector<Track*> predecessors;
  tracks.reserve(next->emitters.size() + tracks_.size());
  views_.reserve(tracks.capacity());
  for (std::uint32_t index = 0; index < next->emitters.size(); ++index) {
    predecessors.push_back(trackOf(next->emitters[index].id));
    tracks.push_back(succeed(predecessors.back(), next, index));
  }
  // A simulator that cannot show its particles must throw before anything has changed.
  for (const std::vector<Track>* group : {&tracks, &tracks_}) {
    for (const Track& track : *group) {
      if (track.system) track.system->view();
    }
  }

  for (Track& old : tracks_) {
    const auto index = static_cast<std::size_t>(std::find(predecessors.begin(), predecessors.end(), &old) -
                                                predecessors.begin());
    const bool removed = index == predecessors.size();
    if (!removed && tracks[index].system) continue;
    beginDraining(old);
    (removed ? tracks.emplace_back() : tracks[index]) = std::move(old);
  }
  tracks_ = std::move(tracks);
  definition_ = std::move(next);
  refreshViews();
}

void Player::update(double seconds) {
  views_.clear();
  for (Track& track : tracks_) {
    if (!track.system) continue;
    const sim::Steps steps = track.pacer.cut(track.definition->timing, seconds);
    for (std::uint32_t i = 0; i < steps.count; ++i) track.system->step(steps.seconds, controlsOf(track));
  }
  replaceDrained();
}

void Player::prewarm(float seconds) {
  views_.clear();
  for (Track& track : tracks_) {
    if (track.system) track.system->prewarm(seconds, controlsOf(track));
  }
  replaceDrained();
}

void Player::replaceDrained() {
  for (Track& track : tracks_) {
    if (drains(track) && track.system && track.system->count() == 0) track.system.reset();
  }
  const auto removed = tracks_.begin() + static_cast<std::ptrdiff_t>(definition_->emitters.size());
  tracks_.erase(std::remove_if(removed, tracks_.end(), [](const Track& track) { return !track.system; }),
                tracks_.end());
  // The other emitters show even if there is no memory for a new pool.
  refreshViews();
  for (std::uint32_t index = 0; index < definition_->emitters.size(); ++index) {
    Track& track = tracks_[index];
    if (track.system) continue;
    track = {definition_, index, nullptr, {}, track.origin, track.stopped};
    track.system = start(track);
    views_[index] = track.system->view();
  }
}

/// If a simulator throws, the views from its track on stay empty.
void Player::refreshViews() {
  views_.assign(tracks_.size(), {});
  for (std::size_t i = 0; i < tracks_.size(); ++i) {
    if (tracks_[i].system) views_[i] = tracks_[i].system->view();
  }
}

template <typename Action>
bool Player::forEmitter(const char* id, const Action& action) {
  bool found = id == nullptr;
  for (Track& track : tracks_) {
    if (id != nullptr && track.emitter().id != id) continue;
    action(track);
    found = true;
  }
  return found;
}

bool Player::trigger(const char* id) {
  return forEmitter(id, [&](Track& track) {
    if (track.system && !drains(track)) ++track.system->clock().triggers;
  });
}

bool Player::stop(const char* id) {
  return forEmitter(id, [](Track& track) {
    track.stopped = true;
    if (track.system) track.system->clock().stopped = true;
  });
}

bool Player::move(const char* id, const Vec3& origin) {
  if (id == nullptr) setup_.origin = origin;
  return forEmitter(id, [&](Track& track) { track.origin = origin; });
}

bool Player::finished() const {
  return std::all_of(tracks_.begin(), tracks_.end(), [&](const Track& track) {
    return !drains(track) && track.system && track.system->finished();
  });
}

}  // namespace fx::runtime
