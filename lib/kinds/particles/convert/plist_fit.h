#pragma once

#include <optional>
#include <string>
#include <vector>

#include "effect/effect.h"
#include "effect/parameters.h"
#include "effect/target.h"
#include "image/image.h"

/// Brings an emitter down to what a plist can say, and keeps a record of what that costs.
namespace fx::particles {

/// Something about one parameter of an emitter.
struct Remark {
  ParameterId parameter;
  std::string text;
};

/// An emitter on its way into a plist.
struct PlistFit {
  Emitter emitter;
  /// What the plist cannot hold, and what it has instead.
  std::vector<Remark> losses;
  /// What it holds only at 60 frames a second.
  std::vector<Remark> cautions;
  /// What it holds in another form.
  std::vector<Remark> notes;
};

/// Creator ignores yCoordFlipped, so the motion itself has to turn.
void absorbFlip(Emitter& emitter);

/// Gives a parameter its default.
void reset(const Parameter<Emitter>& parameter, Emitter& emitter);

/// The first step: an emitter of `effect` as it plays without its parent, with one tile of its flipbook, and
/// with its tint in its colour. Its plist is compared with this.
PlistFit fitAlone(const Effect& effect, const Emitter& emitter);

/// The nearest emitter that `legacy::toKeyValues` takes for the target. One that came from a plist for the
/// target is left as it is. Its `look` is for `fitLook`.
PlistFit fitEmitter(const Emitter& emitter, Target target, float timeScale = 1);

/// Changes the blend and the pixels so that the target draws what the emitter's `look` asks for. Cocos2d-x
/// premultiplies every texture and draws it square; Creator does neither. `pixels` is the `subTexture`, or
/// empty if it is missing.
void fitLook(PlistFit& fit, std::optional<image::Image>& pixels, Target target);

}  // namespace fx::particles
