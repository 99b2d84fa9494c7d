#pragma once

#include <memory>

#include "command.h"
#include "render/footage.h"
#include "replay/kind.h"

namespace fx::tools {

/// Whether `render` draws this kind of input.
bool hasPictures(project::InputKind kind);

/// The pictures of such an input. Faults that do not stop them are added to `findings`.
replay::Outcome<std::unique_ptr<render::Footage>> footageOf(const Arguments& arguments,
                                                            const replay::Subject& subject,
                                                            const render::PictureOptions& options,
                                                            Findings& findings);

}  // namespace fx::tools
