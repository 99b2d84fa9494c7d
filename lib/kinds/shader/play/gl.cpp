#include "kinds/shader/play/gl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <array>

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

}  // namespace

Result<Gl> startGl() {
  const os::Library egl = loadEgl();
#define FXGATE_EGL(name) reinterpret_cast<decltype(&(name))>(egl.function(#name))
  const auto find = FXGATE_EGL(eglGetProcAddress);
  const auto getDisplay = FXGATE_EGL(eglGetPlatformDisplay);
  if (find == nullptr || getDisplay == nullptr) return Error{"the EGL library cannot be loaded"};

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

}  // namespace fx::shader
