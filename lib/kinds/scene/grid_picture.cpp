#include "kinds/scene/grid_picture.h"

#include <algorithm>
#include <cmath>

#include "scene/geometry.h"

namespace fx::scene {
namespace {

using render::Color;

constexpr Color kShadow{0, 0, 0};
constexpr Color kEmber{170, 36, 12};
constexpr Color kCharred{104, 30, 14};
constexpr Color kBlaze{255, 128, 24};
constexpr Color kFlameCore{255, 222, 120};
constexpr Color kAshGrey{104, 100, 98};
constexpr Color kSoot{14, 8, 6};
constexpr Color kHealedOrange{255, 176, 64};
constexpr Color kActorBlue{110, 200, 255};
/// Smaller cells are drawn in one colour.
constexpr float kDetailPixels = 6;

Color colorOf(std::uint32_t rgb) {
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
          static_cast<std::uint8_t>(rgb)};
}

Color mixed(Color from, Color to, float share) {
  const auto channel = [&](float a, float b) { return static_cast<std::uint8_t>(a + (b - a) * share); };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b)};
}

/// Clamped, since converting a float that no int can hold is undefined.
int pixelAt(float position) {
  return static_cast<int>(std::floor(std::clamp(position, -1e6F, 1e6F) + 0.5F));
}

/// Draws within one cell, in shares of its side from its top left corner.
struct CellBrush {
  Canvas& canvas;
  render::PixelPoint corner;
  float side;

  render::PixelPoint at(float x, float y) const { return {corner.x + x * side, corner.y + y * side}; }
  void box(float left, float top, float right, float bottom, Color color) const {
    canvas.box(at(left, top), at(right, bottom), color);
  }
  void inset(float margin, Color color) const { box(margin, margin, 1 - margin, 1 - margin, color); }
  void dot(float x, float y, float radius, Color color) const { canvas.dot(at(x, y), radius * side, color); }
};

CellBrush brushAt(Canvas& canvas, const render::Camera& camera, WorldPoint centre, float size) {
  return {canvas, camera.project({centre.x - size / 2, centre.y + size / 2, 0}), size * camera.zoom};
}

/// Each behaviour has its shape.
void drawObject(const CellBrush& brush, const GridMaterial& material, Color color) {
  const Color dark = mixed(color, kShadow, 0.4F);
  if (material.behavior == BurnBehavior::Explosive) {
    brush.dot(0.5F, 0.5F, 0.44F, dark);
    brush.dot(0.5F, 0.5F, 0.35F, color);
    brush.dot(0.5F, 0.5F, 0.11F, kFlameCore);
  } else if (material.behavior == BurnBehavior::Special) {
    brush.inset(0.08F, dark);
    brush.dot(0.5F, 0.5F, 0.32F, color);
    brush.inset(0.4F, dark);
  } else if (material.behavior == BurnBehavior::Conductor) {
    brush.inset(0, color);
    brush.box(0.2F, 0.3F, 0.55F, 0.38F, mixed(color, {255, 255, 255}, 0.2F));
  } else if (!material.solid) {
    brush.inset(0.04F, dark);
    for (const float x : {0.18F, 0.44F, 0.7F})
      brush.box(x, x == 0.44F ? 0.16F : 0.36F, x + 0.12F, 0.84F, color);
  } else if (material.fuel.flammability > 0) {
    brush.inset(0.06F, dark);
    for (const float y : {0.14F, 0.39F, 0.64F}) brush.box(0.14F, y, 0.86F, y + 0.21F, color);
  } else {
    brush.inset(0, dark);
    brush.box(0.04F, 0.04F, 0.96F, 0.84F, color);
  }
}

void drawRemains(const CellBrush& brush, Condition condition, Color color) {
  if (condition == Condition::Scorched) return;
  brush.box(0.22F, 0.56F, 0.62F, 0.74F, color);
  brush.box(0.5F, 0.34F, 0.76F, 0.5F, color);
  brush.box(0.28F, 0.3F, 0.4F, 0.42F, color);
}

