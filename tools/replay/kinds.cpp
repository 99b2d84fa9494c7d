#include "replay/kinds.h"

#include "kinds/particles/kind.h"
#include "scene/scene_options.h"
#include "shader/shaders.h"

namespace fx::tools {

std::vector<Option> withKindOptions(std::string_view command, std::vector<Option> options) {
  options.push_back(kFrameTimesOption);
  if (command != "stats") options.push_back(kLogicOnlyOption);
  if (command == "replay-hash") options.push_back(kSaveStateOption);
  if (command != "diff-frames") options.push_back(kLoadStateOption);
  return command == "stats" ? options : withShaderOptions(std::move(options));
}

gate::Kinds kindsFrom(const Arguments& arguments) {
  gate::Kinds kinds;
  kinds.particles = std::make_unique<particles::ParticleKind>();
  kinds.scene = sceneKind(arguments);
  kinds.shader = shaderKind(arguments);
  return kinds;
}

}  // namespace fx::tools
