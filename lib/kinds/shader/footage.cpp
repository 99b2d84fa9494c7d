#include <algorithm>

#include "kinds/shader/kind.h"
#include "kinds/shader/play/renderer.h"
#include "kinds/shader/play/subject.h"

namespace fx::shader {
namespace {

class ShaderFootage : public render::Footage {
 public:
  ShaderFootage(DrawPlan plan, Timeline timeline, const render::PictureOptions& options)
      : plan_(std::move(plan)),
        timeline_(timeline),
        zoom_(options.zoom.value_or(
            std::min(fit(options.width, plan_.sprite->width), fit(options.height, plan_.sprite->height)))),
        renderer_(plan_, render::backgroundPicture(options.width, options.height, options.background)) {}

  Timeline timeline() const override { return timeline_; }

  OrFinding<image::Image> picture(std::uint32_t frame) override {
    return renderer_.draw({frame, timeline_.fps, zoom_});
  }

 private:
  static float fit(std::uint32_t picture, std::uint32_t sprite) {
    return static_cast<float>(picture) / (static_cast<float>(sprite) + 2 * kSpriteCorner);
  }

  DrawPlan plan_;
  Timeline timeline_;
  float zoom_;
  SpriteRenderer renderer_;
};

}  // namespace

OrFindings<std::unique_ptr<render::Footage>> makeFootage(const gate::Subject& subject,
                                                         const std::vector<SetupFlag>& flags,
                                                         const render::PictureOptions& options,
                                                         Findings& findings) {
  OrFindings<DrawPlan> plan = drawPlanOf(subject, flagsFor(subject, flags));
  if (!plan) return plan.error();
  render::Footage::Timeline timeline{subject.settings.replay.fps.value_or(measure::kDefaultFps),
                                     subject.settings.replay.frames.value_or(kDefaultShaderFrames)};
  if (std::optional<Finding> excess = excessOfFrames(*plan, timeline.frames))
    return Findings{std::move(*excess)};
  {
    CheckedRenderer renderer(*plan, timeline.fps);
    for (std::uint32_t frame = 1; frame <= timeline.frames; ++frame) {
      if (const auto picture = renderer.draw(frame); !picture) return Findings{picture.error()};
    }
    for (Finding& finding : renderer.findings()) findings.push_back(std::move(finding));
    timeline.highlight = std::max(1U, renderer.widestFrame());
  }
  return std::unique_ptr<render::Footage>(
      std::make_unique<ShaderFootage>(*std::move(plan), timeline, options));
}

}  // namespace fx::shader