/// A drop, as discs that shrink toward its tip. `height` is a share of the full one.
void drawFlame(const CellBrush& brush, float height) {
  constexpr int kDiscs = 6;
  for (const auto& [scale, color] : {std::pair(1.0F, kBlaze), std::pair(0.62F, kFlameCore)}) {
    for (int disc = 0; disc < kDiscs; ++disc) {
      const float up = static_cast<float>(disc) / kDiscs;
      brush.dot(0.5F, 0.64F - 0.7F * up * height * scale, 0.33F * (1 - up) * scale, color);
    }
  }
}

/// Where no particles or sprites will follow, a fire gets a plain flame.
void drawTile(const CellBrush& brush, const FireGrid& grid, const LogicState& state, Cell cell,
              bool plainFlames) {
  const CellState tile = state.tiles[grid.indexOf(cell)];
  const GridMaterial& material = grid.materials[tile.material];
  const Fire* fire = tile.condition == Condition::Burning ? findFire(state, grid.indexOf(cell)) : nullptr;
  const Color floor = colorOf(grid.materials[kFloor].color);
  Color ground = mixed(floor, kShadow, (cell.x + cell.y) % 2 == 0 ? 0 : 0.1F);
  Color color = colorOf(material.color);
  if (isScorched(state, grid.indexOf(cell))) {
    ground = kSoot;
    color = mixed(color, kSoot, tile.material == kFloor ? 1 : 0.45F);
  }
  if (fire != nullptr) {
    ground = mixed(ground, kEmber, plainFlames ? 1 : 0.15F);
    color = mixed(color, kCharred, 0.5F + 0.4F * fire->burn);
  } else if (tile.condition == Condition::Ash || tile.condition == Condition::Scorched) {
    if (!isScorched(state, grid.indexOf(cell))) ground = mixed(floor, kShadow, 0.6F);
    color = mixed(kAshGrey, kShadow, tile.condition == Condition::Ash ? 0.3F : 0.9F);
  }
  if (brush.side < kDetailPixels)
    return brush.inset(0, fire != nullptr ? mixed(kBlaze, kFlameCore, 0.4F) : color);
  brush.inset(0, ground);
  if (tile.material == kFloor) return;
  if (fire != nullptr && plainFlames) return drawFlame(brush, 0.5F + fire->burn / 2);
  if (tile.condition <= Condition::Burning) return drawObject(brush, material, color);
  drawRemains(brush, tile.condition, color);
}

void drawActor(const CellBrush& brush, const Actor& actor, const ActorKind& kind) {
  const Color color = kind.healing > 0 ? kHealedOrange : kActorBlue;
  if (actor.health == 0) {
    brush.box(0.44F, 0.2F, 0.56F, 0.8F, color);
    brush.box(0.28F, 0.36F, 0.72F, 0.48F, color);
    return;
  }
  brush.dot(0.5F, 0.5F, 0.38F, actor.condition == Condition::Burning ? kBlaze : kShadow);
  brush.dot(0.5F, 0.5F, 0.29F, color);
  for (const float x : {0.39F, 0.61F}) brush.dot(x, 0.44F, actor.fleeing ? 0.08F : 0.05F, kShadow);
}

/// The cells in the picture. Where cells are smaller than a pixel, one stands for `stride` by `stride`.
struct VisibleCells {
  Cell first;
  Cell last;
  std::int32_t stride;

  VisibleCells(const render::Camera& camera, const FireGrid& grid) {
    const render::PixelPoint corner = camera.project(
        {centreOf(grid, {}).x - grid.cellSize / 2, centreOf(grid, {}).y + grid.cellSize / 2, 0});
    const float side = std::max(grid.cellSize * camera.zoom, 1e-4F);
    const auto cellAt = [&](float pixels, std::int32_t count) {
      return static_cast<std::int32_t>(std::clamp(pixels / side, 0.0F, static_cast<float>(count - 1)));
    };
    first = {cellAt(-corner.x, grid.size.x), cellAt(-corner.y, grid.size.y)};
    last = {cellAt(static_cast<float>(camera.width) - corner.x, grid.size.x),
            cellAt(static_cast<float>(camera.height) - corner.y, grid.size.y)};
    stride = std::max(static_cast<std::int32_t>(1 / side), 1);
  }
};

