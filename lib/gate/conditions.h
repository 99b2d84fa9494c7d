#pragma once

#include <array>
#include <memory>
#include <optional>

#include "gate/kind.h"
#include "project/input.h"
#include "project/settings.h"
#include "textures/library.h"

namespace fx::gate {

/// What all the subjects of a run, or of one side of a comparison, have in common. Threads may share it.
class Conditions {
 public:
  explicit Conditions(const project::Settings& settings);

  const project::Settings& settings() const { return byTarget_[static_cast<std::size_t>(target_)]; }
  textures::TextureLibrary& textures() const { return *textures_[static_cast<std::size_t>(target_)]; }

  /// Both must outlive the subject.
  Subject subject(const project::Input& input) const;

  /// As in `Subject`. At first, a target or y axis counts as chosen unless it is the default.
  bool targetChosen;
  bool yAxisChosen;
  std::optional<std::uint32_t> simulation;
  std::optional<Generator> generator;

 private:
  static constexpr std::size_t kTargets = kTargetNames.all.size();

  Target target_;
  std::vector<project::Settings> byTarget_;
  std::array<std::unique_ptr<textures::TextureLibrary>, kTargets> textures_;
};

/// The kinds of input that this build knows.
struct Kinds {
  std::unique_ptr<Kind> particles;
  std::unique_ptr<Kind> scene;
  std::unique_ptr<Kind> shader;

  /// Null for a file that is not ours, for a baseline, and for a kind that was not built.
  const Kind* of(project::InputKind kind) const;

  /// The same, but a baseline has the kind that it was recorded for.
  const Kind* of(const project::Input& input) const;
};

}  // namespace fx::gate
