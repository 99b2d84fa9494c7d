#include "image/image.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/fingerprint.h"

namespace fx::image {

Image blankImage(std::uint32_t width, std::uint32_t height) {
  return {width, height, std::vector<std::uint8_t>(std::size_t{width} * height * 4)};
}

std::uint64_t fingerprintOf(const Image& image) {
  const std::string_view pixels(reinterpret_cast<const char*>(image.rgba.data()), image.rgba.size());
  return std::max<std::uint64_t>(1, fingerprint(pixels, std::uint64_t{image.width} << 32 | image.height));
}

void paste(Image& target, const Image& source, std::int32_t x, std::int32_t y) {
  const auto inside = [](std::int64_t at, std::uint32_t side) {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(at, 0, side));
  };
  const std::uint32_t left = inside(x, target.width);
  const std::uint32_t right = inside(std::int64_t{x} + source.width, target.width);
  const std::uint32_t bottom = inside(std::int64_t{y} + source.height, target.height);
  if (left == right) return;
  for (std::uint32_t row = inside(y, target.height); row < bottom; ++row) {
    std::memcpy(target.at(left, row), source.at(left - x, row - y), std::size_t{right - left} * 4);
  }
}

Image cropped(const Image& image, const Rect& area) {
  Image result = blankImage(area.width, area.height);
  paste(result, image, -area.x, -area.y);
  return result;
}

Rect areaOf(const Image& image, const std::array<float, 4>& part) {
  const auto edge = [](double share, std::uint32_t side, std::int32_t least, std::uint32_t most) {
    return static_cast<std::int32_t>(std::clamp<double>(std::round(share * side), least, most));
  };
  const std::int32_t x = edge(part[0], image.width, 0, image.width - 1);
  const std::int32_t y = edge(part[1], image.height, 0, image.height - 1);
  return {x, y, edge(double{part[0]} + part[2], image.width, x + 1, image.width) - x,
          edge(double{part[1]} + part[3], image.height, y + 1, image.height) - y};
}

Image subImage(const Image& image, const std::array<float, 4>& part) {
  return cropped(image, areaOf(image, part));
}

Image thumbnailOf(const Image& picture, std::uint32_t side) {
  const std::uint32_t step = (std::max(picture.width, picture.height) + side - 1) / side;
  Image small = blankImage(picture.width / step, picture.height / step);
  for (std::uint32_t i = 0; i < small.width * small.height; ++i) {
    const std::uint32_t x = i % small.width;
    const std::uint32_t y = i / small.width;
    std::array<std::uint32_t, 4> sums{};
    for (std::uint32_t k = 0; k < step * step; ++k) {
      const std::uint8_t* pixel = picture.at(x * step + k % step, y * step + k / step);
      for (std::size_t c = 0; c < 4; ++c) sums[c] += pixel[c];
    }
    for (std::size_t c = 0; c < 4; ++c)
      small.at(x, y)[c] = static_cast<std::uint8_t>((sums[c] + step * step / 2) / (step * step));
  }
  return small;
}

Image turnedLeft(const Image& image) {
  Image result = blankImage(image.height, image.width);
  for (std::uint32_t y = 0; y < result.height; ++y) {
    for (std::uint32_t x = 0; x < result.width; ++x) {
      std::memcpy(result.at(x, y), image.at(image.width - 1 - y, x), 4);
    }
  }
  return result;
}

Image upsideDown(const Image& image) {
  Image turned = blankImage(image.width, image.height);
  for (std::uint32_t y = 0; y < image.height; ++y)
    std::copy_n(image.at(0, y), std::size_t{image.width} * 4, turned.at(0, image.height - 1 - y));
  return turned;
}

bool looksAlike(const Image& a, const Image& b) {
  constexpr int kRounding = 2;
  if (a.width != b.width || a.height != b.height) return false;
  for (std::size_t i = 0; i < a.rgba.size(); i += 4) {
    const std::uint8_t* p = &a.rgba[i];
    const std::uint8_t* q = &b.rgba[i];
    if (std::abs(p[3] - q[3]) > kRounding) return false;
    for (int c = 0; c < 3; ++c) {
      // Weighted by alpha: a premultiplied copy has lost the colour of its nearly clear pixels.
      if (std::abs(p[c] * p[3] - q[c] * q[3]) > kRounding * 255) return false;
    }
  }
  return true;
}

}  // namespace fx::image
