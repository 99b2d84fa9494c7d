#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "image/png.h"
#include "project/config.h"

/// Small inputs for the layers from the gate up. They are inline, because the support library also serves
/// layers that cannot link these.
namespace fx::test {

/// A PNG of 16 x 16 pixels in one colour, whose alpha fades to nothing at the rim.
inline std::string dotPng(std::uint8_t red = 255, std::uint8_t green = 255, std::uint8_t blue = 255) {
  image::Image dot{16, 16};
  for (int y = 0; y < 16; ++y) {
    for (int x = 0; x < 16; ++x) {
      const double alpha = std::clamp(320 - 44 * std::hypot(x - 7.5, y - 7.5), 0.0, 255.0);
      dot.rgba.insert(dot.rgba.end(), {red, green, blue, static_cast<std::uint8_t>(alpha)});
    }
  }
  return image::encodePng(dot);
}

/// Those of the fxgate.toml in the working folder, if there is one.
inline project::Settings settingsIn(os::Files& files) {
  if (!files.exists("fxgate.toml")) return project::defaultSettings(files.workingFolder());
  return *project::readSettings(files, "fxgate.toml");
}

}  // namespace fx::test
