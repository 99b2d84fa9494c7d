// What has to go before an emitter and its plist can be compared at all: its parent, its tiles and its tint.
#include <algorithm>
#include <cmath>

#include "effect/parameter_use.h"
#include "effect/parameters.h"
#include "kinds/particles/convert/plain_values.h"
#include "kinds/particles/convert/plist_fit.h"

namespace fx::particles {
namespace {

std::string lossOf(ParameterId id) {
  return parametersOf<Emitter>()[static_cast<std::size_t>(id)].lossInWords();
}

/// Leaves out what has no say, so that it gets none when the key that silences it is lost. What the motion
/// ignores stays, since a plist keeps the values of its other mode.
void dropIdle(Emitter& emitter) {
  const Emitter written = emitter;
  for (const Parameter<Emitter>& parameter : parametersOf<Emitter>()) {
    if (parameter.appliesTo(written.motion) && !reasonIgnored(parameter, written).empty())
      reset(parameter, emitter);
  }
}

/// Gives the emitter the mean of what it inherits.
void inherit(const Effect& effect, Emitter& emitter) {
  const Emitter* found = parentOf(effect, emitter);
  const Descent& descent = emitter.descent;
  if (found == nullptr || (!descent.inheritSize && !descent.inheritColor)) return;
  Emitter parent = *found;
  inherit(effect, parent);
  const double age = descent.bornOn == BornOn::Birth ? 0 : descent.bornOn == BornOn::Death ? 1 : 0.5;
  if (descent.inheritSize) {
    scale(emitter.size, meanAt(parent.size, age));
    if (emitter.height) scale(*emitter.height, meanAt(parent.size, age));
  }
  if (descent.inheritColor) {
    const OverLife<4>& color = parent.color;
    tint(emitter.color,
         {meanAt(color, age, 0), meanAt(color, age, 1), meanAt(color, age, 2), meanAt(color, age, 3)});
  }
}

void leaveParent(PlistFit& fit, const Effect& effect) {
  Emitter& emitter = fit.emitter;
  if (!emitter.hasParent()) return;
  inherit(effect, emitter);
  fit.losses.push_back(
      {ParameterId::Parent,
       lossOf(ParameterId::Parent) + ", so the game must play this one at each of the parent's particles"});
  emitter.descent = {};
}

/// Keeps the tile that shows in the middle of a life.
void keepOneTile(PlistFit& fit) {
  Emitter& emitter = fit.emitter;
  Look& look = emitter.look;
  if (look.tiles() == 1) return;
  const auto wrapped = [](double value, std::uint32_t count) {
    const double whole = std::isfinite(value) ? std::fmod(std::floor(value), count) : 0;
    return static_cast<std::uint32_t>(whole < 0 ? whole + count : whole);
  };
  const auto isConstant = [](const OverLife<1>& cell) {
    return !cell.curve && !cell.end && cell.start[0].isConstant();
  };
  const std::uint32_t tiles = emitter.cellRow ? look.tileColumns : look.tiles();
  const double cell =
      (emitter.cell ? meanAt(*emitter.cell, 0.5) : tiles / 2.0) + meanAt(emitter.cellOffset, 0.5);
  const Random row = emitter.cellRow.value_or(Random());
  const std::uint32_t tile = wrapped(row.mean(), look.tileRows) * look.tileColumns + wrapped(cell, tiles);
  if (!emitter.cell || !isConstant(*emitter.cell) || !isConstant(emitter.cellOffset) || !row.isConstant()) {
    const ParameterId key = look.tileColumns > 1 ? ParameterId::TileColumns : ParameterId::TileRows;
    fit.losses.push_back({key, lossOf(key) + ", and can show only tile " + std::to_string(tile)});
  }
  auto& [left, top, width, height] = look.subTexture;
  const std::uint32_t rowsAbove = tile / look.tileColumns;
  width /= static_cast<float>(look.tileColumns);
  height /= static_cast<float>(look.tileRows);
  left += width * static_cast<float>(tile % look.tileColumns);
  top += height * static_cast<float>(rowsAbove);
  look.tileColumns = look.tileRows = 1;
  dropIdle(emitter);
}

}  // namespace

PlistFit fitAlone(const Effect& effect, const Emitter& emitter) {
  PlistFit fit{emitter};
  dropIdle(fit.emitter);
  leaveParent(fit, effect);
  keepOneTile(fit);
  // Nothing says how fast the game will move it, so it gets the rate that its pool was made for.
  Emitter& alone = fit.emitter;
  if (alone.rateOverDistance > 0 && alone.rate == 0.0 && alone.burst == 0 && alone.bursts.empty())
    alone.rate.reset();
  if (traitsOf(effect.timing).hasCreator3dHabits && unmirror(fit.emitter))
    fit.losses.push_back({ParameterId::Size, "a plist cannot mirror its particles"});
  if (emitter.look.tint != Look().tint) {
    fit.losses.push_back({ParameterId::Tint, lossOf(ParameterId::Tint)});
    tint(fit.emitter.color, emitter.look.tint);
    fit.emitter.look.tint = Look().tint;
  }
  return fit;
}

}  // namespace fx::particles
