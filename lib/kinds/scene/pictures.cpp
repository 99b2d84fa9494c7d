#include "kinds/scene/pictures.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "base/limits.h"
#include "base/rules/reading.h"
#include "kinds/scene/grid_picture.h"
#include "kinds/scene/run_usage.h"
#include "render/drawing.h"
#include "render/renderer.h"
#include "render/sight.h"

namespace fx::scene {
namespace {

/// The pixels that particles may fill when nobody chose a size.
constexpr std::uint64_t kMostFill = 6'000'000'000;
/// Narrower pictures have no caption.
constexpr std::uint32_t kCaptionWidth = 480;

std::string captionOf(const Runner& runner) {
  const FrameUsage& usage = runner.usage();
  return fmt::format("particles {}/{}  sprites {}  lights {}/{}  voices {}/{}  stage {}",
                     usage.granted.particles, usage.asked.particles, usage.granted.sprites,
                     usage.granted.lights, usage.asked.lights, usage.granted.voices, usage.asked.voices,
                     static_cast<int>(usage.stage));
}

/// Darkens the picture toward its corners.
void drawVignette(image::Image& picture, float strength) {
  const auto offCentre = [](std::uint32_t at, std::uint32_t size) {
    return (2 * static_cast<float>(at) + 1) / static_cast<float>(size) - 1;
  };
  std::uint8_t* pixel = picture.rgba.data();
  for (std::uint32_t row = 0; row < picture.height; ++row) {
    for (std::uint32_t column = 0; column < picture.width; ++column, pixel += 4) {
      const float x = offCentre(column, picture.width);
      const float y = offCentre(row, picture.height);
      const float kept = 1 - strength * std::max(x * x + y * y - 0.6F, 0.0F) / 2;
      for (int channel = 0; channel < 3; ++channel) {
        pixel[channel] = static_cast<std::uint8_t>(static_cast<float>(pixel[channel]) * kept);
      }
    }
  }
}

class CameraPictures {
 public:
  CameraPictures(LoadedScene loaded, const render::PictureOptions& options)
      : loaded_(std::move(loaded)), options_(options) {}

  /// Finds the textures and the highlight.
  OrFinding<render::Timeline> prepare(Findings& findings) {
    const OrFinding<Textures> textures = resolveTextures(loaded_, findings);
    if (!textures) return textures.error();
    materials_ = materialsOf(loaded_, *textures);
    render::Sight sight(materials_.all, options_.background);
    sight.ground = options_.ground;
    sight.overdraw = options_.overdraw;
    const auto runner = loaded_.start();
    render::Timeline timeline{.fps = loaded_.options.fps, .frames = runner->lastFrame()};
    render::Showing best = render::Showing::Absent;
    Peak<std::uint32_t> asked;
    while (runner->advance()) {
      const PresentedFrame& shown = runner->shown();
      sight.camera = cameraFor(shown);
      render::Showing showing = sight.survey(shown.particles, materials_.indicesIn(shown)).best;
      if (showing == render::Showing::Absent && runner->usage().pooled > 0)
        showing = render::Showing::OutOfView;
      const bool hasScenery =
          !options_.overdraw && isFront() && (loaded_.scene.fire || !shown.sprites.empty());
      if (hasScenery) showing = render::Showing::Seen;
      best = std::max(best, showing);
      if (showing != render::Showing::Seen) continue;
      timeline.shown.push_back(runner->frame());
      asked.add(runner->usage().asked.particles, runner->frame());
    }
    if (!timeline.shown.empty()) timeline.highlight = std::max(asked.frame, timeline.shown.front());
    timeline.whyEmpty = render::reasonFor(best);
    runner_ = loaded_.start();
    if (std::optional<Finding> fault = faultOf(*runner, loaded_.path)) return *std::move(fault);
    return timeline;
  }

  std::optional<Finding> refusalOf(std::span<const std::uint32_t> frames) const {
    if (options_.sizeChosen) return std::nullopt;
    const auto runner = loaded_.start();
    std::uint64_t fill = 0;
    for (const std::uint32_t frame : frames) {
      while (runner->frame() < frame && runner->advance()) {
      }
      fill +=
          render::fillOf(runner->shown().particles, materialsIn(runner->shown()), cameraFor(runner->shown()));
      if (auto excess = render::excessOfFill(loaded_.path, fill, kMostFill, options_)) return excess;
    }
    return std::nullopt;
  }

