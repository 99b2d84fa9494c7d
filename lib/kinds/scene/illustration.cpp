#include "kinds/scene/illustration.h"

#include <algorithm>
#include <memory>

#include "kinds/scene/footage.h"
#include "kinds/scene/grid_picture.h"
#include "render/drawing.h"

namespace fx::scene {
namespace {

constexpr std::uint32_t kPictureWidth = 480;
constexpr std::uint32_t kPicturesPerSecond = 10;

/// The first are those of `kFrameCounts`, in its order.
constexpr std::array<std::string_view, 10> kChartTitles{
    "Particles asked for", "Particles granted", "Sprites", "Lights granted",
    "Voices granted",      "Detail stage",      "Fires",   "Lights asked for",
    "Voices asked for",    "Frame time, ms"};

std::vector<gate::Series> emptyCharts(std::size_t count) {
  std::vector<gate::Series> charts(count);
  for (std::size_t i = 0; i < count; ++i) charts[i].name = kChartTitles[i];
  return charts;
}

void addToCharts(const Runner& runner, std::vector<gate::Series>& charts) {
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

/// Plays a production's logic a second time, as pictures are asked for.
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

    return picture;
  }
};

using Draw = decltype(gate::Illustration::draw);

Draw gridPictures(Production production) {
  production.options.profile.reset();
  const auto film = std::make_shared<GridFilm>(GridFilm{std::move(production)});
  return [film](std::uint32_t frame) { return film->draw(frame); };
}

/// Smaller, because particles compress badly.
Draw cameraPictures(Production production, textures::TextureLibrary& textures) {
  Findings forValidate;
  auto made = productionFootage(std::move(production), textures, {.width = 360, .height = 240}, forValidate);
  const std::shared_ptr<render::Footage> footage = made ? *std::move(made) : nullptr;
  return [footage](std::uint32_t frame) {
    if (!footage) return image::Image();
    auto picture = footage->picture(frame);
    return picture ? *std::move(picture) : image::Image();
  };
}

}  // namespace

std::optional<gate::Illustration> illustrateRun(Production production, textures::TextureLibrary& textures) {
  gate::Illustration shown{.fps = production.options.fps, .series = emptyCharts(kChartTitles.size())};
  {
    const auto runner = production.start();
    // A restored run has nothing to chart before its state.
    for (gate::Series& chart : shown.series) chart.values.resize(runner->frame());
    while (runner->advance()) addToCharts(*runner, shown.series);
    if (runner->fault() != RunFault::None) return std::nullopt;
    shown.frames = runner->lastFrame();
  }
  const std::uint32_t step = std::max(shown.fps / kPicturesPerSecond, 1U);
  for (std::uint32_t frame = 1; frame <= shown.frames; frame += step) shown.pictureFrames.push_back(frame);
  shown.draw = production.scene.fire ? gridPictures(std::move(production))
                                     : cameraPictures(std::move(production), textures);
  return shown;
}

std::optional<gate::Illustration> illustrateRecord(const Record& record) {
  if (!record.presentation) return std::nullopt;
  const std::vector<RecordedFrame>& frames = record.presentation->frames;
  gate::Illustration shown{.frames = static_cast<std::uint32_t>(frames.size()),
                           .fps = record.settings.fps,
                           .series = emptyCharts(kFrameCounts.size())};
  for (const RecordedFrame& frame : frames) {
    for (std::size_t i = 0; i < frame.counts.size(); ++i) shown.series[i].values.push_back(frame.counts[i]);
  }
  return shown;
}

}  // namespace fx::scene
