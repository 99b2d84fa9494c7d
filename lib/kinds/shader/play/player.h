#pragma once

#include <memory>

#include "kinds/shader/play/shot.h"
#include "kinds/shader/play/show.h"
#include "os/worker.h"

namespace fx::shader {

class Painter;

/// Draws a show over a background. The driver runs in a process of its own, under a time limit. The show must
/// outlive the player.
class Player {
 public:
  Player(const Show& show, image::Image background);
  ~Player();

  /// Frames do not depend on one another, so any order will do.
  Result<image::Image, Finding> draw(const Shot& shot);

  const image::Image& background() const { return background_; }

 private:
  std::string answer(std::string_view request);

  const Show& show_;
  image::Image background_;
  /// Made by the worker.
  std::unique_ptr<Painter> painter_;
  os::Worker worker_;
  double secondsGranted_ = 0;
};

}  // namespace fx::shader
