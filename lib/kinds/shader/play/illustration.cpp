#include "kinds/shader/play/illustration.h"

#include <numeric>

namespace fx::shader {
namespace {

struct Performance {
  Performance(Show own, std::uint32_t fps) : show(std::move(own)), trial(show, fps) {}

  Show show;
  Trial trial;
  bool failed = false;
};

}  // namespace

gate::Illustration illustrationOf(Show show, std::uint32_t frames, std::uint32_t fps) {
  gate::Illustration illustration{frames, fps, std::vector<std::uint32_t>(frames)};
  std::iota(illustration.pictureFrames.begin(), illustration.pictureFrames.end(), 1U);
  illustration.draw = [performance =
                           std::make_shared<Performance>(std::move(show), fps)](std::uint32_t frame) {
    if (!performance->failed) {
      if (auto picture = performance->trial.draw(frame)) return *std::move(picture);
    }
    performance->failed = true;
    return performance->trial.background();
  };
  return illustration;
}

gate::Illustration illustrationOf(ShaderBaseline baseline) {
  gate::Illustration illustration{baseline.frames, baseline.fps};
  for (const auto& [frame, picture] : baseline.thumbnails) illustration.pictureFrames.push_back(frame);
  illustration.draw = [thumbnails = std::move(baseline.thumbnails)](std::uint32_t frame) {
    return thumbnails.at(frame);
  };
  return illustration;
}

}  // namespace fx::shader
