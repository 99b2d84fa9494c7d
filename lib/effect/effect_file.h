#pragma once

#include <cstdint>
#include <optional>

#include "base/finding.h"
#include "base/source.h"
#include "base/value.h"
#include "effect/effect.h"

namespace fx {

enum class Format : std::uint8_t { Json1, Json2, XmlPlist, BinaryPlist, Pex, DesignerJson };

constexpr bool isLegacy(Format format) {
  return format != Format::Json1 && format != Format::Json2;
}

/// A file on its way from bytes to an effect.
struct EffectFile {
  SourceText source;
  Format format = Format::Json2;
  /// For every legacy format, one object with a plist's keys; a pex's elements are mapped to them.
  Document document;
  /// Empty when an error leaves the simulation undefined. Other errors leave it set.
  std::optional<Effect> effect;
  Findings findings;
};

}  // namespace fx
