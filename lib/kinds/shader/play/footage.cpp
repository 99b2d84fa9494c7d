#include "kinds/shader/play/footage.h"

#include <algorithm>
#include <numeric>

#include "kinds/shader/play/renderer.h"

namespace fx::shader {
namespace {

/// A renderer with the plan that it refers to.
template <typename Renderer>
struct OwningRenderer {
  template <typename Argument>
  OwningRenderer(DrawPlan own, Argument argument)
      : plan(std::move(own)), renderer(plan, std::move(argument)) {}

  DrawPlan plan;
  Renderer renderer;
};

}  // namespace

OrFindings<render::Footage> footageOf(DrawPlan plan, render::Timeline timeline,
                                      const render::PictureOptions& options, Findings& findings) {
  {
    // A first run in the view of comparisons, for the findings and the highlight: neither should depend on
    // the user's size and zoom.
    CheckedRenderer renderer(plan, timeline.fps);
    for (std::uint32_t frame = 1; frame <= timeline.frames; ++frame) {
      if (const auto picture = renderer.draw(frame); !picture) return Findings{picture.error()};
    }
    for (Finding& finding : renderer.findings()) findings.push_back(std::move(finding));
    timeline.highlight = std::max(1U, renderer.widestFrame());
  }
  const float zoom = options.zoom.value_or(zoomToFit(plan, options.width, options.height));
  const auto owner = std::make_shared<OwningRenderer<SpriteRenderer>>(
      std::move(plan), render::backgroundPicture(options.width, options.height, options.background));
  return render::Footage{timeline, [owner, fps = timeline.fps, zoom](std::uint32_t frame) {
                           return owner->renderer.draw({frame, fps, zoom});
                         }};
}

gate::Illustration illustrationOf(DrawPlan plan, const render::Timeline& timeline) {
  const auto owner = std::make_shared<OwningRenderer<CheckedRenderer>>(std::move(plan), timeline.fps);
  const auto draw = [owner, failed = false](std::uint32_t frame) mutable -> OrFinding<image::Image> {
    if (!failed) {
      if (auto picture = owner->renderer.draw(frame); picture || isLackOfGl(picture.error())) return picture;
    }
    failed = true;
    return owner->renderer.background();
  };
  gate::Illustration illustration{{timeline, draw}, std::vector<std::uint32_t>(timeline.frames)};
  std::iota(illustration.pictureFrames.begin(), illustration.pictureFrames.end(), 1U);
  return illustration;
}

gate::Illustration illustrationOf(ShaderBaseline baseline) {
  gate::Illustration illustration{{{baseline.fps, baseline.frames}}};
  for (const auto& [frame, picture] : baseline.thumbnails) illustration.pictureFrames.push_back(frame);
  illustration.footage.picture = [thumbnails = std::move(baseline.thumbnails)](std::uint32_t frame) {
    return thumbnails.at(frame);
  };
  return illustration;
}

}  // namespace fx::shader
