#include "kinds/shader/check/yaml_schema.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "kinds/shader/glsl/token.h"

namespace fx::shader {
namespace {

constexpr std::array kKeyRows{
    KeyRow{Section::Effect, "techniques", Takes::Maps, {}, Section::Technique},
    KeyRow{Section::Effect, "name editor"},
    KeyRow{Section::Technique, "passes", Takes::Maps, {}, Section::Pass},
    KeyRow{Section::Technique, "name"},
    KeyRow{Section::Pass,
           "vert frag compute name migrations embeddedMacros phase pass subpass stage switch dynamics "
           "customizations"},
    KeyRow{Section::Pass, "propertyIndex", Takes::Number},
    KeyRow{Section::Pass, "priority", Takes::Priority},
    KeyRow{Section::Pass, "primitive", Takes::Word, StateWords::Primitive},
    KeyRow{Section::Pass, "dynamicStates", Takes::Word, StateWords::Dynamic},
    KeyRow{Section::Pass, "properties", Takes::Map, {}, Section::Properties},
    KeyRow{Section::Pass, "blendState", Takes::Map, {}, Section::Blend},
    KeyRow{Section::Pass, "rasterizerState", Takes::Map, {}, Section::Rasterizer},
    KeyRow{Section::Pass, "depthStencilState", Takes::Map, {}, Section::DepthStencil},
    KeyRow{Section::Blend, "isA2C isIndepend", Takes::Flag},
    KeyRow{Section::Blend, "blendColor"},
    KeyRow{Section::Blend, "targets", Takes::Maps, {}, Section::Target},
    KeyRow{Section::Target, "blend", Takes::Flag},
    KeyRow{Section::Target, "blendSrc blendDst blendSrcAlpha blendDstAlpha", Takes::Word,
           StateWords::BlendFactor},
    KeyRow{Section::Target, "blendEq blendAlphaEq", Takes::Word, StateWords::BlendOperation},
    KeyRow{Section::Target, "blendColorMask", Takes::Word, StateWords::ColorMask},
    // Where Creator 2 reads it.
    KeyRow{Section::Target, "blendColor"},
    KeyRow{Section::Rasterizer, "cullMode", Takes::Word, StateWords::Cull},
    KeyRow{Section::Rasterizer, "polygonMode", Takes::Word, StateWords::Polygon},
    KeyRow{Section::Rasterizer, "shadeModel", Takes::Word, StateWords::Shade},
    KeyRow{Section::Rasterizer, "isDiscard isFrontFaceCCW depthBiasEnabled isDepthClip isMultisample",
           Takes::Flag},
    KeyRow{Section::Rasterizer, "depthBias depthBiasClamp depthBiasSlop lineWidth", Takes::Number},
    KeyRow{Section::DepthStencil, "depthTest depthWrite stencilTest stencilTestFront stencilTestBack",
           Takes::Flag},
    KeyRow{Section::DepthStencil, "depthFunc stencilFunc stencilFuncFront stencilFuncBack", Takes::Word,
           StateWords::Comparison},
    KeyRow{
        Section::DepthStencil,
        "stencilRef stencilRefFront stencilRefBack stencilReadMask stencilReadMaskFront stencilReadMaskBack "
        "stencilWriteMask stencilWriteMaskFront stencilWriteMaskBack stencilMask stencilMaskFront "
        "stencilMaskBack",
        Takes::Number},
    KeyRow{Section::DepthStencil,
           "stencilFailOp stencilFailOpFront stencilFailOpBack stencilZFailOp stencilZFailOpFront "
           "stencilZFailOpBack "
           "stencilPassOp stencilPassOpFront stencilPassOpBack stencilZPassOp stencilZPassOpFront "
           "stencilZPassOpBack",
           Takes::Word, StateWords::StencilOperation},
    KeyRow{Section::Property, "value target linear type inspector"},
    KeyRow{Section::Property, "sampler", Takes::Map, {}, Section::Sampler},
    KeyRow{Section::Property, "editor", Takes::Map, {}, Section::Editor},
    KeyRow{Section::Sampler, "minFilter magFilter mipFilter", Takes::Word, StateWords::Filter},
    KeyRow{Section::Sampler, "addressU addressV addressW", Takes::Word, StateWords::Address},
    KeyRow{Section::Sampler, "maxAnisotropy", Takes::Number},
    KeyRow{Section::Sampler, "cmpFunc", Takes::Word, StateWords::Comparison},
    KeyRow{Section::Editor, "displayName tooltip range slide step visible parent deprecated"},
};

bool rowHas(const KeyRow& row, std::string_view key) {
  const std::vector<std::string_view> keys = split(row.keys, ' ');
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

/// Other engines' names for a blend factor: `src`, `srcBlend`, `destinationAlphaFactor`.
std::optional<std::string_view> blendFactorKey(std::string_view key) {
  const std::string lower = lowerCase(key);
  const auto has = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
  if (has("src") || has("source")) return has("alpha") ? "blendSrcAlpha" : "blendSrc";
  if (has("dst") || has("dest")) return has("alpha") ? "blendDstAlpha" : "blendDst";
  return std::nullopt;
}

}  // namespace

const KeyRow* findKey(Section section, std::string_view key) {
  for (const KeyRow& row : kKeyRows) {
    if (row.section == section && rowHas(row, key)) return &row;
  }
  return nullptr;
}

std::optional<Section> homeOfKey(std::string_view key) {
  for (const KeyRow& row : kKeyRows) {
    if (rowHas(row, key)) return row.section;
  }
  return std::nullopt;
}

std::optional<std::string_view> meantKey(Section section, std::string_view key) {
  std::vector<std::string_view> keys;
  for (const KeyRow& row : kKeyRows) {
    if (row.section != section) continue;
    for (const std::string_view known : split(row.keys, ' ')) {
      if (section == Section::Target && lowerCase(known) == "blend" + lowerCase(key)) return known;
      keys.push_back(known);
    }
  }
  if (section == Section::Property && isOneOf(key, {"default", "defaultValue"})) return "value";
  const std::optional<std::string_view> meant = suggestSpelling(key, keys);
  return meant || section != Section::Target ? meant : blendFactorKey(key);
}

}  // namespace fx::shader
