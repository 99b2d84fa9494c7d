#pragma once

#include "gate/preview.h"
#include "kinds/shader/play/baseline.h"
#include "kinds/shader/play/draw_plan.h"

/// The pictures of a shader that people look at.
namespace fx::shader {

/// For `render`, at the user's size and background. A shader that draws nothing or leaves its bounds still
/// has footage, and adds to `findings`.
OrFindings<render::Footage> footageOf(DrawPlan plan, render::Timeline timeline,
                                      const render::PictureOptions& options, Findings& findings);

/// For a page, in the view that comparisons use. A frame that the shader fails to draw is blank; the
/// comparison beside it says why. Without a driver there are no pictures.
gate::Illustration illustrationOf(DrawPlan plan, const render::Timeline& timeline);

/// A baseline has only its thumbnails to show.
gate::Illustration illustrationOf(ShaderBaseline baseline);

}  // namespace fx::shader
