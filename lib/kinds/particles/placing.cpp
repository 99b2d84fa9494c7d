#include "kinds/particles/placing.h"

#include <cmath>
#include <memory>
#include <numbers>
#include <utility>

#include "base/maths.h"

namespace fx::particles {
namespace {

class PlacedSource final : public measure::FrameSource {
 public:
  PlacedSource(std::unique_ptr<FrameSource> alone, const creator::Placement& placement)
      : FrameSource(alone->path()), alone_(std::move(alone)), placer_(placement) {}

  void restart(std::uint32_t run) override { alone_->restart(run); }
  std::uint64_t work() const override { return alone_->work(); }
  std::optional<DrawOrder> drawOrder(std::size_t view) const override { return alone_->drawOrder(view); }
  std::optional<Finding> refusalOf(std::span<const measure::Runs> planned) override {
    return alone_->refusalOf(planned);
  }

  OrFinding<Frame> next() override {
    const OrFinding<Frame> frame = alone_->next();
    return frame ? placer_.place(*frame) : frame;
  }

 private:
  std::unique_ptr<FrameSource> alone_;
  Placer placer_;
};

}  // namespace

Effect turned(Effect effect, const creator::Placement& placement) {
  for (Emitter& emitter : effect.emitters) {
    if (emitter.angle && placement.turn != 0)
      emitter.angle = Random::spread(emitter.angle->first + placement.turn, emitter.angle->second);
  }
  return effect;
}

Frame Placer::place(Frame frame) {
  if (matrix_ == creator::Placement().matrix || frame.empty()) return frame;
  const auto [xx, xy, yx, yy, offsetX, offsetY] = matrix_;
  const double area = xx * yy - xy * yx;
  const double scale = std::sqrt(std::abs(area));
  // A mirror turns quads the other way. It is taken to swap left and right, which keeps them upright.
  const double sign = area < 0 ? -1 : 1;
  const double degrees = maths::atan2(sign * xy, sign * xx) * 180 / std::numbers::pi;
  const ParticleView& alone = frame.front();
  for (std::vector<float>& column : columns_) column.resize(alone.count + kLanes);
  for (std::uint32_t i = 0; i < alone.count; ++i) {
    const double x = alone[Attribute::X][i];
    const double y = alone[Attribute::Y][i];
    columns_[0][i] = static_cast<float>(xx * x + yx * y + offsetX);
    columns_[1][i] = static_cast<float>(xy * x + yy * y + offsetY);
    columns_[2][i] = static_cast<float>(alone[Attribute::Size][i] * scale);
    columns_[3][i] = static_cast<float>(sign * alone[Attribute::Rotation][i] - degrees);
  }
  view_ = alone;
  constexpr std::array kMoved{Attribute::X, Attribute::Y, Attribute::Size, Attribute::Rotation};
  for (std::size_t i = 0; i < kMoved.size(); ++i)
    view_.columns[static_cast<std::size_t>(kMoved[i])] = Column::varying(columns_[i].data());
  return {&view_, 1};
}

measure::Playback placed(measure::Playback playback, const creator::Placement& placement) {
  if (placement.matrix != creator::Placement().matrix)
    playback.source = std::make_unique<PlacedSource>(std::move(playback.source), placement);
  return playback;
}

}  // namespace fx::particles
