// The presets and textures that come with the tool.
#include <array>
#include <charconv>

#include "base/text.h"
#include "gate/presets.h"

namespace fx::gate {
namespace {

// clang-format off
constexpr auto kPresets = std::to_array<Preset>({
    {"blank", "One plain emitter to start from", R"({
  "version": 2,
  "emitters": [
    {
      "id": "main",
      "maxParticles": 70,
      "rate": 40,
      "life": 1.5,
      "angle": {"base": 90, "spread": 30},
      "speed": {"base": 170, "spread": 40},
      "size": {"start": 36, "end": 20},
      "color": {"start": [0.45, 0.7, 1, 0.8], "end": [0.45, 0.7, 1, 0]},
      "blend": "additive",
      "texture": {"file": "glow.png"}
    }
  ]
}
)"},
    {"fire", "A steady flame", R"({
  "version": 2,
  "emitters": [
    {
      "id": "flames",
      "maxParticles": 90,
      "rate": 80,
      "life": {"base": 0.9, "spread": 0.25},
      "shape": "rectangle",
      "shapeParams": [30, 6],
      "angle": {"base": 90, "spread": 10},
      "speed": {"base": 70, "spread": 25},
      "gravity": [0, 260, 0],
      "radialAcceleration": -70,
      "size": {"start": {"base": 76, "spread": 20}, "end": {"base": 26, "spread": 10}},
      "rotation": {"start": {"base": 0, "spread": 16}, "end": {"base": 0, "spread": 24}},
      "color": {"start": [1, 0.42, 0.13, 0.42], "end": [0.8, 0.08, 0.01, 0]},
      "blend": "additive",
      "texture": {"file": "flame.png"}
    }
  ]
}
)"},
    {"smoke", "A column of smoke in a light wind", R"({
  "version": 2,
  "emitters": [
    {
      "id": "smoke",
      "maxParticles": 50,
      "rate": 14,
      "life": {"base": 3, "spread": 0.6},
      "shape": "rectangle",
      "shapeParams": [10, 4],
      "angle": {"base": 90, "spread": 12},
      "speed": {"base": 85, "spread": 15},
      "gravity": [14, 0, 0],
      "size": {"start": {"base": 44, "spread": 10}, "end": {"base": 190, "spread": 40}},
      "rotation": {"start": {"base": 0, "spread": 180}, "end": {"base": 0, "spread": 180}},
      "color": {"start": [0.62, 0.62, 0.65, 0.55], "end": [0.45, 0.46, 0.5, 0]},
      "blend": "alpha",
      "texture": {"file": "puff.png"}
    }
  ]
}
)"},
    {"sparks", "A spray of hot sparks", R"({
  "version": 2,
  "emitters": [
    {
      "id": "sparks",
      "maxParticles": 130,
      "rate": 190,
      "life": {"base": 0.55, "spread": 0.25},
      "angle": {"base": 90, "spread": 55},
      "speed": {"base": 380, "spread": 170},
      "gravity": [0, -220, 0],
      "alignToLaunch": true,
      "size": {"start": {"base": 54, "spread": 20}, "end": 12},
      "color": {"start": [1, 0.85, 0.45, 1], "end": [1, 0.25, 0.03, 0.25]},
      "blend": "additive",
      "texture": {"file": "streak.png"}
    }
  ]
}
)"},
    {"explosion", "A ball of fire that plays once", R"({
  "version": 2,
  "emitters": [
    {
      "id": "fireball",
      "maxParticles": 64,
      "rate": 450,
      "duration": 0.12,
      "life": {"base": 0.65, "spread": 0.2},
      "shape": "rectangle",
      "shapeParams": [12, 12],
      "angle": {"base": 90, "spread": 180},
      "speed": {"base": 230, "spread": 170},
      "radialAcceleration": -170,
      "size": {"start": {"base": 70, "spread": 20}, "end": {"base": 170, "spread": 40}},
      "rotation": {"start": {"base": 0, "spread": 180}, "end": {"base": 0, "spread": 180}},
      "color": {"start": [1, 0.58, 0.2, 0.6], "end": [0.6, 0.06, 0, 0]},
      "blend": "additive",
      "texture": {"file": "puff.png"}
    }
  ]
}
)"},
    {"magic", "Stars that swirl outward", R"({
  "version": 2,
  "emitters": [
    {
      "id": "stars",
      "maxParticles": 140,
      "rate": 75,
      "life": {"base": 1.7, "spread": 0.4},
      "motion": "polar",
      "angle": {"base": 0, "spread": 180},
      "radius": {"start": {"base": 16, "spread": 10}, "end": {"base": 170, "spread": 30}},
      "angularSpeed": {"base": 130, "spread": 30},
      "size": {"start": {"base": 54, "spread": 22}, "end": {"base": 16, "spread": 8}},
      "rotation": {"start": {"base": 0, "spread": 45}, "end": {"base": 0, "spread": 180}},
      "color": {
        "start": {"base": [0.35, 0.7, 1, 0.9], "spread": [0.2, 0.2, 0, 0]},
        "end": {"base": [0.9, 0.25, 1, 0.1], "spread": [0.1, 0.15, 0, 0]}
      },
      "blend": "additive",
      "texture": {"file": "star.png"}
    }
  ]
}
)"},
    {"snow", "Flakes that drift down", R"({
  "version": 2,
  "emitters": [
    {
      "id": "flakes",
      "maxParticles": 200,
      "rate": 32,
      "life": {"base": 5.5, "spread": 1},
      "shape": "rectangle",
      "shapeParams": [320, 20],
      "angle": {"base": -90, "spread": 18},
      "speed": {"base": 75, "spread": 30},
      "gravity": [3, -4, 0],
      "size": {"base": 20, "spread": 12},
      "rotation": {"start": {"base": 0, "spread": 90}, "end": {"base": 0, "spread": 180}},
      "color": {"start": [0.94, 0.97, 1, 1], "end": [0.8, 0.88, 1, 0.05]},
      "blend": "alpha",
      "texture": {"file": "flake.png"}
    }
  ]
}
)"},
    {"rain", "Slanting rain", R"({
  "version": 2,
  "emitters": [
    {
      "id": "drops",
      "maxParticles": 210,
      "rate": 260,
      "life": 0.75,
      "shape": "rectangle",
      "shapeParams": [340, 20],
      "angle": -101,
      "speed": {"base": 720, "spread": 140},
      "alignToLaunch": true,
      "size": {"base": 54, "spread": 18},
      "color": {
        "start": {"base": [0.6, 0.75, 1, 0.65], "spread": [0, 0, 0, 0.25]},
        "end": [0.55, 0.7, 1, 0.2]
      },
      "blend": "additive",
      "texture": {"file": "streak.png"}
    }
  ]
}
)"},
});
// clang-format on

/// A line for each file: its name, a space, and its bytes in hexadecimal, since CMake has no binary strings.
// NOLINTNEXTLINE(*-avoid-c-arrays)
constexpr char kStockTextureLines[] = {
#include "stock_textures.inc"
};

std::string bytesOfHex(std::string_view digits) {
  std::string bytes;
  for (std::size_t at = 0; at + 2 <= digits.size(); at += 2) {
    unsigned char byte = 0;
    std::from_chars(digits.data() + at, digits.data() + at + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

struct DecodedStock {
  DecodedStock() {
    const std::vector<std::string_view> lines = split({kStockTextureLines, sizeof kStockTextureLines}, '\n');
    // The views must not move.
    images.reserve(lines.size());
    for (const std::string_view line : lines) {
      const std::size_t space = line.find(' ');
      textures.push_back({line.substr(0, space), images.emplace_back(bytesOfHex(line.substr(space + 1)))});
    }
  }

  std::vector<std::string> images;
  std::vector<StockTexture> textures;
};

}  // namespace

std::span<const Preset> presets() {
  return kPresets;
}

std::span<const StockTexture> stockTextures() {
  static const DecodedStock kStock;
  return kStock.textures;
}

}  // namespace fx::gate
