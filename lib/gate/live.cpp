#include "gate/live.h"

namespace fx::gate {

void Shot::add(const ParticleView& particles, std::span<const render::EmitterMaterial> materials,
               std::uint32_t material, sim::QuadOptions options) {
  const render::EmitterMaterial& drawn = render::materialAt(materials, material);
  options.aspect = render::drawnAspectOf(drawn);
  std::vector<std::uint32_t> slots(particles.count);
  sim::listInDrawOrder(particles, drawn.look.drawOrder, slots);
  quads.resize(quads.size() + slots.size());
  sim::writeQuads(particles, slots, drawn.look, options, std::span(quads).last(slots.size()));
  batches.push_back({material, std::string(particles.emitter), particles.count});
}

}  // namespace fx::gate
