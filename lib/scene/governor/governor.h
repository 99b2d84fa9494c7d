#pragma once

#include <cstdint>

#include "base/names.h"

/// Trades detail for frame time. It lowers quickly and raises slowly, and only when the detail would fit, so
/// that a scene near its budget does not flicker between two stages.
namespace fx::scene {

/// Each stage keeps the savings of those before it.
enum class DetailStage : std::uint8_t { Full, LessFarEmission, NoFarLights, FarSprites };
inline constexpr Names<DetailStage, 4> kStageNames{
    {"full detail", "less emission far away", "no far lights", "far fires as sprites"}};

/// Sets the detail from the frame times that it is told. It never reads a clock.
class Governor {
 public:
  /// Frames in a row: over the budget before it lowers, and calm before it raises.
  static constexpr std::uint32_t kSlowFrames = 10;
  static constexpr std::uint32_t kCalmFrames = 60;
  /// A frame is calm if it would fit this share of the budget even with one stage more detail.
  static constexpr float kCalmShare = 0.9F;

  explicit Governor(float budgetMs) : budgetMs_(budgetMs) {}

  /// Takes a frame's time, and an estimate of what one stage more detail would have added to it.
  void observe(float frameMs, float richerMs);

  /// For the next frame.
  DetailStage stage() const { return stage_; }

 private:
  void lower();
  void raise();

  float budgetMs_;
  DetailStage stage_ = DetailStage::Full;
  std::uint32_t slowFrames_ = 0;
  std::uint32_t calmFrames_ = 0;
  /// Doubles whenever a recovery has to be taken back, and starts again after one that held.
  std::uint32_t calmNeeded_ = kCalmFrames;
  /// The frames for which the last recovery is still on trial.
  std::uint32_t trialFrames_ = 0;
};

}  // namespace fx::scene
