#include <algorithm>

#include "kinds/shader/kind.h"
#include "kinds/shader/play/subject.h"
#include "kinds/shader/play/trial.h"

namespace fx::shader {
namespace {

class ShaderFootage : public render::Footage {
 public:
  ShaderFootage(Show show, Timeline timeline, const render::PictureOptions& options)
      : show_(std::move(show)),
        timeline_(timeline),
        zoom_(options.zoom.value_or(
            std::min(fit(options.width, show_.sprite->width), fit(options.height, show_.sprite->height)))),
        player_(show_, render::backgroundPicture(options.width, options.height, options.background)) {}

  Timeline timeline() const override { return timeline_; }

  OrFinding<image::Image> picture(std::uint32_t frame) override {
    return player_.draw({frame, timeline_.fps, zoom_});
  }

 private:
  static float fit(std::uint32_t picture, std::uint32_t sprite) {
    return static_cast<float>(picture) / (static_cast<float>(sprite) + 2 * kSpriteCorner);
  }

  Show show_;
  Timeline timeline_;
  float zoom_;
  Player player_;
};

}  // namespace

OrFindings<std::unique_ptr<render::Footage>> makeFootage(const gate::Subject& subject,
                                                         const std::vector<SetupFlag>& flags,
                                                         const render::PictureOptions& options,
                                                         Findings& findings) {
  OrFindings<Show> show = showOf(subject, flagsFor(subject, flags));
  if (!show) return show.error();
  render::Footage::Timeline timeline{subject.settings.replay.fps.value_or(measure::kDefaultFps),
                                     subject.settings.replay.frames.value_or(kDefaultShaderFrames)};
  if (std::optional<Finding> excess = excessOfFrames(*show, timeline.frames))
    return Findings{std::move(*excess)};
  {
    Trial trial(*show, timeline.fps);
    for (std::uint32_t frame = 1; frame <= timeline.frames; ++frame) {
      if (const auto picture = trial.draw(frame); !picture) return Findings{picture.error()};
    }
    for (Finding& finding : trial.findings()) findings.push_back(std::move(finding));
    timeline.highlight = std::max(1U, trial.widestFrame());
  }
  return std::unique_ptr<render::Footage>(
      std::make_unique<ShaderFootage>(*std::move(show), timeline, options));
}

}  // namespace fx::shader
