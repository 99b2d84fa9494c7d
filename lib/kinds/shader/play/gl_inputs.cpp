#include "kinds/shader/play/gl_inputs.h"

#include <GLES3/gl3.h>

namespace fx::shader {
namespace {

/// In the order of `stateWords`.
constexpr std::array<GLenum, 15> kGlFactors{GL_ZERO,
                                            GL_ONE,
                                            GL_SRC_ALPHA,
                                            GL_DST_ALPHA,
                                            GL_ONE_MINUS_SRC_ALPHA,
                                            GL_ONE_MINUS_DST_ALPHA,
                                            GL_SRC_COLOR,
                                            GL_DST_COLOR,
                                            GL_ONE_MINUS_SRC_COLOR,
                                            GL_ONE_MINUS_DST_COLOR,
                                            GL_SRC_ALPHA_SATURATE,
                                            GL_CONSTANT_COLOR,
                                            GL_ONE_MINUS_CONSTANT_COLOR,
                                            GL_CONSTANT_ALPHA,
                                            GL_ONE_MINUS_CONSTANT_ALPHA};
constexpr std::array<GLenum, 5> kGlOperations{GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN,
                                              GL_MAX};

}  // namespace

std::vector<VertexAttribute> attributesOf(const DrawPlan& plan) {
  std::vector<float> positions;
  std::vector<float> uvs;
  const auto cells = static_cast<float>(plan.grid);
  for (std::uint32_t cell = 0; cell < plan.grid * plan.grid; ++cell) {
    const std::uint32_t row = cell / plan.grid;
    // Two counter-clockwise triangles, so that the default culling keeps them. Bit 0 is right, bit 1 is up.
    for (const std::uint32_t corner : {0, 1, 2, 1, 3, 2}) {
      const float across = static_cast<float>(cell % plan.grid + (corner & 1)) / cells;
      const float up = static_cast<float>(row + (corner >> 1)) / cells;
      positions.insert(positions.end(), {kSpriteCorner + across * static_cast<float>(plan.sprite->width),
                                         kSpriteCorner + up * static_cast<float>(plan.sprite->height)});
      // A picture's first row is its top.
      uvs.insert(uvs.end(), {across, 1 - up});
    }
  }
  const bool old = plan.dialect == Dialect::Creator2;
  return {{"a_position", std::move(positions)},
          {old ? "a_uv0" : "a_texCoord", std::move(uvs)},
          {"a_color", {}, {1, 1, 1, 1}},
          {"a_normal", {}, {0, 0, 1, 0}},
          // An attribute that the sprite lacks must not land on a slot that has data.
          {old ? "a_texCoord" : "a_uv0"}};
}

GlState glStateOf(const RenderState& state) {
  GlState result{.blend = state.blend,
                 .equations = {kGlOperations[state.colorOperation], kGlOperations[state.alphaOperation]},
                 .depthTest = state.depthTest,
                 .depthWrite = state.depthWrite,
                 // OpenGL numbers its comparisons in the order of `stateWords`.
                 .depthFunction = GL_NEVER + static_cast<GLenum>(state.depthFunction),
                 .culls = state.cull != 0,
                 .culledFace = static_cast<GLenum>(state.cull == 1 ? GL_FRONT : GL_BACK),
                 .frontFace = static_cast<GLenum>(state.counterClockwise ? GL_CCW : GL_CW)};
  for (std::size_t i = 0; i < 4; ++i) {
    result.factors[i] = kGlFactors[state.factors[i]];
    result.colorMask[i] = ((state.colorMask >> i) & 1) != 0;
  }
  return result;
}

std::array<float, 3> cameraPositionOf(const DrawPlan& plan) {
  return {kSpriteCorner + static_cast<float>(plan.sprite->width) / 2,
          kSpriteCorner + static_cast<float>(plan.sprite->height) / 2, 1000};
}

std::vector<UniformValue> uniformsAt(const DrawPass& pass, std::uint32_t frame, std::uint32_t fps,
                                     std::uint32_t decayFrame) {
  const std::vector<float> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  const auto count = static_cast<float>(frame);
  const auto rate = static_cast<float>(fps);
  std::vector<UniformValue> uniforms{{"cc_matWorld", false, identity},
                                     {"cc_matWorldIT", false, identity},
                                     // Seconds, the frame's length, the frame's number. The engine means w to
                                     // be the fraction of x, but in 3.8.5 it comes out equal to x.
                                     {"cc_time", false, {count / rate, 1 / rate, count, count / rate}},
                                     {"cc_screenScale", false, {1, 1, 1, 1}},
                                     {"cc_exposure", false, {1, 1, 0, 1}},
                                     {"cc_viewPort", false, {0, 0, 1, 1}}};
  for (const UniformValue& own : pass.uniforms) {
    std::vector<float>& numbers =
        uniforms.emplace_back(UniformValue{own.name, own.whole, own.numbers}).numbers;
    for (std::size_t i = 0; i < numbers.size(); ++i)
      numbers[i] *= static_cast<float>(own.decays[i].shareAt(decayFrame, fps));
  }
  return uniforms;
}

}  // namespace fx::shader
