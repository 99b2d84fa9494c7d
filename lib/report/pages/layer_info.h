#pragma once

#include <cstdint>

#include "base/value.h"
#include "render/material.h"
#include "report/pages/blobs.h"

namespace fx::pages {

/// The `LayerInfo` of web/types.d.ts. The texture is cut to the part in use, and shrunk to `longestSide`.
Value layerInfo(const render::EmitterMaterial& material, std::uint32_t longestSide, Blobs& blobs);

}  // namespace fx::pages
