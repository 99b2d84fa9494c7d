#include "render/rasteriser.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "render/srgb.h"

namespace fx::render {
namespace {

/// The pixels whose centres lie from `low` up to `high`, among `count`.
PixelRun pixelsBetween(double low, double high, int count) {
  const auto pixel = [&](double edge) {
    const double inside = std::clamp<double>(edge - 0.5, 0, count);
    const int whole = static_cast<int>(inside);
    return whole + (whole < inside ? 1 : 0);
  };
  return {pixel(low), pixel(high)};
}

/// Alpha is multiplied in after the conversion, in linear light.
FloatColor linearTexelOf(const std::uint8_t* rgba, bool premultiply) {
  const SrgbTables& tables = SrgbTables::get();
  const FloatColor stored = FloatColor::ofBytes(rgba);
  const float factor = premultiply ? stored.a() : 1;
  return {tables.toLinear(stored.r()) * factor, tables.toLinear(stored.g()) * factor,
          tables.toLinear(stored.b()) * factor, stored.a()};
}

/// The nearest whole number of 255ths: a float of this size has no fraction.
FloatColor inByteSteps(FloatColor color) {
  const FloatColor shift = FloatColor::all(12582912);
  return (color * FloatColor::all(255) + shift - shift) * FloatColor::all(1.0F / 255);
}

/// What makes fragments of the texels along a row, from a run's start on.
auto shaderOf(const ScreenQuad& quad, int /*row*/, PixelRun /*run*/) {
  return [color = quad.color](FloatColor texel) { return texel * color; };
}

auto shaderOf(const ScreenTriangle& triangle, int row, PixelRun run) {
  const auto each = [&](const auto& read) {
    const auto channel = [&](std::size_t c) { return static_cast<float>(read(triangle.color[c])); };
    return FloatColor(channel(0), channel(1), channel(2), channel(3));
  };
  return [color = each([&](const Slope& slope) { return slope.at(run.first, row); }),
          step = each([](const Slope& slope) { return slope.perColumn; })](FloatColor texel) mutable {
    return (texel * std::exchange(color, color + step)).atLeastZero().atMostOne();
  };
}

/// One row of a quad or a triangle. `combine` makes the new value of a pixel from the fragment, the old value
/// and its index.
template <typename Figure, typename Combine>
void fillRun(FloatColor* pixels, const Figure& figure, const Sampler& sampler, int row, PixelRun run,
             const Combine& combine) {
  Sampler::Fixed x = Sampler::fixedOf(figure.column.at(run.first, row));
  Sampler::Fixed y = Sampler::fixedOf(figure.row.at(run.first, row));
  const Sampler::Fixed dx = Sampler::fixedOf(figure.column.perColumn);
  const Sampler::Fixed dy = Sampler::fixedOf(figure.row.perColumn);
  auto shade = shaderOf(figure, row, run);
  for (int column = run.first; column < run.end; ++column, x += dx, y += dy) {
    pixels[column] = combine(shade(sampler.at(x, y)), pixels[column], column);
  }
}

/// The constants of a blend factor that depends on nothing but the fragment's alpha.
struct AlphaFactor {
  FloatColor constant;
  FloatColor perAlpha;

  static bool covers(std::int32_t factor) {
    return factor == gl::kZero || factor == gl::kOne || factor == gl::kSrcAlpha ||
           factor == gl::kOneMinusSrcAlpha;
  }
  explicit AlphaFactor(std::int32_t factor)
      : constant(blendFactor(factor, {}, {})),
        perAlpha(blendFactor(factor, FloatColor::all(1), {}) - constant) {}

