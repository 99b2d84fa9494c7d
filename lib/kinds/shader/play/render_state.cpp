#include "kinds/shader/play/render_state.h"

#include "kinds/shader/read/state_words.h"

namespace fx::shader {

RenderState renderStateOf(const Value& pass, Dialect dialect) {
  const auto word = [&](const Value* map, std::string_view key, StateWords kind, std::string_view otherwise) {
    const Value* value = memberOf(map, key);
    const std::size_t usual = stateIndex(Value::string(otherwise), kind, dialect).value_or(0);
    return value != nullptr ? stateIndex(*value, kind, dialect).value_or(usual) : usual;
  };
  const bool old = dialect == Dialect::Creator2;
  const Value* target = blendTargetOf(pass);
  const Value* depth = pass.find("depthStencilState");
  const Value* rasterizer = pass.find("rasterizerState");
  const auto source = [&](std::string_view key) {
    return word(target, key, StateWords::BlendFactor, old ? "src_alpha" : "one");
  };
  const auto destination = [&](std::string_view key) {
    return word(target, key, StateWords::BlendFactor, old ? "one_minus_src_alpha" : "zero");
  };
  return {
      .blend = isOn(memberOf(target, "blend"), false),
      .factors = {source("blendSrc"), destination("blendDst"), source("blendSrcAlpha"),
                  destination("blendDstAlpha")},
      .colorOperation = word(target, "blendEq", StateWords::BlendOperation, "add"),
      .alphaOperation = word(target, "blendAlphaEq", StateWords::BlendOperation, "add"),
      .colorMask = word(old ? nullptr : target, "blendColorMask", StateWords::ColorMask, "all"),
      .depthTest = isOn(memberOf(depth, "depthTest"), !old),
      .depthWrite = isOn(memberOf(depth, "depthWrite"), !old),
      .depthFunction = word(depth, "depthFunc", StateWords::Comparison, "less"),
      .cull = word(rasterizer, "cullMode", StateWords::Cull, "back"),
      .counterClockwise = isOn(memberOf(rasterizer, "isFrontFaceCCW"), true),
  };
}

}  // namespace fx::shader
