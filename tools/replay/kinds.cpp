#include "replay/kinds.h"

#include "replay/particle_kind.h"

namespace fx::tools {

std::vector<Option> withKindOptions([[maybe_unused]] std::string_view command, std::vector<Option> options) {
  return options;
}

replay::Kinds kindsFrom([[maybe_unused]] const Arguments& arguments) {
  replay::Kinds kinds;
  kinds.particles = std::make_unique<replay::ParticleKind>();
  return kinds;
}

}  // namespace fx::tools