/// Tints the cells around a light. A baked glow reaches less far, and is dimmer.
void drawLight(Canvas& canvas, const render::Camera& camera, const FireGrid& grid, const Light& light,
               bool dynamic) {
  const float radius = dynamic ? light.radius : grid.cellSize * 1.6F;
  const float peak = light.brightness * (dynamic ? 50.0F : 20.0F);
  const WorldPoint origin = centreOf(grid, {});
  const Cell centre{pixelAt((light.position.x - origin.x) / grid.cellSize),
                    pixelAt((origin.y - light.position.y) / grid.cellSize)};
  Color tint = mixed(kBlaze, {255, 255, 255}, dynamic ? light.whiteness / 3 : 0);
  forCellsAround(grid, centre, static_cast<std::int32_t>(radius / grid.cellSize), [&](Cell cell) {
    const float nearness = std::max(1 - distanceBetween(centreOf(grid, cell), light.position) / radius, 0.0F);
    tint.a = static_cast<std::uint8_t>(peak * nearness);
    if (tint.a > 0) brushAt(canvas, camera, centreOf(grid, cell), grid.cellSize).inset(0, tint);
  });
}

}  // namespace

void PictureCanvas::box(render::PixelPoint topLeft, render::PixelPoint bottomRight, Color color) {
  const int x = pixelAt(topLeft.x);
  const int y = pixelAt(topLeft.y);
  render::fillRect(picture_, {x, y, pixelAt(bottomRight.x) - x, pixelAt(bottomRight.y) - y}, color);
}

void PictureCanvas::dot(render::PixelPoint centre, float radius, Color color) {
  render::drawDot(picture_, centre, radius, color);
}

void drawGrid(Canvas& canvas, const render::Camera& camera, const FireGrid& grid, const LogicState& state,
              const PresentedFrame* shown) {
  const VisibleCells window(camera, grid);

  for (std::int32_t y = window.first.y; y <= window.last.y; y += window.stride) {
    for (std::int32_t x = window.first.x; x <= window.last.x; x += window.stride) {
      CellBrush brush = brushAt(canvas, camera, centreOf(grid, {x, y}), grid.cellSize);
      brush.side *= static_cast<float>(window.stride);
      drawTile(brush, grid, state, {x, y}, shown == nullptr);
    }
  }
  if (shown != nullptr && grid.cellSize * camera.zoom >= kDetailPixels) {
    for (const Light& glow : shown->glows) drawLight(canvas, camera, grid, glow, false);
    for (const Light& light : shown->lights) drawLight(canvas, camera, grid, light, true);
  }
  for (const Actor& actor : state.actors) {
    drawActor(brushAt(canvas, camera, centreOf(grid, actor.cell), grid.cellSize), actor,
              grid.actorKinds[actor.kind]);
  }
}

float spriteSizeIn(const Scene& scene) {
  return scene.fire ? scene.fire->cellSize : scene.camera.size.y / 12;
}

void drawSprites(Canvas& canvas, const render::Camera& camera, const PresentedFrame& shown, float size) {
  if (size * camera.zoom < kDetailPixels) return;
  // Very many can stand in one place, and would look no different.
  constexpr float kMostPixels = 2e8F;
  const float each = size * camera.zoom * size * camera.zoom;
  const auto count = std::min(shown.sprites.size(), static_cast<std::size_t>(kMostPixels / each) + 1);
  for (const Sprite& sprite : std::span(shown.sprites).first(count)) {
    const CellBrush brush = brushAt(canvas, camera, sprite.position, size);
    const float height = sprite.brightness;
    if (!sprite.isFire) {
      for (const float radius : {0.4F, 0.26F, 0.12F})
        brush.dot(0.5F, 0.5F, radius * height, {220, 230, 255, 90});
      continue;
    }
    drawFlame(brush, height);
  }
}

}  // namespace fx::scene
