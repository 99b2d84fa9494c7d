#include "shader/shaders.h"

namespace fx::tools {

std::vector<Option> withEngineOption(std::vector<Option> options) {
  options.push_back(
      {"--engine", "DIR", "Shaders: the folder of Cocos Creator or of its engine, for its chunks"});
  return options;
}

std::vector<Option> withShaderOptions(std::vector<Option> options) {
  options.insert(
      options.end(),
      {
          {"--set", "NAME=VALUE", "Shaders: a property's numbers, or its picture; may be repeated", true},
          {"--decay", "NAME=RATE",
           "Shaders: fade a property by a factor a frame (0.85) or over a time (0.3s)", true},
          {"--define", "NAME[=VALUE]", "Shaders: set a switch; may be repeated", true},
          {"--grid", "N", "Shaders: cells along each side of the sprite (default: 1)"},
          {"--bounds", "PIXELS", "Shaders: how far beyond the sprite it may draw"},
          {"--sprite", "FILE", "Shaders: the picture to draw (default: a test tile)"},
          {"--technique", "N", "Shaders: the technique to draw, from 0"},
      });
  return withEngineOption(std::move(options));
}

}  // namespace fx::tools
