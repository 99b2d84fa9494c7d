#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/names.h"
#include "base/text.h"
#include "kinds/shader/read/render_state.h"

/// The keys of a shader's YAML part. `validate` checks a file against them, and a baseline spells its states
/// by them.
namespace fx::shader {

/// The maps of the YAML part, each with keys of its own.
enum class Section : std::uint8_t {
  Effect,
  Technique,
  Pass,
  Blend,
  Target,
  Rasterizer,
  DepthStencil,
  Properties,
  Property,
  Sampler,
  Editor
};
inline constexpr Names<Section, 11> kSectionNames{
    {"CCEffect", "a technique", "a pass", "blendState", "an entry of blendState.targets", "rasterizerState",
     "depthStencilState", "properties", "a property", "sampler", "editor"}};

enum class ValueForm : std::uint8_t { Anything, Flag, Number, Word, Priority, Map, Maps };

struct KeyRow {
  Section section;
  /// Keys, with spaces between them.
  std::string_view keys;
  ValueForm form = ValueForm::Anything;
  StateWords words{};
  /// What a `Map` is, or each of the `Maps`.
  Section inner{};
};

/// The keys of both dialects in one table. The first row with a key is where a misplaced one is sent.
inline constexpr std::array kKeyRows{
    KeyRow{Section::Effect, "techniques", ValueForm::Maps, {}, Section::Technique},
    KeyRow{Section::Effect, "name editor"},
    KeyRow{Section::Technique, "passes", ValueForm::Maps, {}, Section::Pass},
    KeyRow{Section::Technique, "name"},
    KeyRow{Section::Pass,
           "vert frag compute name migrations embeddedMacros phase pass subpass stage switch dynamics "
           "customizations"},
    KeyRow{Section::Pass, "propertyIndex", ValueForm::Number},
    KeyRow{Section::Pass, "priority", ValueForm::Priority},
    KeyRow{Section::Pass, "primitive", ValueForm::Word, StateWords::Primitive},
    KeyRow{Section::Pass, "dynamicStates", ValueForm::Word, StateWords::Dynamic},
    KeyRow{Section::Pass, "properties", ValueForm::Map, {}, Section::Properties},
    KeyRow{Section::Pass, "blendState", ValueForm::Map, {}, Section::Blend},
    KeyRow{Section::Pass, "rasterizerState", ValueForm::Map, {}, Section::Rasterizer},
    KeyRow{Section::Pass, "depthStencilState", ValueForm::Map, {}, Section::DepthStencil},
    KeyRow{Section::Blend, "isA2C isIndepend", ValueForm::Flag},
    KeyRow{Section::Blend, "blendColor"},
    KeyRow{Section::Blend, "targets", ValueForm::Maps, {}, Section::Target},
    KeyRow{Section::Target, "blend", ValueForm::Flag},
    KeyRow{Section::Target, "blendSrc blendDst blendSrcAlpha blendDstAlpha", ValueForm::Word,
           StateWords::BlendFactor},
    KeyRow{Section::Target, "blendEq blendAlphaEq", ValueForm::Word, StateWords::BlendOperation},
    KeyRow{Section::Target, "blendColorMask", ValueForm::Word, StateWords::ColorMask},
    // Where Creator 2 reads it.
    KeyRow{Section::Target, "blendColor"},
    KeyRow{Section::Rasterizer, "cullMode", ValueForm::Word, StateWords::Cull},
    KeyRow{Section::Rasterizer, "polygonMode", ValueForm::Word, StateWords::Polygon},
    KeyRow{Section::Rasterizer, "shadeModel", ValueForm::Word, StateWords::Shade},
    KeyRow{Section::Rasterizer, "isDiscard isFrontFaceCCW depthBiasEnabled isDepthClip isMultisample",
           ValueForm::Flag},
    KeyRow{Section::Rasterizer, "depthBias depthBiasClamp depthBiasSlop lineWidth", ValueForm::Number},
    KeyRow{Section::DepthStencil, "depthTest depthWrite stencilTest stencilTestFront stencilTestBack",
           ValueForm::Flag},
    KeyRow{Section::DepthStencil, "depthFunc stencilFunc stencilFuncFront stencilFuncBack", ValueForm::Word,
           StateWords::Comparison},
    KeyRow{
        Section::DepthStencil,
        "stencilRef stencilRefFront stencilRefBack stencilReadMask stencilReadMaskFront stencilReadMaskBack "
        "stencilWriteMask stencilWriteMaskFront stencilWriteMaskBack stencilMask stencilMaskFront "
        "stencilMaskBack",
        ValueForm::Number},
    KeyRow{Section::DepthStencil,
           "stencilFailOp stencilFailOpFront stencilFailOpBack stencilZFailOp stencilZFailOpFront "
           "stencilZFailOpBack "
           "stencilPassOp stencilPassOpFront stencilPassOpBack stencilZPassOp stencilZPassOpFront "
           "stencilZPassOpBack",
           ValueForm::Word, StateWords::StencilOperation},
    KeyRow{Section::Property, "value target linear type inspector"},
    KeyRow{Section::Property, "sampler", ValueForm::Map, {}, Section::Sampler},
    KeyRow{Section::Property, "editor", ValueForm::Map, {}, Section::Editor},
    KeyRow{Section::Sampler, "minFilter magFilter mipFilter", ValueForm::Word, StateWords::Filter},
    KeyRow{Section::Sampler, "addressU addressV addressW", ValueForm::Word, StateWords::Address},
    KeyRow{Section::Sampler, "maxAnisotropy", ValueForm::Number},
    KeyRow{Section::Sampler, "cmpFunc", ValueForm::Word, StateWords::Comparison},
    KeyRow{Section::Editor, "displayName tooltip range slide step visible parent deprecated"},
};

/// Null if the section has no such key.
inline const KeyRow* findKey(Section section, std::string_view key) {
  for (const KeyRow& row : kKeyRows) {
    if (row.section == section && isOneOf(key, split(row.keys, ' '))) return &row;
  }
  return nullptr;
}

}  // namespace fx::shader
