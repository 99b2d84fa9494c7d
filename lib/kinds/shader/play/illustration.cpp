#include "kinds/shader/play/illustration.h"

#include <numeric>

namespace fx::shader {
namespace {

struct RenderedPlan {
  RenderedPlan(DrawPlan own, std::uint32_t fps) : plan(std::move(own)), renderer(plan, fps) {}

  DrawPlan plan;
  CheckedRenderer renderer;
  bool failed = false;
};

}  // namespace

gate::Illustration illustrationOf(DrawPlan plan, std::uint32_t frames, std::uint32_t fps) {
  gate::Illustration illustration{frames, fps, std::vector<std::uint32_t>(frames)};
  std::iota(illustration.pictureFrames.begin(), illustration.pictureFrames.end(), 1U);
  illustration.draw = [rendered = std::make_shared<RenderedPlan>(std::move(plan), fps)](std::uint32_t frame) {
    if (!rendered->failed) {
      if (auto picture = rendered->renderer.draw(frame)) return *std::move(picture);
    }
    rendered->failed = true;
    return rendered->renderer.background();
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
