#include "kinds/scene/footage.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/rules/reading.h"
#include "kinds/scene/grid_picture.h"
#include "kinds/scene/run_usage.h"
#include "kinds/scene/textures.h"
#include "render/drawing.h"
#include "render/renderer.h"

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

class SceneFootage final : public render::Footage {
 public:
  SceneFootage(Production production, const render::PictureOptions& options)
      : production_(std::move(production)), options_(options) {}

  /// Finds the textures and the highlight. Returns the finding that ended the run, if any.
  std::optional<Finding> survey(textures::TextureLibrary& library, Findings& findings) {
    const Result<Textures, Finding> textures = resolveTextures(production_, library, findings);
    if (!textures) return textures.error();
    for (std::size_t i = 0; i < production_.effects.size(); ++i)
      materials_.push_back(render::materialsOf(production_.effects[i], (*textures)[i]));
    const auto runner = production_.start();
    Peak<std::uint32_t> asked;
    while (runner->advance()) asked.add(runner->usage().asked.particles, runner->frame());
    timeline_ = {.fps = production_.options.fps,
                 .frames = runner->lastFrame(),
                 .highlight = std::max(asked.frame, 1U),
                 .empty = !production_.scene.fire && asked.value == 0};
    runner_ = production_.start();
    return faultOf(*runner, production_.path);
  }

  Timeline timeline() const override { return timeline_; }

  OrFinding<image::Image> picture(std::uint32_t frame) override {
    while (runner_->frame() < frame && runner_->advance()) {
    }
    const PresentedFrame& shown = runner_->shown();
    const render::Camera camera = cameraFor(shown);
    fill_ += render::fillOf(shown.particles, camera);
    if (auto excess = render::excessOfFill(production_.path, fill_, kMostFill, options_)) return *excess;
    std::vector<render::EmitterMaterial> materials;
    materials.reserve(shown.emitters.size());
    for (const ViewOrigin& place : shown.emitters)
      materials.push_back(materials_[place.effect][place.emitter]);

    image::Image picture = render::backgroundPicture(camera.width, camera.height, options_.background);
    if (options_.overdraw) {
      render::drawHeatMap(picture, render::quadsPerPixel(shown.particles, materials, camera),
                          options_.background);
      return picture;
    }
    const std::optional<FireGrid>& grid = production_.scene.fire;
    if (grid && isFront()) drawGrid(picture, camera, *grid, runner_->state(), &shown);
    if (isFront()) drawSprites(picture, camera, shown, grid ? grid->cellSize : shown.view.size.y / 12);
    renderer_.draw(picture, shown.particles, materials, camera,
                   {.ground = options_.ground, .threads = options_.threads});
    if (shown.screen.vignette > 0) drawVignette(picture, shown.screen.vignette);
    drawCaption(picture);
    return picture;
  }

 private:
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

  Production production_;
  render::PictureOptions options_;
  /// By effect and emitter.
  std::vector<std::vector<render::EmitterMaterial>> materials_;
  Timeline timeline_;
  std::unique_ptr<Runner> runner_;
  render::Renderer renderer_;
  std::uint64_t fill_ = 0;
};

}  // namespace

OrFindings<std::unique_ptr<render::Footage>> sceneFootage(const gate::Subject& subject,
                                                          const PlayChoices& choices,
                                                          const render::PictureOptions& options,
                                                          Findings& findings) {
  auto production = playableProduction(subject.input, subject.settings, choices);
  if (!production) return production.error();
  return productionFootage(*std::move(production), subject.textures, options, findings);
}

OrFindings<std::unique_ptr<render::Footage>> productionFootage(Production production,
                                                               textures::TextureLibrary& textures,
                                                               const render::PictureOptions& options,
                                                               Findings& findings) {
  auto footage = std::make_unique<SceneFootage>(std::move(production), options);
  if (std::optional<Finding> fault = footage->survey(textures, findings)) return Findings{*std::move(fault)};
  return std::unique_ptr<render::Footage>(std::move(footage));
}

}  // namespace fx::scene