  OrFinding<image::Image> picture(std::uint32_t frame) {
    while (runner_->frame() < frame && runner_->advance()) {
    }
    const PresentedFrame& shown = runner_->shown();
    const render::Camera camera = cameraFor(shown);
    const std::vector<render::EmitterMaterial> materials = materialsIn(shown);
    fill_ += render::fillOf(shown.particles, materials, camera);
    if (auto excess = render::excessOfFill(loaded_.path, fill_, kMostFill, options_)) return *excess;

    image::Image picture = render::backgroundPicture(camera.width, camera.height, options_.background);
    if (options_.overdraw) {
      render::drawHeatMap(picture, render::quadsPerPixel(shown.particles, materials, camera),
                          options_.background);
      return picture;
    }
    const std::optional<FireGrid>& grid = loaded_.scene.fire;
    PictureCanvas canvas(picture);
    if (grid && isFront()) drawGrid(canvas, camera, *grid, runner_->state(), &shown);
    if (isFront()) drawSprites(canvas, camera, shown, spriteSizeIn(loaded_.scene));
    renderer_.draw(picture, shown.particles, materials, camera,
                   {.ground = options_.ground, .threads = options_.threads});
    if (shown.screen.vignette > 0) drawVignette(picture, shown.screen.vignette);
    drawCaption(picture);
    return picture;
  }

 private:
  std::vector<render::EmitterMaterial> materialsIn(const PresentedFrame& shown) const {
    std::vector<render::EmitterMaterial> materials;
    materials.reserve(shown.emitters.size());
    for (const std::size_t index : materials_.indicesIn(shown)) materials.push_back(materials_.all[index]);
    return materials;
  }

  bool isFront() const { return options_.view.value_or(render::View::Front) == render::View::Front; }

  int captionScale() const { return static_cast<int>(options_.width / kCaptionWidth); }

  int captionHeight() const {
    const int height = captionScale() * (render::kGlyphHeight + 6);
    return 4 * height <= static_cast<int>(options_.height) ? height : 0;
  }

  /// Fits the scene's camera into the room above the caption.
  render::Camera cameraFor(const PresentedFrame& shown) const {
    auto camera =
        render::Camera::of(options_.view.value_or(render::View::Front), options_.width, options_.height);
    const auto caption = static_cast<float>(captionHeight());
    camera.zoom =
        options_.zoom.value_or(std::min(static_cast<float>(camera.width) / shown.view.size.x,
                                        (static_cast<float>(camera.height) - caption) / shown.view.size.y));
    const WorldPoint centre{shown.view.centre.x + shown.screen.shake.x,
                            shown.view.centre.y + shown.screen.shake.y};
    camera.center = options_.center.value_or(std::array{centre.x, centre.y - caption / 2 / camera.zoom});
    return camera;
  }

  void drawCaption(image::Image& picture) const {
    if (captionHeight() == 0) return;
    const int scale = captionScale();
    const int top = static_cast<int>(picture.height) - captionHeight();
    render::fillRect(picture, {0, top, static_cast<int>(picture.width), captionHeight()}, {14, 14, 18});
    render::drawLabel(picture, 6 * scale, top + 4 * scale, captionOf(*runner_), {214, 214, 220}, scale);
  }

  LoadedScene loaded_;
  render::PictureOptions options_;
  SceneMaterials materials_;

  std::unique_ptr<Runner> runner_;
  render::Renderer renderer_;
  std::uint64_t fill_ = 0;
};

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

/// Plays a scene's logic a second time, as pictures are asked for.
struct GridPictures {
  LoadedScene loaded;
  std::unique_ptr<Runner> runner;

