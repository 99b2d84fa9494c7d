#include "runtime/loaded_effect.h"

#include <algorithm>

#include "sim/built_in.h"

namespace fx::runtime {

bool LoadedEffect::turnsAtBirthplace() const {
  const auto isBornAtOrigin = [](const sim::PlayingEmitter& playing) {
    const Emitter& emitter = playing.emitter();
    return !emitter.hasParent() && emitter.inheritVelocity == 0 && emitter.rateOverDistance == 0 &&
           !emitter.smoothBirths;
  };
  return prefersBirthplace && placement.place == placement.origin && !player.options().customBehaviour &&
         std::all_of(player.emitters().begin(), player.emitters().end(), isBornAtOrigin);
}

void LoadedEffect::rejoinWorld() {
  if (placement.origin != placement.place) player.moveAllWith(placement.place);
  placement.origin = placement.place;
}

Drawable LoadedEffect::drawable(std::size_t emitter, bool smoothly) const {
  const sim::PlayingEmitter& playing = player.emitters()[emitter];
  Drawable drawn{.particles = smoothly ? player.between(emitter) : player.frame()[emitter],
                 .emitter = &playing.emitter(),
                 .effect = name(),
                 .colorSpace = playing.definition->colorSpace,
                 .offset = player.offsetOf(playing),
                 .tint = tint};
  if (placement.isPlain()) return drawn;
  drawn.carrying = {placement.axes, placement.place};
  if (playing.system && playing.system->isInWorld() && turnsAtBirthplace()) {
    const sim::ChannelPool& pool = *playing.system->behaviour().channels();
    drawn.carrying->place = playing.emitter().center();
    drawn.carrying->centers = {pool.column(sim::Channel::CenterX), pool.column(sim::Channel::CenterY),
                               pool.column(sim::Channel::CenterZ)};
    return drawn;
  }
  for (std::size_t axis = 0; axis < 3; ++axis) drawn.offset[axis] -= placement.origin[axis];
  return drawn;
}

void LoadedEffect::addTo(Drawer& drawer) const {
  drawer.nextEffect();
  for (std::size_t i = 0; i < player.frame().size(); ++i) {
    if (player.frame()[i].count > 0) drawer.add(drawable(i, true));
  }
}

}  // namespace fx::runtime

void fxgate::Effect::State::reserveFor(const fx::Effect& next) {
  services.drawer.reserve(player.emitters(), next);
  batches.reserve(player.emitters().size() + next.emitters.size());
}
