#include "kinds/scene/stage.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "kinds/scene/grid_picture.h"
#include "kinds/scene/panel.h"
#include "kinds/scene/pictures.h"
#include "kinds/scene/run_usage.h"
#include "render/srgb.h"
#include "scene/geometry.h"

namespace fx::scene {
namespace {

/// White, with an edge that stays smooth at half its size.
render::EmitterMaterial discMaterial() {
  constexpr std::uint32_t kSide = 64;
  constexpr double kRadius = kSide / 2.0;
  image::Image disc = image::blankImage(kSide, kSide);
  for (std::uint32_t y = 0; y < kSide; ++y) {
    for (std::uint32_t x = 0; x < kSide; ++x) {
      const double inside = kRadius - std::hypot(x + 0.5 - kRadius, y + 0.5 - kRadius);
      std::fill_n(disc.at(x, y), 3, 255);
      disc.at(x, y)[3] = static_cast<std::uint8_t>(255 * std::clamp(inside / 2, 0.0, 1.0));
    }
  }
  return {.texture = std::make_shared<const image::Image>(std::move(disc))};
}

/// Turns shapes into quads of `discMaterial`, in the world.
class QuadCanvas final : public Canvas {
 public:
  QuadCanvas(std::vector<sim::Quad>& quads, WorldPoint centre, WorldPoint size, float zoom)
      : camera{.width = static_cast<std::uint32_t>(std::ceil(size.x * zoom)),
               .height = static_cast<std::uint32_t>(std::ceil(size.y * zoom)),
               .center = {centre.x, centre.y},
               .zoom = zoom},
        quads_(quads),
        origin_(camera.project({})) {}

  void box(render::PixelPoint topLeft, render::PixelPoint bottomRight, render::Color color) override {
    add(topLeft, bottomRight, color, 0);
  }

  void dot(render::PixelPoint centre, float radius, render::Color color) override {
    add({centre.x - radius, centre.y - radius}, {centre.x + radius, centre.y + radius}, color, 0.5F);
  }

  const render::Camera camera;

 private:
  /// `reach` is how far the quad's texture goes from the disc's centre.
  void add(render::PixelPoint topLeft, render::PixelPoint bottomRight, render::Color color, float reach) {
    sim::Quad& quad = quads_.emplace_back();
    for (std::size_t corner = 0; corner < quad.size(); ++corner) {
      const bool isRight = corner % 2 == 1;
      const bool isTop = corner >= 2;
      quad[corner] = {((isRight ? bottomRight.x : topLeft.x) - origin_.x) / camera.zoom,
                      (origin_.y - (isTop ? topLeft.y : bottomRight.y)) / camera.zoom,
                      0,
                      isRight ? 0.5F + reach : 0.5F - reach,
                      isTop ? 0.5F - reach : 0.5F + reach,
                      {color.r, color.g, color.b, color.a}};
    }
  }

