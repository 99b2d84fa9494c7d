#pragma once

#include <GLES3/gl3.h>

#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/result.h"
#include "kinds/shader/play/gl_inputs.h"

/// All the calls to EGL and OpenGL ES. The library is loaded at run time, so that the tool starts, and does
/// all but draw shaders, on a machine without it. Only `SpriteRenderer`'s drawing process calls into it.
namespace fx::shader {

// clang-format off
#define FXGATE_GL_FUNCTIONS(X) \
  X(ActiveTexture) X(AttachShader) X(BindAttribLocation) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) \
  X(BindTexture) X(BlendColor) X(BlendEquationSeparate) X(BlendFuncSeparate) X(BufferData) \
  X(CheckFramebufferStatus) X(Clear) X(ColorMask) X(CompileShader) X(CreateProgram) X(CreateShader) X(CullFace) \
  X(DepthFunc) X(DepthMask) X(Disable) X(DrawArrays) X(Enable) X(EnableVertexAttribArray) \
  X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(FrontFace) X(GenBuffers) X(GenFramebuffers) \
  X(GenRenderbuffers) X(GenTextures) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) \
  X(GetUniformLocation) X(LinkProgram) X(ReadPixels) X(RenderbufferStorage) X(ShaderSource) X(TexImage2D) \
  X(TexParameteri) X(TexSubImage2D) X(Uniform1fv) X(Uniform2fv) X(Uniform3fv) X(Uniform4fv) X(Uniform1iv) \
  X(Uniform2iv) X(Uniform3iv) X(Uniform4iv) X(UniformMatrix4fv) X(UseProgram) X(VertexAttrib4f) \
  X(VertexAttribPointer) X(Viewport)
// clang-format on

/// The functions of OpenGL ES 3 that we call.
struct Gl {
#define FXGATE_GL_MEMBER(name) decltype(&gl##name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
  FXGATE_GL_FUNCTIONS(FXGATE_GL_MEMBER)
#undef FXGATE_GL_MEMBER
};

/// Loads EGL once, which starts no driver yet. The environment variable FXGATE_EGL names another library than
/// the system's.
Status findEgl();

/// Gives this thread a new context that needs no display.
Result<Gl> startGl();

/// Draws a plan with the thread's context. It frees nothing: what it makes there goes with the context. The
/// plan and the background must outlive it.
class GlPainter {
 public:
  GlPainter(const Gl& gl, const DrawPlan& plan, const image::Image& background)
      : gl_(gl), plan_(plan), background_(background) {}

  /// Call once, first. The error is the driver's.
  Status prepare();

  /// Opaque, and of the background's size.
  image::Image draw(const FrameRequest& request);

 private:
  GLuint upload(const image::Image& picture);
  void uploadMesh(std::span<const VertexAttribute> attributes);
  Result<GLuint> link(const DrawPass& pass, std::span<const VertexAttribute> attributes);
  void setState(const GlState& state);
  void setTextures(GLuint program, const DrawPass& pass);
  void setUniform(GLuint program, const std::string& name, const std::vector<float>& numbers,
                  bool whole = false);
  void setCameraUniforms(GLuint program, const FrameRequest& request);

  Gl gl_;
  const DrawPlan& plan_;
  const image::Image& background_;
  GLuint canvas_ = 0;
  std::vector<GLuint> programs_;
  std::map<const image::Image*, GLuint> textures_;
};

}  // namespace fx::shader
