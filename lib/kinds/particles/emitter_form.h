#pragma once

#include <string>

#include "effect/effect.h"
#include "effect/parameters.h"

/// What an emitter's parameters come to, however they are written. Nothing is played, so in doubt an emitter
/// counts as one that shows, is random, or differs.
namespace fx::particles {

void copyParameter(const Parameter<Emitter>& parameter, const Emitter& from, Emitter& to);

/// With the default for each key that has no say.
Emitter withoutIdleKeys(const Effect& effect, const Emitter& emitter);

/// Whether it has no particle in any game, nor children of one.
bool showsNothing(const Effect& effect, const Emitter& emitter);

/// Whether it has particles only while a game moves the effect.
bool awaitsMoving(const Effect& effect, const Emitter& emitter);

/// Whether another seed gives it other particles, its parent's being the same.
bool isRandom(const Effect& effect, const Emitter& emitter);

/// An emitter without particles that keeps the place of `emitter`, by which version 1's generator goes.
Emitter silenced(const Emitter& emitter);

/// One form for the ways to write an emitter that play alike for ever, under any seed, at `fps` or the usual
/// frame rate. It leaves out what the fingerprint of the look covers, and is only compared.
Emitter canonicalForm(const Effect& effect, const Emitter& emitter, std::uint32_t fps);

/// A note on the first edit that shows only when a game moves the effect. Empty if there is none.
std::string editShownByMoving(const Effect& before, const Effect& after);

}  // namespace fx::particles