  std::vector<sim::Quad>& quads_;
  render::PixelPoint origin_;
};

void convertTints(std::span<sim::Quad> quads, ColorSpace from, ColorSpace to) {
  if (from == to) return;
  const render::SrgbTables& tables = render::SrgbTables::get();
  for (sim::Quad& quad : quads) {
    for (sim::Vertex& vertex : quad) {
      for (std::uint8_t& byte : std::span(vertex.rgba).first<3>()) {
        const float share = static_cast<float>(byte) / 255;
        byte = static_cast<std::uint8_t>(
            std::lround(255 * (to == ColorSpace::Linear ? tables.toLinear(share) : tables.toSrgb(share))));
      }
    }
  }
}

/// A cell's side for `drawGrid` and `drawSprites`, at which they draw every detail.
constexpr float kFullDetailSide = 32;

WorldPoint extentOf(const FireGrid& grid) {
  return {static_cast<float>(grid.size.x) * grid.cellSize, static_cast<float>(grid.size.y) * grid.cellSize};
}

/// Every quad goes to the page in every frame. So a large grid gets plain cells, a huge one only a sample of
/// them, and both get details only where the scene's camera looks.
void addGrid(std::vector<sim::Quad>& quads, const FireGrid& grid, const Runner& runner) {
  constexpr float kMostDetailedCells = 4096;
  const auto cellsIn = [&](WorldPoint size) {
    return std::ceil(size.x / grid.cellSize) * std::ceil(size.y / grid.cellSize);
  };
  const auto draw = [&](WorldPoint centre, WorldPoint size, float side) {
    QuadCanvas canvas(quads, centre, size, side / grid.cellSize);
    drawGrid(canvas, canvas.camera, grid, runner.state(), &runner.shown());
  };
  const auto cells = static_cast<float>(runner.state().tiles.size());
  if (cells <= kMostDetailedCells) return draw({}, extentOf(grid), kFullDetailSide);
  draw({}, extentOf(grid), std::sqrt(kMostDetailedCells / cells));
  const CameraView& view = runner.shown().view;
  if (cellsIn(view.size) <= kMostDetailedCells) draw(view.centre, view.size, kFullDetailSide);
}

/// Shows all that the scene's camera ever sees.
render::Camera cameraOverPath(const SceneCamera& played) {
  const auto [left, right] =
      std::ranges::minmax(played.path, {}, [](const Waypoint& point) { return point.position.x; });
  const auto [bottom, top] =
      std::ranges::minmax(played.path, {}, [](const Waypoint& point) { return point.position.y; });
  const float side = std::max(right.position.x - left.position.x + played.size.x,
                              top.position.y - bottom.position.y + played.size.y);
  render::Camera camera{
      .center = {(left.position.x + right.position.x) / 2, (bottom.position.y + top.position.y) / 2}};
  camera.zoom = static_cast<float>(camera.width) / side;
  return camera;
}

/// The edge of what the player sees, unless that is the grid's, and while the governor saves, the circle
/// beyond which it does. Its lines are one pixel wide at `zoom`.
void addCameraMarks(std::vector<sim::Quad>& quads, const Runner& runner, float zoom) {
  constexpr render::Color kMark{140, 170, 210, 170};
  const CameraView& view = runner.shown().view;
  QuadCanvas canvas(quads, view.centre, view.size, zoom);
  const auto width = static_cast<float>(canvas.camera.width);
  const auto height = static_cast<float>(canvas.camera.height);
  const std::optional<FireGrid>& grid = runner.scene().fire;
  if (!grid || view.centre != WorldPoint{} || view.size != extentOf(*grid)) {
    for (const float x : {-1.0F, width}) canvas.box({x, 0}, {x + 1, height}, kMark);
    for (const float y : {-1.0F, height}) canvas.box({-1, y}, {width + 1, y + 1}, kMark);
  }
  if (runner.usage().stage == DetailStage::Full) return;
  constexpr int kDots = 72;
  const float radius = view.farDistance * canvas.camera.zoom;
  for (int dot = 0; dot < kDots; ++dot) {
    const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(dot) / kDots;
    canvas.dot({width / 2 + radius * std::cos(angle), height / 2 + radius * std::sin(angle)}, 1.2F, kMark);
  }
}

gate::Meter countMeter(std::string name, std::size_t count, std::optional<double> limit = {}) {
  return {std::move(name), static_cast<double>(count), limit};
}

/// 16.6 stays 16.6, which a float made wider does not.
gate::Meter frameTimeMeter(float ms, const DeviceProfile& profile) {
  const auto rounded = [](double value) { return std::round(value * 1000) / 1000; };
  return {"Frame time", rounded(ms), rounded(profile.frameBudgetMs), "ms"};
}

gate::Meter governorMeter(DetailStage stage) {
  return {
      .name = "Governor", .value = static_cast<double>(stage), .words = std::string(kStageNames.of(stage))};
}

class SceneStage final : public gate::Stage {
 public:
  SceneStage(LoadedScene loaded, Textures textures)
      : loaded_(std::move(loaded)),
        profile_(loaded_.options.profile.value()),
        textures_(std::move(textures)),
        materials_(materialsOf(loaded_, textures_)),
        overview_(cameraOverPath(loaded_.scene.camera)) {
    const RunOptions& options = loaded_.options;
    facts = {.fps = options.fps,
             .frames = options.frames.value_or(framesFor(loaded_.scene.duration, options.fps)),
             .poke = loaded_.scene.fire ? "Ignite" : "",
             .pokesAtPlace = loaded_.scene.fire.has_value(),
             .materials = materials_.all};
    facts.materials.push_back(discMaterial());
    // The page blends a whole picture in one space, so all else is brought into that of the first effect.
    for (render::EmitterMaterial& material : facts.materials)
      material.colorSpace = facts.materials[0].colorSpace;
    for (std::size_t i = 0; i < textures_.size(); ++i) {
      facts.reads.push_back(loaded_.inputs[i].place.absolute);
      for (const image::Texture& texture : textures_[i]) {
        if (!texture.path.empty() && std::ranges::count(facts.reads, texture.path) == 0)
          facts.reads.push_back(texture.path);
      }
    }
  }

  void restart() override { runner_ = loaded_.start(); }

