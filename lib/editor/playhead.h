#pragma once

#include <memory>
#include <vector>

#include "gate/live.h"

/// Brings a stage to any frame. The page says where it wants to be and all that the user has done on the way,
/// so the tool need not remember anything for it, and a frame is the same however it was reached.
namespace fx::editor {

/// A closed path that the emitter runs along at a steady speed.
struct EmitterPath {
  std::vector<Vec3> points;
  /// For one round.
  float seconds = 0;

  /// There must be points.
  Vec3 placeAt(double time) const;

  bool operator==(const EmitterPath&) const = default;
};

struct Cue {
  std::uint32_t frame = 0;
  /// In rising order of their frames.
  std::vector<gate::Gesture> gestures;
  EmitterPath path;
};

class Playhead {
 public:
  explicit Playhead(std::unique_ptr<gate::Stage> stage) : stage_(std::move(stage)) { stage_->restart(); }

  /// Plays on if the cue lies ahead and agrees on the past, and otherwise from the start. Returns the finding
  /// that ended the run.
  std::optional<Finding> seek(const Cue& cue);

  gate::Stage& stage() const { return *stage_; }

 private:
  std::unique_ptr<gate::Stage> stage_;
  /// Where the stage stands.
  Cue played_;
  std::optional<Finding> fault_;
};

}  // namespace fx::editor
