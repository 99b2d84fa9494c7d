// The blend that a particle component takes from the shader of its material.
#include <algorithm>

#include "formats/legacy/key_values.h"
#include "kinds/shader/kind.h"
#include "kinds/shader/read/render_state.h"

namespace fx::shader {

std::optional<particles::ShaderBlend> blendOf(const SourceText& shader, std::size_t technique) try {
  DiagnosticLog unheard(shader);
  const std::optional<ShaderFile> file = readShaderFile(shader, {.dialect = Dialect::Creator3}, unheard);
  if (!file) return std::nullopt;
  const auto pass = std::ranges::find(file->passes, technique, &Pass::technique);
  if (pass == file->passes.end()) return std::nullopt;
  const RenderState state = renderStateOf(*pass->node, Dialect::Creator3);
  const auto& factors = legacy::kCreatorBlendFactors;
  if (std::max(state.factors[0], state.factors[1]) >= factors.size()) return std::nullopt;
  return particles::ShaderBlend{state.blend, {factors[state.factors[0]], factors[state.factors[1]]}};
} catch (const OverLimit&) {
  return std::nullopt;
}

}  // namespace fx::shader
