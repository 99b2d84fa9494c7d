#pragma once

#include <string>
#include <vector>

#include "gate/comparison.h"
#include "kinds/particles/baseline.h"

/// The half of a comparison that needs no replay: what was edited or set otherwise.
namespace fx::particles {

/// What differs between two inputs before either is played. Against a dump, little is known to.
struct InputsDiff {
  /// Settings first, then parameters.
  std::vector<gate::ParameterChange> changes;
  /// Frame rate or scale.
  bool settings = false;
  /// Target or y axis.
  bool reading = false;
  /// Seed or generator.
  bool seed = false;
  bool effect = false;
  bool look = false;
  bool streams = false;
  /// A value that the engine reads, and the model does not hold.
  bool engine = false;
  /// An edit that shows only when a game moves the effect. `notes` name it.
  bool whenMoved = false;
  /// The rules by which the target refuses the later side, and did not refuse the earlier one.
  std::vector<std::string> newFaults;
  /// The files have other seeds, and are played with one that was chosen.
  bool hiddenSeed = false;
  /// Whether the file was edited in a way that is told of, and passes.
  bool remarkable = false;
  std::vector<std::string> notes;

  /// Whether the game shows a difference that no frame does.
  bool beyondFrames() const { return look || engine || whenMoved || !newFaults.empty(); }
};

InputsDiff diffInputs(const ReplayInputs& before, const ReplayInputs& after);

/// What is to blame when two effects with these differences do not play alike. With nothing else left, it is
/// the simulator.
gate::Cause causeOf(const InputsDiff& diff, bool framesDiffer);

}  // namespace fx::particles