  void act(const gate::Gesture& gesture) override {
    const std::optional<FireGrid>& grid = loaded_.scene.fire;
    if (!grid || gesture.kind != gate::Gesture::Kind::Poke) return;
    if (const auto cell = cellUnder(*grid, {gesture.place[0], gesture.place[1]})) runner_->ignite(*cell);
  }

  std::optional<Finding> advance() override {
    runner_->advance();
    return faultOf(*runner_, loaded_.path);
  }

  gate::Shot shot(const Vec3& right, const Vec3& up) override {
    gate::Shot shot{.meters = meters()};
    const PresentedFrame& shown = runner_->shown();
    if (loaded_.scene.fire) addGrid(shot.quads, *loaded_.scene.fire, *runner_);
    const float spriteSize = spriteSizeIn(loaded_.scene);
    QuadCanvas canvas(shot.quads, {}, {}, kFullDetailSide / spriteSize);
    drawSprites(canvas, canvas.camera, shown, spriteSize);
    addCameraMarks(shot.quads, *runner_, overview_.zoom);
    shot.batches.push_back({.material = static_cast<std::uint32_t>(materials_.all.size()),
                            .quads = static_cast<std::uint32_t>(shot.quads.size())});
    const ColorSpace space = facts.materials[0].colorSpace;
    convertTints(shot.quads, ColorSpace::Srgb, space);
    const std::vector<std::size_t> indices = materials_.indicesIn(shown);
    for (std::size_t view = 0; view < indices.size(); ++view) {
      shot.add(shown.particles[view], facts.materials, static_cast<std::uint32_t>(indices[view]),
               {.right = right, .up = up});
      convertTints(std::span(shot.quads).last(shot.batches.back().quads),
                   materials_.all[indices[view]].colorSpace, space);
    }
    return shot;
  }

  OrFinding<gate::Survey> survey() override {
    gate::Survey survey{.series = {{"Particles asked for"}, {"Particles granted"}}, .camera = overview_};
    const auto runner = loaded_.start();
    const RunUsage run = measureRunUsage(*runner, loaded_, textures_, profile_, [&] {
      survey.series[0].values.push_back(runner->usage().asked.particles);
      survey.series[1].values.push_back(runner->usage().granted.particles);
    });
    if (std::optional<Finding> fault = faultOf(*runner, loaded_.path)) return *std::move(fault);
    std::vector<gate::Meter>& worst = survey.meters;
    worst = {countMeter("Particles asked", run.particles.value, profile_.particles),
             countMeter("Sprites", run.sprites.value)};
    if (loaded_.scene.fire) {
      worst.insert(worst.end(), {countMeter("Lights asked", run.lights.value, profile_.lights),
                                 countMeter("Voices asked", run.voices.value, profile_.voices)});
    }
    worst.insert(worst.end(), {{"Fill", run.screens.value, profile_.screens, "screens"},
                               countMeter("Draw calls", run.drawCalls.value, profile_.sceneDrawCalls),
                               frameTimeMeter(run.frameMs.value, profile_),
                               governorMeter(run.stage.value)});
    return survey;
  }

 private:
  std::vector<gate::Meter> meters() const {
    const FrameUsage& usage = runner_->usage();
    std::vector<gate::Meter> all{countMeter("Particles asked", usage.asked.particles, profile_.particles),
                                 countMeter("Particles granted", usage.granted.particles, profile_.particles),
                                 countMeter("Sprites", usage.granted.sprites)};
    if (loaded_.scene.fire) {
      all.insert(all.end(), {countMeter("Fires", runner_->state().fires.size()),
                             countMeter("Lights", usage.granted.lights, profile_.lights),
                             countMeter("Voices", usage.granted.voices, profile_.voices)});
    }
    all.insert(all.end(), {frameTimeMeter(usage.frameMs, profile_), governorMeter(usage.stage)});
    return all;
  }

  LoadedScene loaded_;
  DeviceProfile profile_;
  Textures textures_;
  SceneMaterials materials_;
  render::Camera overview_;
  std::unique_ptr<Runner> runner_;
};

}  // namespace

OrFindings<std::unique_ptr<gate::Stage>> stageOf(const gate::Asset& asset,
                                                 std::span<const Assignment> trials) {
  OrFindings<LoadedScene> loaded = playableScene(asset, budgetedSettingsOf(asset), {});
  if (!loaded) return loaded.error();
  applyTrials(*loaded, trials);
  Findings forValidate;
  OrFinding<Textures> textures = resolveTextures(*loaded, forValidate);
  if (!textures) return Findings{textures.error()};
  return std::unique_ptr<gate::Stage>(std::make_unique<SceneStage>(*std::move(loaded), *std::move(textures)));
}

}  // namespace fx::scene
