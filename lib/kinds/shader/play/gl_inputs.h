#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "kinds/shader/play/draw_plan.h"

/// A plan in OpenGL's terms, without a call to it. `GlPainter` draws from these, and so does the editor's
/// page.
namespace fx::shader {

struct VertexAttribute {
  std::string name;
  /// Two numbers for each vertex of a list of triangles. Empty if all vertices have `constant`.
  std::vector<float> perVertex;
  std::array<float, 4> constant{0, 0, 0, 1};
};

/// The sprite's mesh, slot by slot.
std::vector<VertexAttribute> attributesOf(const DrawPlan& plan);

inline std::uint32_t vertexCountOf(const DrawPlan& plan) {
  return 6 * plan.grid * plan.grid;
}

/// A `RenderState` by OpenGL's constants. Colour comes before alpha.
struct GlState {
  bool blend = false;
  std::array<std::uint32_t, 4> factors{};
  std::array<std::uint32_t, 2> equations{};
  std::array<bool, 4> colorMask{};
  bool depthTest = false;
  bool depthWrite = false;
  std::uint32_t depthFunction = 0;
  bool culls = false;
  std::uint32_t culledFace = 0;
  std::uint32_t frontFace = 0;
};

GlState glStateOf(const RenderState& state);

/// In the world, in front of the sprite's centre.
std::array<float, 3> cameraPositionOf(const DrawPlan& plan);

/// The engine's uniforms that do not depend on the camera, and then the pass's own as they stand in frame
/// `decayFrame` of their decays.
std::vector<UniformValue> uniformsAt(const DrawPass& pass, std::uint32_t frame, std::uint32_t fps,
                                     std::uint32_t decayFrame);

}  // namespace fx::shader
