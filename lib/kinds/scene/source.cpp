#include "kinds/scene/source.h"

#include <fmt/core.h>

#include <memory>

#include "scene/geometry.h"

namespace fx::scene {
namespace {

class SceneSource final : public measure::FrameSource {
 public:
  explicit SceneSource(Production production)
      : FrameSource(production.path), production_(std::move(production)) {}

  void restart(std::uint32_t run) override {
    runner_ = production_.start(run);
    framesBeforeState_ = runner_->frame();
  }

  OrFinding<Frame> next() override {
    if (framesBeforeState_ > 0) {
      --framesBeforeState_;
      return Frame();
    }
    if (!runner_->advance()) {
      if (std::optional<Finding> fault = faultOf(*runner_, path())) return *std::move(fault);
      return Frame();
    }
    const PresentedFrame& shown = runner_->shown();
    views_ = shown.particles;
    names_.resize(views_.size());
    for (std::size_t i = 0; i < views_.size(); ++i) {
      const ViewOrigin& place = shown.emitters[i];
      names_[i] = fmt::format("{}:{}/{}", nameOf(place.owner, production_.scene, runner_->state()),
                              kRoleNames.of(place.role), views_[i].emitter);
      views_[i].emitter = names_[i];
    }
    return Frame(views_);
  }

  std::uint64_t work() const override { return runner_->work(); }

  std::optional<DrawOrder> drawOrder(std::size_t view) const override {
    const ViewOrigin& place = runner_->shown().emitters[view];
    return production_.effects[place.effect].emitters[place.emitter].look.drawOrder;
  }

 private:
  Production production_;
  std::unique_ptr<Runner> runner_;
  /// They are played as empty ones, so that a restored run's frames keep their numbers.
  std::uint32_t framesBeforeState_ = 0;
  std::vector<ParticleView> views_;
  std::vector<std::string> names_;
};

}  // namespace

measure::Playback playbackOf(Production production) {
  const RunOptions& options = production.options;
  const measure::ReplaySettings settings{
      .frames = options.frames.value_or(framesFor(production.scene.duration, options.fps)),
      .framesChosen = options.frames.has_value(),
      .fps = options.fps,
      .scale = options.scale};
  return {std::make_unique<SceneSource>(std::move(production)), settings};
}

}  // namespace fx::scene
