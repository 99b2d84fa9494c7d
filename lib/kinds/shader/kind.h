#pragma once

#include <memory>
#include <vector>

#include "gate/kind.h"
#include "kinds/shader/read/setup.h"
#include "render/footage.h"

namespace fx::shader {

std::unique_ptr<gate::Kind> makeKind(std::vector<SetupFlag> flags);

/// A shader that draws nothing or leaves its bounds still has footage, and adds to `findings`.
OrFindings<std::unique_ptr<render::Footage>> makeFootage(const gate::Subject& subject,
                                                         const std::vector<SetupFlag>& flags,
                                                         const render::PictureOptions& options,
                                                         Findings& findings);

}  // namespace fx::shader
