#include "render/rasteriser.h"

#include <algorithm>
#include <cmath>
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

/// One row of a quad. `combine` makes the new value of a pixel from the fragment, the old value and its
/// index.
template <typename Combine>
void fillRun(FloatColor* pixels, const ScreenQuad& quad, const Sampler& sampler, int row, PixelRun run,
             const Combine& combine) {
  Sampler::Fixed x = Sampler::fixedOf(quad.column.at(run.first, row));
  Sampler::Fixed y = Sampler::fixedOf(quad.row.at(run.first, row));
  const Sampler::Fixed dx = Sampler::fixedOf(quad.column.perColumn);
  const Sampler::Fixed dy = Sampler::fixedOf(quad.row.perColumn);
  const FloatColor color = quad.color;
  for (int column = run.first; column < run.end; ++column, x += dx, y += dy) {
    pixels[column] = combine(sampler.at(x, y) * color, pixels[column], column);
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
void fillPlainRun(FloatColor* pixels, const ScreenQuad& quad, const FillSettings& settings, int row,
                  PixelRun run) {
  const AlphaFactor ofSource(settings.blend.source);
  const AlphaFactor ofDestination(settings.blend.destination);
  fillRun(pixels, quad, settings.sampler, row, run, [=](FloatColor source, FloatColor destination, int) {
    const FloatColor alpha = FloatColor::all(source.a());
    return inByteSteps((source * ofSource(alpha) + destination * ofDestination(alpha)).atMostOne());
  });
}

/// Every other case: any pair of factors, linear colour, or a quad that meets the ground.
void fillAnyRun(FloatColor* pixels, const ScreenQuad& quad, const FillSettings& settings, int row,
                PixelRun run) {
  const SrgbTables* tables = settings.colorSpace == ColorSpace::Linear ? &SrgbTables::get() : nullptr;
  fillRun(pixels, quad, settings.sampler, row, run, [&](FloatColor source, FloatColor old, int column) {
    const double clearance = quad.clearance.at(column, row);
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

}  // namespace

std::optional<Footprint> Footprint::of(const sim::Quad& quad, const Camera& camera) {
  const auto corner = [&](std::size_t i) { return camera.project({quad[i].x, quad[i].y, quad[i].z}); };
  const PixelPoint origin = corner(0);
  const PixelPoint right = corner(1);
  const PixelPoint top = corner(2);
  const double ax = double{right.x} - origin.x, ay = double{right.y} - origin.y;
  const double ux = double{top.x} - origin.x, uy = double{top.y} - origin.y;
  const double area = ax * uy - ay * ux;
  if (!std::isfinite(area) || std::abs(area) < 1e-9) return std::nullopt;

  const auto reach = [](double start, double a, double b, std::uint32_t count) {
    return pixelsBetween(start + std::min(a, 0.0) + std::min(b, 0.0),
                         start + std::max(a, 0.0) + std::max(b, 0.0), static_cast<int>(count));
  };
  const PixelRun columns = reach(origin.x, ax, ux, camera.width);
  Footprint footprint;
  footprint.rows_ = reach(origin.y, ay, uy, camera.height);
  if (columns.first >= columns.end || footprint.rows_.first >= footprint.rows_.end) return std::nullopt;
  footprint.width_ = static_cast<int>(camera.width);
  // The inverse of the map from the unit square to the quad.
  footprint.across_ = {(origin.y * ux - origin.x * uy) / area, uy / area, -ux / area};
  footprint.upward_ = {(origin.x * ay - origin.y * ax) / area, -ay / area, ax / area};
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
  const double a = bottomRight - bottomLeft;
  const double u = topLeft - bottomLeft;
  return {bottomLeft + a * across_.atOrigin + u * upward_.atOrigin,
          a * across_.perColumn + u * upward_.perColumn, a * across_.perRow + u * upward_.perRow};
}

Sampler::Sampler(const EmitterMaterial& material, int longestSide) {
  const image::Image& texture = pixelsOf(material);
  const image::Rect area = reachedArea(texture, material.look);
  const int step = (std::max(area.width, area.height) + longestSide - 1) / longestSide;
  const int columns = (area.width + step - 1) / step;
  const int rows = (area.height + step - 1) / step;
  stride_ = columns + 1;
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
  const bool plain = settings.colorSpace == ColorSpace::Srgb && AlphaFactor::covers(settings.blend.source) &&
                     AlphaFactor::covers(settings.blend.destination);
  for (const ScreenQuad& quad : quads) {
    const PixelRun rows = quad.footprint.rows();
    const int lead = (share.first + share.every - rows.first % share.every) % share.every;
    for (int row = rows.first + lead; row < rows.end; row += share.every) {
      const PixelRun run = quad.footprint.columnsOf(row);
      // Clearance is linear along the row, so its two ends decide.
      const bool clear = quad.clearance.at(run.first, row) >= 1 && quad.clearance.at(run.end, row) >= 1;
      (plain && clear ? fillPlainRun : fillAnyRun)(&colors_[row * width_], quad, settings, row, run);
    }
  }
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
