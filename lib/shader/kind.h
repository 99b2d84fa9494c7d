#pragma once

#include <memory>
#include <vector>

#include "render/footage.h"
#include "replay/kind.h"
#include "shader/read/setup.h"

/// Shaders for the commands that replay and draw. The pictures that `flags` name are absolute paths.
namespace fx::shader {

std::unique_ptr<replay::Kind> makeKind(std::vector<SetupFlag> flags);

/// A shader that draws nothing or leaves its bounds still has footage, and adds to `findings`.
replay::Outcome<std::unique_ptr<render::Footage>> makeFootage(const replay::Subject& subject,
                                                              const std::vector<SetupFlag>& flags,
                                                              const render::PictureOptions& options,
                                                              Findings& findings);

}  // namespace fx::shader
