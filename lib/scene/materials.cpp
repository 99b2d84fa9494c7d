#include "scene/materials.h"

namespace fx::scene {
namespace {

enum BuiltIn : MaterialIndex { kStone = 1, kCrate, kHay, kWetGrass, kOilBarrel, kOil };

constexpr Tick kSecond = kTicksPerSecond;

}  // namespace

std::vector<Material> builtInMaterials() {
  return {
      {.name = "floor", .symbol = '.', .color = 0x2B2826, .solid = false},
      {.name = "stone", .symbol = '#', .color = 0x6E727C, .fuel = {.health = 1000}},
      {.name = "crate", .symbol = 'c', .color = 0xA06E3C, .fuel = {.flammability = 0.8F}},
      {.name = "hay",
       .symbol = 'h',
       .color = 0xC9AE55,
       .solid = false,
       .fuel = {.flammability = 0.9F, .burnRate = 2, .burnTicks = 2 * kSecond}},
      {.name = "wet-grass",
       .symbol = 'g',
       .color = 0x3F7A4A,
       .solid = false,
       .fuel = {.flammability = 0.2F, .burnRate = 0.5F, .burnTicks = 3 * kSecond}},
      {.name = "oil-barrel",
       .symbol = 'B',
       .color = 0xB5402F,
       .fuel = {.flammability = 1},
       .behavior = Behavior::Explosive},
      {.name = "oil",
       .symbol = 'o',
       .color = 0x4A3F6B,
       .solid = false,
       .fuel = {.flammability = 1, .burnRate = 3, .burnTicks = 2 * kSecond},
       .behavior = Behavior::Conductor},
  };
}

Generation generationFor(Theme theme) {
  if (theme == Theme::DryCellar) {
    return {.density = 0.25F, .mix = {{kCrate, 9}, {kHay, 7}, {kStone, 3}, {kOilBarrel, 1}}, .wall = kStone};
  }
  return {.density = 0.4F, .mix = {{kWetGrass, 11}, {kOil, 5}, {kStone, 4}}, .wall = kStone};
}

}  // namespace fx::scene
