#include "kinds/shader/play/test_sprite.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace fx::shader {
namespace {

constexpr int kSpriteSide = 160;

using Rgb = std::array<std::uint8_t, 3>;

/// `x` and `y` are from the centre, with y down.
Rgb tileColor(int x, int y) {
  const bool head = y >= -48 && y < -8 && std::abs(2 * x + 1) <= 3 * (y + 48) / 2;
  const bool shaft = y >= -8 && y < 48 && std::abs(2 * x + 1) < 22;
  if (head || shaft) return {255, 255, 255};
  if ((x + kSpriteSide + 1) % 20 < 2 || (y + kSpriteSide + 1) % 20 < 2) return {24, 24, 32};
  constexpr std::array<Rgb, 4> kQuarters{{{230, 70, 60}, {250, 200, 50}, {60, 180, 100}, {150, 90, 220}}};
  return kQuarters[(x >= 0 ? 1 : 0) + (y >= 0 ? 2 : 0)];
}

/// Opaque up to 70 pixels from the centre, and clear from 74.
std::uint8_t tileAlpha(int x, int y) {
  const int across = std::max(0, std::abs(2 * x + 1) - 100);
  const int down = std::max(0, std::abs(2 * y + 1) - 100);
  constexpr int kInner = 40 * 40;
  constexpr int kOuter = 48 * 48;
  return static_cast<std::uint8_t>(
      std::clamp(255 * (kOuter - across * across - down * down) / (kOuter - kInner), 0, 255));
}

}  // namespace

image::Image testSprite() {
  image::Image sprite = image::blankImage(kSpriteSide, kSpriteSide);
  for (int y = 0; y < kSpriteSide; ++y) {
    for (int x = 0; x < kSpriteSide; ++x) {
      const Rgb color = tileColor(x - kSpriteSide / 2, y - kSpriteSide / 2);
      std::uint8_t* pixel = sprite.at(x, y);
      std::copy(color.begin(), color.end(), pixel);
      pixel[3] = tileAlpha(x - kSpriteSide / 2, y - kSpriteSide / 2);
    }
  }
  return sprite;
}

}  // namespace fx::shader
