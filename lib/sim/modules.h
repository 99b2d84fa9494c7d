#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/built_in.h"
#include "sim/creator_3d.h"
#include "sim/varying.h"

/// The passes that only some emitters have. A plan without any has no `Modules`, and pays nothing for them.
namespace fx::sim {

/// As `CurveUse`, for a curve that differs between particles, or is kept in bytes.
struct RandomCurveUse {
  Varying curve;
  /// Of the first component.
  Channel channel;
  float floor;
};

/// How a shape's places and directions are made.
enum class ShapeRule : std::uint8_t {
  /// As version 2 has them, whose draws never change.
  Plain,
  Refined,
  Creator3d,
};

/// An empty one is off. Arrays are x, y, z.
struct Modules {
  // At birth.
  ShapeRule shapeRule = ShapeRule::Plain;
  /// The rows of the matrix of `ShapeDetail::rotation`, if there is any jitter, scale, rotation or `outward`.
  std::optional<std::array<Vec3, 3>> shapeTurn;
  /// The factors over the loop, in the order of `BirthFactor`.
  std::array<std::optional<Varying>, 6> overLoop;
  /// Whether particles may be born within a step, and how fast they then move against their velocity.
  bool bornWithinStep = false;
  float firstPace = 1;

  // In each step.
  std::vector<RandomCurveUse> curves;
  std::optional<Varying> spin;
  /// The emitter's. Under a `gravityScale` the plan's own is 0.
  Vec3 gravity{};
  std::optional<Varying> gravityScale;
  std::array<std::optional<Varying>, 3> force;
  std::array<std::optional<Varying>, 3> velocity;
  std::optional<Varying> speedLimit;
  std::array<std::optional<Varying>, 3> axisLimit;
  std::optional<Varying> cell;
  std::optional<Varying> cellOffset;
  std::optional<Varying> cellRow;
};

/// What one chunk of newborns gets from the curves over the loop and from its parents.
struct BirthFactors {
  const Chunk& operator[](BirthFactor factor) const { return chunks[static_cast<std::size_t>(factor)]; }

  std::array<Chunk, static_cast<std::size_t>(BirthFactor::None)> chunks;
  /// The whole life in doubles, where the plan keeps a tail of it.
  double exactLife = 0;
};

/// Gives `plan` its modules, if it has none yet.
Modules& modulesOf(Plan& plan);

/// For a plan whose channels are not yet planned: the passes that the emitter needs, and their channels.
void planModules(Plan& plan, const Effect& effect);

/// `quantity` with the draw that the plan's timing gives it.
template <std::size_t N>
Varying varyingOf(const Plan& plan, const OverLife<N>& quantity, Draw draw) {
  Varying varying(quantity, draw);
  if (traitsOf(plan.timing).hasCreator3dHabits) drawAsCreator(varying);
  return varying;
}

/// The curves that differ between particles, spin, forces over the life and noise.
void runModulesBeforeMotion(ChannelPool& particles, const Plan& plan, const Step& step);

/// Limits the speed, and moves particles by their own velocity and that over the life.
void steerAndMove(ChannelPool& particles, const Plan& plan, const Step& step);

/// The heading, the way travelled and the flipbook.
void runModulesAfterMotion(ChannelPool& particles, const Plan& plan, const Step& step);

/// Carries particles through the emitter's field of noise for one step.
void addNoise(ChannelPool& particles, const Plan& plan, const Step& step);

}  // namespace fx::sim