  image::Image draw(std::uint32_t frame) {
    if (!runner || runner->frame() > frame) runner = loaded.start();
    while (runner->frame() < frame && runner->advance()) {
    }
    if (!loaded.scene.fire) return {};
    const FireGrid& grid = *loaded.scene.fire;
    const render::Camera camera = cameraOver(grid);
    image::Image picture = render::backgroundPicture(camera.width, camera.height, render::Background::Dark);
    PictureCanvas canvas(picture);
    drawGrid(canvas, camera, grid, runner->state(), nullptr);
    return picture;
  }
};

using DrawFrame = decltype(render::Footage::picture);

DrawFrame gridPictures(LoadedScene loaded) {
  loaded.options.profile.reset();
  const auto pictures = std::make_shared<GridPictures>(GridPictures{std::move(loaded)});
  return [pictures](std::uint32_t frame) { return pictures->draw(frame); };
}

/// Smaller, because particles compress badly.
render::Footage cameraFootage(LoadedScene loaded, const render::Timeline& timeline) {
  Findings forValidate;
  auto made = footageOf(std::move(loaded), {.width = 360, .height = 240}, forValidate);
  if (made) return *std::move(made);
  return {timeline, [fault = made.error().front()](std::uint32_t /*frame*/) { return fault; }};
}

}  // namespace

std::vector<std::size_t> SceneMaterials::indicesIn(const PresentedFrame& shown) const {
  std::vector<std::size_t> indices;
  indices.reserve(shown.emitters.size());
  for (const ViewOrigin& place : shown.emitters) indices.push_back(firsts[place.effect] + place.emitter);
  return indices;
}

SceneMaterials materialsOf(const LoadedScene& loaded, const Textures& textures) {
  SceneMaterials materials;
  for (std::size_t i = 0; i < loaded.effects.size(); ++i) {
    materials.firsts.push_back(materials.all.size());
    for (auto& material : render::materialsOf(loaded.effects[i], textures[i]))
      materials.all.push_back(std::move(material));
  }
  return materials;
}

OrFindings<render::Footage> footageOf(LoadedScene loaded, const render::PictureOptions& options,
                                      Findings& findings) {
  const auto pictures = std::make_shared<CameraPictures>(std::move(loaded), options);
  const OrFinding<render::Timeline> timeline = pictures->prepare(findings);
  if (!timeline) return Findings{timeline.error()};
  return render::Footage{
      *timeline, [pictures](std::uint32_t frame) { return pictures->picture(frame); },
      [pictures](std::span<const std::uint32_t> frames) { return pictures->refusalOf(frames); }};
}

std::optional<gate::Illustration> illustrateRun(LoadedScene loaded) {
  gate::Illustration shown{.series = emptyCharts(kChartTitles.size())};
  render::Timeline& timeline = shown.footage.timeline;
  timeline.fps = loaded.options.fps;
  {
    const auto runner = loaded.start();
    // A restored run has nothing to chart before its state.
    for (gate::Series& chart : shown.series) chart.values.resize(runner->frame());
    while (runner->advance()) addToCharts(*runner, shown.series);
    if (runner->fault() != RunFault::None) return std::nullopt;
    timeline.frames = runner->lastFrame();
  }
  const std::uint32_t step = std::max(timeline.fps / kPicturesPerSecond, 1U);
  for (std::uint32_t frame = 1; frame <= timeline.frames; frame += step) shown.pictureFrames.push_back(frame);
  if (loaded.scene.fire) {
    shown.footage.picture = gridPictures(std::move(loaded));
    return shown;
  }
  shown.footage = cameraFootage(std::move(loaded), timeline);
  // The picture that stands for the highlight's tenth of a second is the highlight's own.
  const std::size_t slot = (timeline.highlight - 1) / step;
  if (slot < shown.pictureFrames.size()) shown.pictureFrames[slot] = timeline.highlight;
  return shown;
}

std::optional<gate::Illustration> illustrateRecord(const Record& record) {
  if (!record.presentation) return std::nullopt;
  const std::vector<RecordedFrame>& frames = record.presentation->frames;
  gate::Illustration shown{.footage = {{record.settings.fps, static_cast<std::uint32_t>(frames.size())}},
                           .series = emptyCharts(kFrameCounts.size())};
  for (const RecordedFrame& frame : frames) {
    for (std::size_t i = 0; i < frame.counts.size(); ++i) shown.series[i].values.push_back(frame.counts[i]);
  }
  return shown;
}

}  // namespace fx::scene
