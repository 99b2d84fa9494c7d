#pragma once

#include <fxgate/effect.h>

#include <optional>

#include "sim/quads.h"

/// A host's own vertex. Null stands for `fxgate_vertex`.
namespace fx::runtime {

bool fitsItsStride(const fxgate_layout* layout);

/// Empty unless quads can be written straight into it.
std::optional<sim::VertexOrder> directOrderOf(const fxgate_layout* layout);

/// Where the mesh's next quad goes.
char* endOf(const fxgate::Mesh& mesh);

/// Adds a quad of the order `ColorLast`, to a mesh of any layout.
void appendConverted(const sim::Quad& quad, fxgate::Mesh& mesh);

}  // namespace fx::runtime
