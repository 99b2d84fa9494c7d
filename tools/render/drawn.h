#pragma once

#include <string>

#include "base/finding.h"
#include "command.h"
#include "image/image.h"
#include "project/discovery.h"
#include "render/request.h"
#include "textures/library.h"

namespace fx::tools {

/// What came of one input: a picture, or the bytes of an animation.
struct Drawn {
  bool skipped = false;
  Findings findings;
  image::Image picture;
  std::string animation;
  /// What it shows, such as "frame 12". Empty after a failure.
  std::string content;
};

/// Loads and draws an input of any kind. Threads may call it at once.
Drawn drawInput(const Arguments& arguments, const project::InputFile& file, RenderRequest request,
                const project::Settings& settings, textures::TextureLibrary& textures);

}  // namespace fx::tools
