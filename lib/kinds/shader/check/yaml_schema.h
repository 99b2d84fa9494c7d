#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/names.h"
#include "kinds/shader/read/state_words.h"

/// The keys of a shader's YAML part.
namespace fx::shader {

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

enum class Takes : std::uint8_t { Anything, Flag, Number, Word, Priority, Map, Maps };

struct KeyRow {
  Section section;
  /// Keys, with spaces between them.
  std::string_view keys;
  Takes takes = Takes::Anything;
  StateWords words{};
  /// What a `Map` is, or each of the `Maps`.
  Section inner{};
};

/// Null if the section has no such key.
const KeyRow* findKey(Section section, std::string_view key);

/// The section in which a misplaced key has a meaning.
std::optional<Section> homeOfKey(std::string_view key);

/// The key of the section that an unknown one misspells or abbreviates.
std::optional<std::string_view> meantKey(Section section, std::string_view key);

}  // namespace fx::shader
