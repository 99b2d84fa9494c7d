#include "kinds/shader/read/render_state.h"

#include <algorithm>
#include <array>

#include "base/number.h"
#include "base/text.h"

namespace fx::shader {

std::vector<std::string_view> stateWords(StateWords kind, Dialect dialect) {
  // In the order of `StateWords`. "gourand" is the engine's spelling.
  constexpr std::array<std::string_view, 12> kWords{
      "zero one src_alpha dst_alpha one_minus_src_alpha one_minus_dst_alpha src_color dst_color "
      "one_minus_src_color one_minus_dst_color src_alpha_saturate constant_color one_minus_constant_color "
      "constant_alpha one_minus_constant_alpha",
      "add sub rev_sub min max",
      "none r g rg b rb gb rgb a ra ga rga ba rba gba all",
      "never less equal less_equal greater not_equal greater_equal always",
      "zero keep replace incr decr invert incr_wrap decr_wrap",
      "none front back",
      "fill point line",
      "gourand flat",
      "point_list line_list line_strip line_loop line_list_adjacency line_strip_adjacency iso_line_list "
      "triangle_list triangle_strip triangle_fan triangle_list_adjacency triangle_strip_adjacency "
      "triangle_patch_adjacency quad_patch_list",
      "none point linear anisotropic",
      "wrap mirror clamp border",
      "none line_width depth_bias blend_constants depth_bounds stencil_write_mask stencil_compare_mask",
  };
  if (kind == StateWords::Comparison && dialect == Dialect::Creator2) {
    return split("never less equal lequal greater notequal gequal always", ' ');
  }
  return split(kWords[static_cast<std::size_t>(kind)], ' ');
}

std::optional<std::size_t> stateIndex(const Value& value, StateWords kind, Dialect dialect) {
  const std::vector<std::string_view> words = stateWords(kind, dialect);
  auto index =
      static_cast<std::size_t>(std::find(words.begin(), words.end(), lowerCase(value.text)) - words.begin());
  // Creator 2's numbers are those of OpenGL, not positions.
  if (dialect == Dialect::Creator3 && parseInteger(value.text)) index = parseIndex(value.text);
  return index < words.size() ? std::optional(index) : std::nullopt;
}

bool isOn(const Value* value, bool otherwise) {
  if (value == nullptr) return otherwise;
  return !value->text.empty() && value->text != "0" && lowerCase(value->text) != "false";
}

const Value* memberOf(const Value* map, std::string_view key) {
  return map == nullptr ? nullptr : map->find(key);
}

const Value* blendTargetOf(const Value& pass) {
  const Value* targets = memberOf(pass.find("blendState"), "targets");
  return targets != nullptr && targets->isArray() && !targets->children.empty() ? &targets->children[0]
                                                                                : nullptr;
}

std::string_view defaultState(std::string_view key, Dialect dialect) {
  const bool old = dialect == Dialect::Creator2;
  if (isOneOf(key, {"blendSrc", "blendSrcAlpha"})) return old ? "src_alpha" : "one";
  if (isOneOf(key, {"blendDst", "blendDstAlpha"})) return old ? "one_minus_src_alpha" : "zero";
  if (isOneOf(key, {"blendEq", "blendAlphaEq"})) return "add";
  if (isOneOf(key, {"depthTest", "depthWrite"})) return old ? "false" : "true";
  if (key == "blend") return "false";
  if (key == "blendColorMask") return "all";
  if (key == "depthFunc") return "less";
  if (key == "cullMode") return "back";
  return key == "isFrontFaceCCW" ? "true" : "";
}

RenderState renderStateOf(const Value& pass, Dialect dialect, const Value& overrides) {
  using Maps = std::array<const Value*, 2>;
  const auto stated = [](const Maps& maps, std::string_view key) {
    const Value* over = memberOf(maps[1], key);
    return over != nullptr && over->kind != Value::Kind::Null ? over : memberOf(maps[0], key);
  };
  const auto word = [&](const Maps& maps, std::string_view key, StateWords kind) {
    const Value* value = stated(maps, key);
    const std::size_t usual =
        stateIndex(Value::string(defaultState(key, dialect)), kind, dialect).value_or(0);
    return value != nullptr ? stateIndex(*value, kind, dialect).value_or(usual) : usual;
  };
  const auto flag = [&](const Maps& maps, std::string_view key) {
    return isOn(stated(maps, key), defaultState(key, dialect) == "true");
  };
  const Maps target{blendTargetOf(pass), blendTargetOf(overrides)};
  const Maps depth{pass.find("depthStencilState"), overrides.find("depthStencilState")};
  const Maps rasterizer{pass.find("rasterizerState"), overrides.find("rasterizerState")};
  const auto factor = [&](std::string_view key) { return word(target, key, StateWords::BlendFactor); };
  return {
      .blend = flag(target, "blend"),
      .factors = {factor("blendSrc"), factor("blendDst"), factor("blendSrcAlpha"), factor("blendDstAlpha")},
      .colorOperation = word(target, "blendEq", StateWords::BlendOperation),
      .alphaOperation = word(target, "blendAlphaEq", StateWords::BlendOperation),
      .colorMask =
          word(dialect == Dialect::Creator2 ? Maps() : target, "blendColorMask", StateWords::ColorMask),
      .depthTest = flag(depth, "depthTest"),
      .depthWrite = flag(depth, "depthWrite"),
      .depthFunction = word(depth, "depthFunc", StateWords::Comparison),
      .cull = word(rasterizer, "cullMode", StateWords::Cull),
      .counterClockwise = flag(rasterizer, "isFrontFaceCCW"),
  };
}

}  // namespace fx::shader
