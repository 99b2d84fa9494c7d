#include "scene/illustration.h"

#include <algorithm>
#include <memory>

#include "render/drawing.h"
#include "scene/grid_picture.h"

namespace fx::scene {
namespace {

constexpr std::uint32_t kPictureWidth = 480;
constexpr std::uint32_t kPicturesPerSecond = 5;

/// The first are those of `kFrameCounts`, in its order.
constexpr std::array<std::string_view, 10> kChartTitles{"Particles asked for",
                                                        "Particles granted",
                                                        "Sprites in place of particles",
                                                        "Lights granted",
                                                        "Voices granted",
                                                        "Detail stage",
                                                        "Fires",
                                                        "Lights asked for",
                                                        "Voices asked for",
                                                        "Frame time, ms"};

std::vector<replay::Series> emptyCharts(std::size_t count) {
  std::vector<replay::Series> charts(count);
  for (std::size_t i = 0; i < count; ++i) charts[i].name = kChartTitles[i];
  return charts;
}

void addToCharts(const Runner& runner, std::vector<replay::Series>& charts) {
  auto chart = charts.begin();
  const auto add = [&](auto... values) { ((chart++)->values.push_back(static_cast<double>(values)), ...); };
  const FrameUsage& usage = runner.usage();
  add(usage.asked.particles, usage.granted.particles, usage.granted.sprites, usage.granted.lights,
      usage.granted.voices, static_cast<int>(usage.stage), runner.state().fires.size(), usage.asked.lights,
      usage.asked.voices, usage.frameMs);
}

/// Whole pixels to a cell where they fit, so that equal cells compress well.
render::Camera cameraOver(const FireGrid& grid) {
  const auto longer = static_cast<std::uint32_t>(std::max(grid.size.x, grid.size.y));
  const float side = longer <= kPictureWidth ? static_cast<float>(std::uint32_t{kPictureWidth / longer})
                                             : static_cast<float>(kPictureWidth) / static_cast<float>(longer);
  const auto pixels = [&](std::int32_t cells) {
    return std::max(static_cast<std::uint32_t>(static_cast<float>(cells) * side), 1U);
  };
  return {.width = pixels(grid.size.x), .height = pixels(grid.size.y), .zoom = side / grid.cellSize};
}

/// Plays a production a second time, as pictures are asked for.
struct GridFilm {
  Production production;
  std::unique_ptr<Runner> runner;

  image::Image draw(std::uint32_t frame) {
    if (!runner || runner->frame() > frame) runner = production.start();
    while (runner->frame() < frame && runner->advance()) {
    }
    if (!production.scene.fire) return {};
    const FireGrid& grid = *production.scene.fire;
    const render::Camera camera = cameraOver(grid);
    image::Image picture = render::backgroundPicture(camera.width, camera.height, render::Background::Dark);
    drawGrid(picture, camera, grid, runner->state(), nullptr);
    drawSprites(picture, camera, runner->shown(), grid.cellSize);
    return picture;
  }
};

}  // namespace

std::optional<replay::Illustration> illustrateRun(Production production) {
  const auto film = std::make_shared<GridFilm>(GridFilm{std::move(production)});
  const auto runner = film->production.start();
  replay::Illustration shown{.frames = runner->lastFrame(),
                             .fps = runner->options().fps,
                             .series = emptyCharts(kChartTitles.size())};
  while (runner->advance()) addToCharts(*runner, shown.series);
  if (runner->fault() != Fault::None) return std::nullopt;
  if (!film->production.scene.fire) return shown;
  const std::uint32_t step = std::max(shown.fps / kPicturesPerSecond, 1U);
  for (std::uint32_t frame = 1; frame <= shown.frames; frame += step) shown.pictureFrames.push_back(frame);
  shown.draw = [film](std::uint32_t frame) { return film->draw(frame); };
  return shown;
}

std::optional<replay::Illustration> illustrateRecord(const Record& record) {
  if (!record.presentation) return std::nullopt;
  const std::vector<RecordedFrame>& frames = record.presentation->frames;
  replay::Illustration shown{.frames = static_cast<std::uint32_t>(frames.size()),
                             .fps = record.settings.fps,
                             .series = emptyCharts(kFrameCounts.size())};
  for (const RecordedFrame& frame : frames) {
    for (std::size_t i = 0; i < frame.counts.size(); ++i) shown.series[i].values.push_back(frame.counts[i]);
  }
  return shown;
}

}  // namespace fx::scene
