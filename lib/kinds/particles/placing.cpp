#include "kinds/particles/placing.h"

#include <fmt/core.h>

#include <cmath>
#include <memory>
#include <numbers>
#include <utility>

#include "base/maths.h"
#include "measure/effect_source.h"

namespace fx::particles {
namespace {

using creator::Axes;
using creator::Vector3;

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

Vec3 mappedBy(const Axes& axes, const Vec3& vector) {
  const Vector3 image = axes * Vector3{vector[0], vector[1], vector[2]};
  return {static_cast<float>(image[0]), static_cast<float>(image[1]), static_cast<float>(image[2])};
}

/// Of `ShapeDetail::rotation`.
Axes rotationBy(const Vec3& degrees) {
  Axes all;
  for (const std::size_t axis : {0, 2, 1}) {
    const double radians = degrees[axis] * std::numbers::pi / 180;
    const std::size_t first = (axis + 1) % 3;
    const std::size_t second = (axis + 2) % 3;
    Axes one;
    one.of[first][first] = one.of[second][second] = maths::cos(radians);
    one.of[first][second] = maths::sin(radians);
    one.of[second][first] = -one.of[first][second];
    all = one * all;
  }
  return all;
}

/// The way back.
Vec3 anglesOf(const Axes& rotation) {
  const auto degrees = [](double sine, double cosine) {
    return static_cast<float>(maths::atan2(sine, cosine) * 180 / std::numbers::pi);
  };
  const auto& [x, y, z] = rotation.of;
  const double level = std::sqrt(x[0] * x[0] + x[2] * x[2]);
  // With x upright, the other two turns are about one line.
  if (level < 1e-6) return {0, degrees(z[0], z[2]), degrees(x[1], level)};
  return {degrees(-z[1], y[1]), degrees(-x[2], x[0]), degrees(x[1], level)};
}

/// A shape can be scaled only along its own axes, so it misses the shear of an uneven scale across them.
void moveShape(Emitter& emitter, const creator::Placement& placement) {
  ShapeDetail& detail = emitter.shapeDetail;
  const Axes own = rotationBy(detail.rotation);
  const Axes rotation = placement.launches * own;
  const Axes stretch = rotation.transposed() * placement.births * own;
  for (std::size_t i = 0; i < 3; ++i) {
    const auto [x, y, z] = stretch.of[i];
    detail.scale[i] *= static_cast<float>(std::copysign(std::sqrt(x * x + y * y + z * z), stretch.of[i][i]));
  }
  detail.rotation = anglesOf(rotation);
  emitter.position = mappedBy(placement.births, emitter.position);
}

/// `values` become the column's, times a factor plus a term.
void rescale(Column& column, std::uint32_t count, double factor, double term, std::vector<float>& values) {
  if (factor == 1 && term == 0) return;
  values.resize(count + kLanes);
  for (std::uint32_t i = 0; i < count; ++i) values[i] = static_cast<float>(column[i] * factor + term);
  column = Column::varying(values.data());
}

void remap(std::span<Column, 3> columns, std::uint32_t count, const Axes& axes, const Vector3& offset,
           std::array<std::vector<float>, 3>& values) {
  for (std::size_t k = 0; k < 3; ++k) {
    values[k].resize(count + kLanes);
    const double ofX = axes.of[0][k];
    const double ofY = axes.of[1][k];
    const double ofZ = axes.of[2][k];
    for (std::uint32_t i = 0; i < count; ++i)
      values[k][i] =
          static_cast<float>(ofX * columns[0][i] + ofY * columns[1][i] + ofZ * columns[2][i] + offset[k]);
  }
  for (std::size_t k = 0; k < 3; ++k) columns[k] = Column::varying(values[k].data());
}

}  // namespace

Effect turned(Effect effect, const creator::Placement& placement) {
  for (Emitter& emitter : effect.emitters) {
    // It starts where its parent's particles are.
    if (emitter.hasParent()) continue;
    if (emitter.angle && placement.turn != 0)
      emitter.angle = Random::spread(emitter.angle->first + placement.turn, emitter.angle->second);
    if (placement.gravity != Axes())
      emitter.forces.gravity = mappedBy(placement.gravity, emitter.forces.gravity);
    if (placement.births != Axes()) moveShape(emitter, placement);
  }
  return effect;
}

double pixelsAUnit(const creator::Placement& placement, measure::ScreenSize screen) {
  return placement.isInMetres ? screen.height / kScreenHeightInMetres : 1;
}

std::string screenInWords(measure::ScreenSize screen, bool isInMetres) {
  const std::string pixels = fmt::format("{} x {}", screen.width, screen.height);
  return isInMetres ? fmt::format("{} (taken for {} m high)", pixels, kScreenHeightInMetres) : pixels;
}

creator::Placement onScreen(creator::Placement placement, measure::ScreenSize screen) {
  const double zoom = pixelsAUnit(placement, screen);
  creator::FrameTransform& frames = placement.frames;
  for (Vector3& axis : frames.axes.of) {
    for (double& length : axis) length *= zoom;
  }
  for (double& length : frames.offset) length *= zoom;
  for (double& factor : frames.size) factor *= zoom;
  frames.trailWidth *= zoom;
  placement.isInMetres = false;
  return placement;
}

Frame Placer::place(Frame frame) {
  if (transform_ == creator::FrameTransform()) return frame;
  views_.assign(frame.begin(), frame.end());
  rows_.resize(frame.size());
  for (std::size_t i = 0; i < frame.size(); ++i) place(views_[i], rows_[i]);
  return views_;
}

void Placer::place(ParticleView& view, Rows& rows) const {
  const auto column = [&](Attribute attribute) -> Column& {
    return view.columns[static_cast<std::size_t>(attribute)];
  };
  remap(std::span(view.columns).first<3>(), view.count, transform_.axes, transform_.offset, rows.places);
  if (view.heading[0].varies()) remap(view.heading, view.count, transform_.axes, {}, rows.headings);
  const auto [wide, high] =
      view.links ? std::array{transform_.trailWidth, transform_.trailWidth} : transform_.size;
  if (wide != high && !view.height) view.height = column(Attribute::Size);
  if (view.height) rescale(*view.height, view.count, high, 0, rows.heights);
  rescale(column(Attribute::Size), view.count, wide, 0, rows.widths);
  rescale(column(Attribute::Rotation), view.count, transform_.sense, -transform_.degrees, rows.rotations);
}

measure::Playback placedPlayback(const std::string& path, const Effect& effect,
                                 const creator::Placement& placement,
                                 const measure::ReplaySettings& settings) {
  std::unique_ptr<measure::FrameSource> source =
      std::make_unique<measure::EffectSource>(path, turned(effect, placement), settings);
  if (placement.frames != creator::FrameTransform())
    source = std::make_unique<PlacedSource>(std::move(source), placement);
  return {std::move(source), settings};
}

OrFinding<measure::Cost> placedCost(const std::string& path, const Effect& effect,
                                    const creator::Placement& placement,
                                    std::span<const image::Texture> textures,
                                    const measure::ReplaySettings& usual, measure::ScreenSize screen,
                                    std::uint32_t runs) {
  OrFinding<measure::Cost> cost = measure::measureCost(path, effect, textures, usual, screen, runs);
  if (!cost || placement.atOrigin() == creator::Placement()) return cost;
  const measure::Playback playback = placedPlayback(path, effect, onScreen(placement, screen),
                                                    measure::peakReplayOf(effect, usual).settings);
  OrFinding<measure::Cost> fill = measure::measureCost(
      *playback.source, measure::CostMeter(effect, textures, screen), playback.settings, runs);
  if (!fill) return fill;
  cost->coveredArea = fill->coveredArea;
  cost->coveredFrame = fill->coveredFrame;
  cost->overdraw = fill->overdraw;
  return cost;
}

}  // namespace fx::particles
