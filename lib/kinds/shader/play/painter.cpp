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

enum AttributeSlot : std::uint8_t { kPositionSlot, kUvSlot, kColorSlot, kNormalSlot };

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

void GlPainter::uploadMesh() {
  std::vector<float> positions;
  std::vector<float> uvs;
  const auto cells = static_cast<float>(plan_.grid);
  for (std::uint32_t cell = 0; cell < plan_.grid * plan_.grid; ++cell) {
    const std::uint32_t row = cell / plan_.grid;
    // Two counter-clockwise triangles, so that the default culling keeps them. Bit 0 is right, bit 1 is up.
    for (const std::uint32_t corner : {0, 1, 2, 1, 3, 2}) {
      const float across = static_cast<float>(cell % plan_.grid + (corner & 1)) / cells;
      const float up = static_cast<float>(row + (corner >> 1)) / cells;
      positions.insert(positions.end(), {kSpriteCorner + across * static_cast<float>(plan_.sprite->width),
                                         kSpriteCorner + up * static_cast<float>(plan_.sprite->height)});
      // A picture's first row is its top.
      uvs.insert(uvs.end(), {across, 1 - up});
    }
  }
  for (const auto& [slot, data] : {std::pair(kPositionSlot, &positions), std::pair(kUvSlot, &uvs)}) {
    GLuint buffer = 0;
    gl_.GenBuffers(1, &buffer);
    gl_.BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl_.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(data->size() * sizeof(float)), data->data(),
                   GL_STATIC_DRAW);
    gl_.VertexAttribPointer(slot, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    gl_.EnableVertexAttribArray(slot);
  }
  gl_.VertexAttrib4f(kColorSlot, 1, 1, 1, 1);
  gl_.VertexAttrib4f(kNormalSlot, 0, 0, 1, 0);
}

Result<GLuint> GlPainter::link(const DrawPass& pass) {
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
  gl_.BindAttribLocation(program, kPositionSlot, "a_position");
  gl_.BindAttribLocation(program, kUvSlot, plan_.dialect == Dialect::Creator2 ? "a_uv0" : "a_texCoord");
  // An attribute that the sprite lacks must not land on a slot that has data.
  gl_.BindAttribLocation(program, kNormalSlot + 1,
                         plan_.dialect == Dialect::Creator2 ? "a_texCoord" : "a_uv0");
  gl_.BindAttribLocation(program, kColorSlot, "a_color");
  gl_.BindAttribLocation(program, kNormalSlot, "a_normal");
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
  uploadMesh();
  for (const DrawPass& pass : plan_.passes) {
    const Result<GLuint> program = link(pass);
    if (!program) return program.error();
    programs_.push_back(*program);
    for (const TextureBinding& binding : pass.textures) {
      const image::Image* picture = binding.picture.get();
      if (picture != nullptr && !textures_.contains(picture)) textures_[picture] = upload(*picture);
    }
  }
  return kOk;
}

void GlPainter::setState(const RenderState& state) {
  const auto toggle = [&](GLenum feature, bool on) { (on ? gl_.Enable : gl_.Disable)(feature); };
  const auto writes = [&](std::size_t bit) { return static_cast<GLboolean>((state.colorMask >> bit) & 1); };
  toggle(GL_BLEND, state.blend);
  gl_.BlendFuncSeparate(kGlFactors[state.factors[0]], kGlFactors[state.factors[1]],
                        kGlFactors[state.factors[2]], kGlFactors[state.factors[3]]);
  gl_.BlendEquationSeparate(kGlOperations[state.colorOperation], kGlOperations[state.alphaOperation]);
  gl_.ColorMask(writes(0), writes(1), writes(2), writes(3));
  toggle(GL_DEPTH_TEST, state.depthTest);
  gl_.DepthMask(state.depthWrite ? GL_TRUE : GL_FALSE);
  // OpenGL numbers its comparisons in the order of `stateWords`.
  gl_.DepthFunc(GL_NEVER + static_cast<GLenum>(state.depthFunction));
  toggle(GL_CULL_FACE, state.cull != 0);
  gl_.CullFace(state.cull == 1 ? GL_FRONT : GL_BACK);
  gl_.FrontFace(state.counterClockwise ? GL_CCW : GL_CW);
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

/// What the engine would supply, for an orthographic camera in front of the sprite's centre. OpenGL ignores
/// those that the shader does not have.
void GlPainter::setEngineUniforms(GLuint program, const FrameRequest& request) {
  constexpr float kDistance = 1000;
  const auto width = static_cast<float>(background_.width);
  const auto height = static_cast<float>(background_.height);
  const float x = kSpriteCorner + static_cast<float>(plan_.sprite->width) / 2;
  const float y = kSpriteCorner + static_cast<float>(plan_.sprite->height) / 2;
  const ScaleAndShift view{.shift = {-x, -y, -kDistance}};
  const ScaleAndShift projection{{2 * request.zoom / width, 2 * request.zoom / height, -1 / kDistance},
                                 {0, 0, -1}};
  const ScaleAndShift both{projection.scale, {-x * projection.scale[0], -y * projection.scale[1], 0}};
  for (const auto& [name, matrix] : {std::pair<std::string, ScaleAndShift>{"cc_matView", view},
                                     {"cc_matProj", projection},
                                     {"cc_matViewProj", both}}) {
    setUniform(program, name, matrix.columns());
    setUniform(program, name + "Inv", matrix.inverse().columns());
  }
  for (const char* name : {"cc_matWorld", "cc_matWorldIT"})
    setUniform(program, name, ScaleAndShift().columns());
  const auto frame = static_cast<float>(request.frame);
  const auto fps = static_cast<float>(request.fps);
  // Seconds, the frame's length, the frame's number. The engine means w to be the fraction of x, but in 3.8.5
  // it comes out equal to x.
  setUniform(program, "cc_time", {frame / fps, 1 / fps, frame, frame / fps});
  for (const char* name : {"cc_screenSize", "cc_nativeSize"})
    setUniform(program, name, {width, height, 1 / width, 1 / height});
  setUniform(program, "cc_screenScale", {1, 1, 1, 1});
  setUniform(program, "cc_exposure", {1, 1, 0, 1});
  setUniform(program, "cc_viewPort", {0, 0, 1, 1});
  setUniform(program, "cc_cameraPos", {x, y, kDistance, 1});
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
    setState(pass.state);
    setTextures(programs_[i], pass);
    setEngineUniforms(programs_[i], request);
    for (const UniformValue& uniform : pass.uniforms) {
      std::vector<float> numbers = uniform.numbers;
      for (std::size_t k = 0; k < numbers.size(); ++k)
        numbers[k] *= static_cast<float>(uniform.decays[k].shareAt(request.frame, request.fps));
      setUniform(programs_[i], uniform.name, numbers, uniform.whole);
    }
    gl_.DrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(6 * plan_.grid * plan_.grid));
  }
  gl_.ReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.rgba.data());
  // A screen shows no alpha, whatever the blend has left there.
  for (std::size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) picture.rgba[alpha] = 255;
  return upsideDown(picture);
}

}  // namespace fx::shader
