#include "kinds/shader/play/painter.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>

#include "base/text.h"
#include "kinds/shader/glsl/compiler.h"
#include "os/console.h"
#include "os/library.h"

namespace fx::shader {
namespace {

os::Library loadEgl() {
  if (const auto chosen = os::environment("FXGATE_EGL")) return os::Library(*chosen);
  for (const char* name : {"libEGL.so.1", "libEGL.dylib"}) {
    if (const os::Library library(name); library.isLoaded()) return library;
  }
  return os::Library("libEGL.dll");
}

const os::Library& eglLibrary() {
  static const os::Library library = loadEgl();
  return library;
}

/// A matrix that scales and then moves.
struct ScaleAndShift {
  std::array<float, 3> scale{1, 1, 1};
  std::array<float, 3> shift{};

  ScaleAndShift inverse() const {
    return {{1 / scale[0], 1 / scale[1], 1 / scale[2]},
            {-shift[0] / scale[0], -shift[1] / scale[1], -shift[2] / scale[2]}};
  }
  std::vector<float> columns() const {
    return {scale[0], 0, 0, 0, 0, scale[1], 0, 0, 0, 0, scale[2], 0, shift[0], shift[1], shift[2], 1};
  }
};

}  // namespace

Status findEgl() {
  if (eglLibrary().isLoaded()) return kOk;
  return Error{"the EGL library cannot be loaded"};
}

Result<Gl> startGl() {
  const os::Library& egl = eglLibrary();
#define FXGATE_EGL(name) reinterpret_cast<decltype(&(name))>(egl.function(#name))
  const auto find = FXGATE_EGL(eglGetProcAddress);
  const auto getDisplay = FXGATE_EGL(eglGetPlatformDisplay);
  if (find == nullptr || getDisplay == nullptr) return Error{"the library lacks a function of EGL 1.5"};

  EGLDisplay display = getDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
  if (display == EGL_NO_DISPLAY || FXGATE_EGL(eglInitialize)(display, nullptr, nullptr) == EGL_FALSE) {
    return Error{"EGL has no driver that works without a display"};
  }
  constexpr std::array<EGLint, 3> kVersion{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
  EGLContext context =
      FXGATE_EGL(eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kVersion.data());
  if (context == EGL_NO_CONTEXT ||
      FXGATE_EGL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
    return Error{"the EGL driver does not offer OpenGL ES 3"};
  }
#undef FXGATE_EGL

  Gl gl;
  bool complete = true;
#define FXGATE_GL_LOAD(name)                                       \
  gl.name = reinterpret_cast<decltype(gl.name)>(find("gl" #name)); \
  complete &= gl.name != nullptr;
  FXGATE_GL_FUNCTIONS(FXGATE_GL_LOAD)
#undef FXGATE_GL_LOAD
  if (!complete) return Error{"the EGL driver lacks a function of OpenGL ES 3"};
  return gl;
}

GLuint GlPainter::upload(const image::Image& picture) {
  GLuint texture = 0;
  gl_.GenTextures(1, &texture);
  gl_.BindTexture(GL_TEXTURE_2D, texture);
  gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(picture.width),
                 static_cast<GLsizei>(picture.height), 0, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
  gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  return texture;
}

void GlPainter::uploadMesh(std::span<const VertexAttribute> attributes) {
  GLuint slot = 0;
  for (const VertexAttribute& attribute : attributes) {
    const std::vector<float>& data = attribute.perVertex;
    if (data.empty()) {
      const auto [x, y, z, w] = attribute.constant;
      gl_.VertexAttrib4f(slot++, x, y, z, w);
      continue;
    }
    GLuint buffer = 0;
    gl_.GenBuffers(1, &buffer);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(data.size() * sizeof(float)), data.data(),
                   GL_STATIC_DRAW);
    gl_.VertexAttribPointer(slot, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    gl_.EnableVertexAttribArray(slot++);
  }
}

Result<GLuint> GlPainter::link(const DrawPass& pass, std::span<const VertexAttribute> attributes) {
  const GLuint program = gl_.CreateProgram();
  std::array<char, 300> log{};
  GLint done = GL_FALSE;
  const auto complaint = [&] { return Error{std::string(split(log.data(), '\n')[0])}; };
  for (const std::string* text : {&pass.vertex, &pass.fragment}) {
    const GLuint shader = gl_.CreateShader(text == &pass.vertex ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
    const char* source = text->c_str();
    gl_.ShaderSource(shader, 1, &source, nullptr);
    gl_.CompileShader(shader);
    gl_.GetShaderiv(shader, GL_COMPILE_STATUS, &done);
    gl_.GetShaderInfoLog(shader, log.size(), nullptr, log.data());
    if (done == GL_FALSE) return complaint();
    gl_.AttachShader(program, shader);
  }
  for (GLuint slot = 0; slot < attributes.size(); ++slot)
    gl_.BindAttribLocation(program, slot, attributes[slot].name.c_str());
  gl_.LinkProgram(program);
  gl_.GetProgramiv(program, GL_LINK_STATUS, &done);
  gl_.GetProgramInfoLog(program, log.size(), nullptr, log.data());
  if (done == GL_FALSE) return complaint();
  return program;
}

Status GlPainter::prepare() {
  const auto width = static_cast<GLsizei>(background_.width);
  const auto height = static_cast<GLsizei>(background_.height);
  GLuint framebuffer = 0;
  GLuint depth = 0;
  canvas_ = upload(background_);
  gl_.GenRenderbuffers(1, &depth);
  gl_.BindRenderbuffer(GL_RENDERBUFFER, depth);
  gl_.RenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, width, height);
  gl_.GenFramebuffers(1, &framebuffer);
  gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas_, 0);
  gl_.FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth);
  if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    return Error{"the picture is too large"};
  gl_.Viewport(0, 0, width, height);
  gl_.BlendColor(1, 1, 1, 1);
  gl_.Disable(GL_DITHER);
  const std::vector<VertexAttribute> attributes = attributesOf(plan_);
  uploadMesh(attributes);
  for (const DrawPass& pass : plan_.passes) {
    const Result<GLuint> program = link(pass, attributes);
    if (!program) return program.error();
    programs_.push_back(*program);
    for (const TextureBinding& binding : pass.textures) {
      const image::Image* picture = binding.picture.get();
      if (picture != nullptr && !textures_.contains(picture)) textures_[picture] = upload(*picture);
    }
  }
  return kOk;
}

void GlPainter::setState(const GlState& state) {
  const auto toggle = [&](GLenum feature, bool on) { (on ? gl_.Enable : gl_.Disable)(feature); };
  const auto writes = [&](std::size_t channel) { return static_cast<GLboolean>(state.colorMask[channel]); };
  toggle(GL_BLEND, state.blend);
  gl_.BlendFuncSeparate(state.factors[0], state.factors[1], state.factors[2], state.factors[3]);
  gl_.BlendEquationSeparate(state.equations[0], state.equations[1]);
  gl_.ColorMask(writes(0), writes(1), writes(2), writes(3));
  toggle(GL_DEPTH_TEST, state.depthTest);
  gl_.DepthMask(state.depthWrite ? GL_TRUE : GL_FALSE);
  gl_.DepthFunc(state.depthFunction);
  toggle(GL_CULL_FACE, state.culls);
  gl_.CullFace(state.culledFace);
  gl_.FrontFace(state.frontFace);
}

void GlPainter::setTextures(GLuint program, const DrawPass& pass) {
  GLenum unit = 0;
  for (const TextureBinding& binding : pass.textures) {
    gl_.ActiveTexture(GL_TEXTURE0 + unit);
    gl_.BindTexture(GL_TEXTURE_2D, textures_[binding.picture.get()]);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
      gl_.TexParameteri(GL_TEXTURE_2D, axis, binding.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
    setUniform(program, binding.name, {static_cast<float>(unit++)}, true);
  }
}

void GlPainter::setUniform(GLuint program, const std::string& name, const std::vector<float>& numbers,
                           bool whole) {
  GLint location = gl_.GetUniformLocation(program, name.c_str());
  // `lower` may have renamed it.
  if (location < 0) location = gl_.GetUniformLocation(program, (std::string(kGuardPrefix) + name).c_str());
  if (numbers.size() == 16) return gl_.UniformMatrix4fv(location, 1, GL_FALSE, numbers.data());
  if (numbers.size() > 4) return;
  if (!whole) {
    return std::array{gl_.Uniform1fv, gl_.Uniform2fv, gl_.Uniform3fv, gl_.Uniform4fv}[numbers.size() - 1](
        location, 1, numbers.data());
  }
  std::array<GLint, 4> integers{};
  std::transform(numbers.begin(), numbers.end(), integers.begin(),
                 [](float n) { return static_cast<GLint>(std::clamp(n, -2e9F, 2e9F)); });
  std::array{gl_.Uniform1iv, gl_.Uniform2iv, gl_.Uniform3iv, gl_.Uniform4iv}[numbers.size() - 1](
      location, 1, integers.data());
}

/// What the engine would supply of an orthographic camera in front of the sprite's centre. OpenGL ignores
/// those that the shader does not have. The editor's shader_painter.ts does the same for the user's camera.
void GlPainter::setCameraUniforms(GLuint program, const FrameRequest& request) {
  const auto width = static_cast<float>(background_.width);
  const auto height = static_cast<float>(background_.height);
  const auto [x, y, distance] = cameraPositionOf(plan_);
  const ScaleAndShift view{.shift = {-x, -y, -distance}};
  const ScaleAndShift projection{{2 * request.zoom / width, 2 * request.zoom / height, -1 / distance},
                                 {0, 0, -1}};
  const ScaleAndShift both{projection.scale, {-x * projection.scale[0], -y * projection.scale[1], 0}};
  for (const auto& [name, matrix] : {std::pair<std::string, ScaleAndShift>{"cc_matView", view},
                                     {"cc_matProj", projection},
                                     {"cc_matViewProj", both}}) {
    setUniform(program, name, matrix.columns());
    setUniform(program, name + "Inv", matrix.inverse().columns());
  }
  for (const char* name : {"cc_screenSize", "cc_nativeSize"})
    setUniform(program, name, {width, height, 1 / width, 1 / height});
  setUniform(program, "cc_cameraPos", {x, y, distance, 1});
}

image::Image GlPainter::draw(const FrameRequest& request) {
  // Every frame starts from the background, so that none depends on the one before.
  image::Image picture = upsideDown(background_);
  const auto width = static_cast<GLsizei>(picture.width);
  const auto height = static_cast<GLsizei>(picture.height);
  gl_.BindTexture(GL_TEXTURE_2D, canvas_);
  gl_.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
  gl_.BindTexture(GL_TEXTURE_2D, 0);
  gl_.DepthMask(GL_TRUE);
  gl_.Clear(GL_DEPTH_BUFFER_BIT);
  for (std::size_t i = 0; i < programs_.size(); ++i) {
    const DrawPass& pass = plan_.passes[i];
    gl_.UseProgram(programs_[i]);
    setState(glStateOf(pass.state));
    setTextures(programs_[i], pass);
    setCameraUniforms(programs_[i], request);
    for (const UniformValue& uniform : uniformsAt(pass, request.frame, request.fps, request.frame))
      setUniform(programs_[i], uniform.name, uniform.numbers, uniform.whole);
    gl_.DrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertexCountOf(plan_)));
  }
  gl_.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
  // A screen shows no alpha, whatever the blend has left there.
  for (std::size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) picture.rgba[alpha] = 255;
  return upsideDown(picture);
}

}  // namespace fx::shader