  FloatColor operator()(FloatColor alpha) const { return constant + perAlpha * alpha; }
};

/// The usual case: an sRGB effect, clear of the ground, with a blend by alpha.
template <typename Figure>
void fillPlainRun(FloatColor* pixels, const Figure& figure, const FillSettings& settings, int row,
                  PixelRun run) {
  const AlphaFactor ofSource(settings.blend.source);
  const AlphaFactor ofDestination(settings.blend.destination);
  fillRun(pixels, figure, settings.sampler, row, run, [=](FloatColor source, FloatColor destination, int) {
    const FloatColor alpha = FloatColor::all(source.a());
    return inByteSteps((source * ofSource(alpha) + destination * ofDestination(alpha)).atMostOne());
  });
}

/// Every other case: any pair of factors, linear colour, or a quad that meets the ground.
template <typename Figure>
void fillAnyRun(FloatColor* pixels, const Figure& figure, const FillSettings& settings, int row,
                PixelRun run) {
  const SrgbTables* tables = settings.colorSpace == ColorSpace::Linear ? &SrgbTables::get() : nullptr;
  fillRun(pixels, figure, settings.sampler, row, run, [&](FloatColor source, FloatColor old, int column) {
    const double clearance = figure.clearance.at(column, row);
    if (!(clearance > 0)) return old;
    if (tables != nullptr)
      old = {tables->toLinear(old.r()), tables->toLinear(old.g()), tables->toLinear(old.b()), old.a()};
    FloatColor result = blended(settings.blend, source, old);
    if (clearance < 1) result = mixed(old, result, static_cast<float>(clearance));
    result = result.atMostOne();
    if (tables != nullptr) {
      result = {tables->toSrgb(result.r()), tables->toSrgb(result.g()), tables->toSrgb(result.b()),
                result.a()};
    }
    return inByteSteps(result);
  });
}

template <typename Figure>
void fillFigures(FloatColor* pixels, std::size_t width, std::span<const Figure> figures,
                 const FillSettings& settings, RowShare share) {
  const bool plain = settings.colorSpace == ColorSpace::Srgb && AlphaFactor::covers(settings.blend.source) &&
                     AlphaFactor::covers(settings.blend.destination);
  for (const Figure& figure : figures) {
    const PixelRun rows = figure.footprint.rows();
    const int lead = (share.first + share.every - rows.first % share.every) % share.every;
    for (int row = rows.first + lead; row < rows.end; row += share.every) {
      const PixelRun run = figure.footprint.columnsOf(row);
      // Clearance is linear along the row, so its two ends decide.
      const bool clear = figure.clearance.at(run.first, row) >= 1 && figure.clearance.at(run.end, row) >= 1;
      (plain && clear ? fillPlainRun<Figure> : fillAnyRun<Figure>)(pixels + row * width, figure, settings,
                                                                   row, run);
    }
  }
}

/// The map from the unit square to the picture that takes its corners 0, 1 and 2 to three points.
struct UnitMap {
  PixelPoint origin;
  double ax, ay, ux, uy;
  double area;

  UnitMap(PixelPoint first, PixelPoint right, PixelPoint top)
      : origin(first),
        ax(double{right.x} - first.x),
        ay(double{right.y} - first.y),
        ux(double{top.x} - first.x),
        uy(double{top.y} - first.y),
        area(ax * uy - ay * ux) {}

