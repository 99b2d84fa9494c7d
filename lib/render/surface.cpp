#include "render/surface.h"

#include "render/srgb.h"

namespace fx::render {
namespace {

/// The nearest whole number of 255ths: a float of this size has no fraction.
Shade inByteSteps(Shade shade) {
  const Shade shift = Shade::all(12582912);
  return (shade * Shade::all(255) + shift - shift) * Shade::all(1.0F / 255);
}

/// One row of a quad. `combine` makes the new value of a pixel from the fragment, the old value and its
/// index.
template <typename Combine>
void fillRun(Shade* pixels, const Stamp& stamp, const Sampler& sampler, int row, PixelRun run,
             const Combine& combine) {
  Sampler::Place x = Sampler::placeOf(stamp.column.at(run.first, row));
  Sampler::Place y = Sampler::placeOf(stamp.row.at(run.first, row));
  const Sampler::Place dx = Sampler::placeOf(stamp.column.perColumn);
  const Sampler::Place dy = Sampler::placeOf(stamp.row.perColumn);
  const Shade color = stamp.color;
  for (int column = run.first; column < run.end; ++column, x += dx, y += dy) {
    pixels[column] = combine(sampler.at(x, y) * color, pixels[column], column);
  }
}

/// The constants of a blend factor that depends on nothing but the fragment's alpha.
struct AlphaFactor {
  Shade constant;
  Shade perAlpha;

  static bool covers(std::int32_t factor) {
    return factor == gl::kZero || factor == gl::kOne || factor == gl::kSrcAlpha ||
           factor == gl::kOneMinusSrcAlpha;
  }
  explicit AlphaFactor(std::int32_t factor)
      : constant(blendFactor(factor, {}, {})), perAlpha(blendFactor(factor, Shade::all(1), {}) - constant) {}

  Shade operator()(Shade alpha) const { return constant + perAlpha * alpha; }
};

/// The usual case: an sRGB effect, clear of the ground, with a blend by alpha.
void fillPlainRun(Shade* pixels, const Stamp& stamp, const Paint& paint, int row, PixelRun run) {
  const AlphaFactor ofSource(paint.blend.source);
  const AlphaFactor ofDestination(paint.blend.destination);
  fillRun(pixels, stamp, paint.sampler, row, run, [=](Shade source, Shade destination, int) {
    const Shade alpha = Shade::all(source.a());
    return inByteSteps((source * ofSource(alpha) + destination * ofDestination(alpha)).atMostOne());
  });
}

void fillAnyRun(Shade* pixels, const Stamp& stamp, const Paint& paint, int row, PixelRun run) {
  const SrgbTables* tables = paint.colorSpace == ColorSpace::Linear ? &SrgbTables::get() : nullptr;
  fillRun(pixels, stamp, paint.sampler, row, run, [&](Shade source, Shade old, int column) {
    const double clearance = stamp.clearance.at(column, row);
    if (!(clearance > 0)) return old;
    if (tables != nullptr)
      old = {tables->toLinear(old.r()), tables->toLinear(old.g()), tables->toLinear(old.b()), old.a()};
    Shade result = blended(paint.blend, source, old);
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

void Surface::load(const image::Image& picture, std::uint32_t samples) {
  samples_ = samples;
  width_ = std::size_t{picture.width} * samples;
  shades_.resize(width_ * picture.height * samples);
  Shade* out = shades_.data();
  for (std::uint32_t y = 0; y < picture.height * samples; ++y) {
    const std::uint8_t* pixel = picture.at(0, y / samples);
    for (std::uint32_t x = 0; x < picture.width; ++x, pixel += 4)
      out = std::fill_n(out, samples, Shade::ofBytes(pixel));
  }
}

void Surface::fill(std::span<const Stamp> stamps, const Paint& paint, RowShare share) {
  const bool plain = paint.colorSpace == ColorSpace::Srgb && AlphaFactor::covers(paint.blend.source) &&
                     AlphaFactor::covers(paint.blend.destination);
  for (const Stamp& stamp : stamps) {
    const PixelRun rows = stamp.footprint.rows();
    const int lead = (share.first + share.every - rows.first % share.every) % share.every;
    for (int row = rows.first + lead; row < rows.end; row += share.every) {
      const PixelRun run = stamp.footprint.columnsOf(row);
      const bool clear = stamp.clearance.at(run.first, row) >= 1 && stamp.clearance.at(run.end, row) >= 1;
      (plain && clear ? fillPlainRun : fillAnyRun)(&shades_[row * width_], stamp, paint, row, run);
    }
  }
}

void Surface::store(image::Image& picture) const {
  const Shade scale = Shade::all(255 / static_cast<float>(samples_ * samples_));
  for (std::uint32_t y = 0; y < picture.height; ++y) {
    std::uint8_t* pixel = picture.at(0, y);
    for (std::uint32_t x = 0; x < picture.width; ++x, pixel += 4) {
      const Shade* corner = &shades_[(y * width_ + x) * samples_];
      Shade sum;
      for (std::uint32_t down = 0; down < samples_; ++down) {
        for (std::uint32_t across = 0; across < samples_; ++across)
          sum = sum + corner[down * width_ + across];
      }
      const Shade mean = sum * scale + Shade::all(0.5F);
      pixel[0] = static_cast<std::uint8_t>(mean.r());
      pixel[1] = static_cast<std::uint8_t>(mean.g());
      pixel[2] = static_cast<std::uint8_t>(mean.b());
      pixel[3] = 255;
    }
  }
}

}  // namespace fx::render
