#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "kinds/shader/play/draw_plan.h"
#include "os/worker.h"

/// Pictures of a `DrawPlan`. The user's GLSL runs on a real driver, where it can loop for ever or crash, so
/// it is kept out of this process.
namespace fx::shader {

class GlPainter;

/// Draws a plan over a background. The driver runs in a process of its own, under a time limit. The plan must
/// outlive the renderer.
class SpriteRenderer {
 public:
  SpriteRenderer(const DrawPlan& plan, image::Image background);
  ~SpriteRenderer();

  /// Frames do not depend on one another, so any order will do.
  Result<image::Image, Finding> draw(const FrameRequest& request);

  const image::Image& background() const { return background_; }

 private:
  /// Runs in the drawing process, which is a copy of this one and so has the plan already.
  std::string answer(std::string_view bytes);

  const DrawPlan& plan_;
  image::Image background_;
  /// Made by the worker.
  std::unique_ptr<GlPainter> painter_;
  os::Worker worker_;
  double secondsGranted_ = 0;
};

/// Whether a renderer failed because this machine can draw no shader at all.
bool isLackOfGl(const Finding& failure);

/// That failure for the shader at `path`, if there is not even an EGL library. It starts no process.
std::optional<Finding> lackOfEglLibrary(std::string_view path);

/// The pixels around the sprite in the view of `CheckedRenderer`.
std::uint32_t referenceMargin(std::optional<double> bounds);

/// Whether that is what a `CheckedRenderer` has found.
bool drawsNothing(const Findings& findings);

inline constexpr std::uint32_t kDefaultShaderFrames = 60;

/// Draws a plan in the one view that baselines and comparisons use: at its own size, over a plain colour,
/// with a margin around the sprite. It checks each frame for what only drawing shows: an empty picture, or
/// one beyond its bounds. The plan must outlive it.
class CheckedRenderer {
 public:
  CheckedRenderer(const DrawPlan& plan, std::uint32_t fps);

  Result<image::Image, Finding> draw(std::uint32_t frame);

  /// Of the frames so far: nothing drawn, or drawn out of bounds.
  Findings findings() const;

  /// The first of the frames so far that draws the furthest from the sprite's centre; 0 if none draws.
  std::uint32_t widestFrame() const { return widestFrame_; }

  const image::Image& background() const { return renderer_.background(); }

 private:
  /// Notes how far the picture reaches. False if it is all background.
  bool measure(const image::Image& picture, const FrameRequest& request);

  const DrawPlan& plan_;
  std::uint32_t fps_;
  SpriteRenderer renderer_;
  std::uint32_t frames_ = 0;
  std::uint32_t widestFrame_ = 0;
  /// How far beyond the sprite that frame draws, and whether it may go on beyond the picture.
  double reach_ = 0;
  bool cutOff_ = false;
  /// The test tile's clear margin would hide a shake, so its bounds are judged on an opaque copy.
  std::unique_ptr<const DrawPlan> opaquePlan_;
  std::unique_ptr<CheckedRenderer> opaque_;
};

}  // namespace fx::shader