  bool hasInverse() const { return std::isfinite(area) && std::abs(area) >= 1e-9; }
  /// The two halves of the inverse.
  Slope across() const { return {(origin.y * ux - origin.x * uy) / area, uy / area, -ux / area}; }
  Slope upward() const { return {(origin.x * ay - origin.y * ax) / area, -ay / area, ax / area}; }
};

/// `start + a * across + u * upward`
Slope slopeFrom(double start, double a, const Slope& across, double u, const Slope& upward) {
  return {start + a * across.atOrigin + u * upward.atOrigin, a * across.perColumn + u * upward.perColumn,
          a * across.perRow + u * upward.perRow};
}

}  // namespace

std::optional<Footprint> Footprint::of(const sim::Quad& quad, const Camera& camera) {
  const auto corner = [&](std::size_t i) { return camera.project({quad[i].x, quad[i].y, quad[i].z}); };
  const UnitMap map(corner(0), corner(1), corner(2));
  if (!map.hasInverse()) return std::nullopt;

  const auto reach = [](double start, double a, double b, std::uint32_t count) {
    return pixelsBetween(start + std::min(a, 0.0) + std::min(b, 0.0),
                         start + std::max(a, 0.0) + std::max(b, 0.0), static_cast<int>(count));
  };
  const PixelRun columns = reach(map.origin.x, map.ax, map.ux, camera.width);
  Footprint footprint;
  footprint.rows_ = reach(map.origin.y, map.ay, map.uy, camera.height);
  if (columns.first >= columns.end || footprint.rows_.first >= footprint.rows_.end) return std::nullopt;
  footprint.width_ = static_cast<int>(camera.width);
  footprint.across_ = map.across();
  footprint.upward_ = map.upward();
  return footprint;
}

PixelRun Footprint::columnsOf(int row) const {
  double low = 0;
  double high = width_;
  for (const Slope* slope : {&across_, &upward_}) {
    // Edges that are level are kept by the range of rows.
    if (slope->perColumn == 0) continue;
    const double atLeft = slope->atOrigin + slope->perRow * (row + 0.5);
    const double zero = -atLeft / slope->perColumn;
    const double one = (1 - atLeft) / slope->perColumn;
    low = std::max(low, std::min(zero, one));
    high = std::min(high, std::max(zero, one));
  }
  return low < high ? pixelsBetween(low, high, width_) : PixelRun{};
}

Slope Footprint::slopeOf(double bottomLeft, double bottomRight, double topLeft) const {
  return slopeFrom(bottomLeft, bottomRight - bottomLeft, across_, topLeft - bottomLeft, upward_);
}

std::optional<TriangleFootprint> TriangleFootprint::of(const std::array<PixelPoint, 3>& corners,
                                                       const Camera& camera) {
  const UnitMap map(corners[0], corners[1], corners[2]);
  if (!map.hasInverse()) return std::nullopt;
  TriangleFootprint footprint;
  footprint.corners_ = corners;
  std::ranges::sort(footprint.corners_, {}, [](PixelPoint point) { return std::pair(point.y, point.x); });
  footprint.width_ = static_cast<int>(camera.width);
  footprint.rows_ =
      pixelsBetween(footprint.corners_[0].y, footprint.corners_[2].y, static_cast<int>(camera.height));
  const auto [left, right] = std::minmax({corners[0].x, corners[1].x, corners[2].x});
  const PixelRun columns = pixelsBetween(left, right, footprint.width_);
  if (columns.first >= columns.end || footprint.rows_.first >= footprint.rows_.end) return std::nullopt;
  footprint.second_ = map.across();
  footprint.third_ = map.upward();
  return footprint;
}

PixelRun TriangleFootprint::columnsOf(int row) const {
  const double y = row + 0.5;
  const auto crossing = [&](PixelPoint upper, PixelPoint lower) {
    return upper.x + (y - upper.y) * (double{lower.x} - upper.x) / (double{lower.y} - upper.y);
  };
  // A row lies at or below the top and above the bottom, so neither edge is level.
  const auto [top, middle, bottom] = corners_;
  const double one = crossing(top, bottom);
  const double other = y < middle.y ? crossing(top, middle) : crossing(middle, bottom);
  return pixelsBetween(std::min(one, other), std::max(one, other), width_);
}

Slope TriangleFootprint::slopeOf(double first, double second, double third) const {
  return slopeFrom(first, second - first, second_, third - first, third_);
}

Sampler::Sampler(const EmitterMaterial& material, int longestSide) {
  const image::Image& texture = pixelsOf(material);
  const image::Rect area = reachedArea(texture, material.look);
  const int step = (std::max(area.width, area.height) + longestSide - 1) / longestSide;
  const int columns = (area.width + step - 1) / step;
  const int rows = (area.height + step - 1) / step;
  stride_ = columns + 1;
  isThinned_ = step > 1;
  lastColumn_ = fixedOf(columns - 1);
  lastRow_ = fixedOf(rows - 1);
  scale_ = {1.0 * texture.width / step, 1.0 * texture.height / step};
  // A texel's centre lies half a texel from its corner.
  shift_ = {-(area.x + 0.5) / step, -(area.y + 0.5) / step};

  const auto load = material.colorSpace == ColorSpace::Linear ? linearTexelOf : texelOf;
  texels_.resize(static_cast<std::size_t>(stride_) * (rows + 1));
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x) {
      texels_[y * stride_ + x] =
          load(texture.at(area.x + x * step, area.y + y * step), material.premultipliesTexels());
    }
  }
}

void FrameBuffer::load(const image::Image& picture, std::uint32_t samples) {
  samples_ = samples;
  width_ = std::size_t{picture.width} * samples;
  colors_.resize(width_ * picture.height * samples);
  FloatColor* out = colors_.data();
  for (std::uint32_t y = 0; y < picture.height * samples; ++y) {
    const std::uint8_t* pixel = picture.at(0, y / samples);
    for (std::uint32_t x = 0; x < picture.width; ++x, pixel += 4)
      out = std::fill_n(out, samples, FloatColor::ofBytes(pixel));
  }
}

void FrameBuffer::fill(std::span<const ScreenQuad> quads, const FillSettings& settings, RowShare share) {
  fillFigures(colors_.data(), width_, quads, settings, share);
}

void FrameBuffer::fill(std::span<const ScreenTriangle> triangles, const FillSettings& settings,
                       RowShare share) {
  fillFigures(colors_.data(), width_, triangles, settings, share);
}

void FrameBuffer::store(image::Image& picture) const {
  const FloatColor scale = FloatColor::all(255 / static_cast<float>(samples_ * samples_));
  for (std::uint32_t y = 0; y < picture.height; ++y) {
    std::uint8_t* pixel = picture.at(0, y);
    for (std::uint32_t x = 0; x < picture.width; ++x, pixel += 4) {
      const FloatColor* corner = &colors_[(y * width_ + x) * samples_];
      FloatColor sum;
      for (std::uint32_t down = 0; down < samples_; ++down) {
        for (std::uint32_t across = 0; across < samples_; ++across)
          sum = sum + corner[down * width_ + across];
      }
      const FloatColor mean = sum * scale + FloatColor::all(0.5F);
      pixel[0] = static_cast<std::uint8_t>(mean.r());
      pixel[1] = static_cast<std::uint8_t>(mean.g());
      pixel[2] = static_cast<std::uint8_t>(mean.b());
      pixel[3] = 255;
    }
  }
}

}  // namespace fx::render
