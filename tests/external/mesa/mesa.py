"""Draws textured quads with OpenGL ES 3 through surfaceless EGL."""
import ctypes as c

import numpy as np

SURFACELESS, CLIENT_VERSION, NONE = 0x31DD, 0x3098, 0x3038
TEXTURE_2D, RGBA, UNSIGNED_BYTE, FLOAT, RGBA8, SRGB8_ALPHA8 = 0x0DE1, 0x1908, 0x1401, 0x1406, 0x8058, 0x8C43
FILTERS, WRAPS, LINEAR, CLAMP = (0x2800, 0x2801), (0x2802, 0x2803), 0x2601, 0x812F
FRAMEBUFFER, COLOR_ATTACHMENT, BLEND, DITHER, TRIANGLES, RENDERER = 0x8D40, 0x8CE0, 0x0BE2, 0x0BD0, 4, 0x1F01

SHADERS = {
    0x8B31: b"""#version 300 es
        layout(location = 0) in vec4 place;  // x and y on the screen, u and v
        layout(location = 1) in vec4 color;
        layout(location = 2) in float clearance;
        out vec2 uv; out vec4 tint; out float fade;
        void main() { gl_Position = vec4(place.xy, 0, 1); uv = place.zw; tint = color; fade = clearance; }""",
    0x8B30: b"""#version 300 es
        precision highp float;
        uniform highp sampler2D image;
        in vec2 uv; in vec4 tint; in float fade;
        out vec4 fragment;
        void main() {
          fragment = min(texture(image, uv) * tint, 1.0);
          if (fade <= 0.0) discard;
          fragment.a *= min(fade, 1.0);
        }""",
}


def pointer(array):
    return array.ctypes.data_as(c.c_void_p)


class Mesa:
    def __init__(self):
        egl, self.gl = c.CDLL("libEGL.so.1"), c.CDLL("libGLESv2.so.2")
        egl.eglGetPlatformDisplay.restype = egl.eglCreateContext.restype = c.c_void_p
        display = c.c_void_p(egl.eglGetPlatformDisplay(SURFACELESS, None, None))
        assert egl.eglInitialize(display, None, None), "no surfaceless EGL"
        context = c.c_void_p(egl.eglCreateContext(display, None, None, (c.c_int * 3)(CLIENT_VERSION, 3, NONE)))
        assert egl.eglMakeCurrent(display, None, None, context), "no OpenGL ES 3 context"
        gl = self.gl
        gl.glGetString.restype = c.c_char_p
        self.name = gl.glGetString(RENDERER).decode()
        program = gl.glCreateProgram()
        for kind, source in SHADERS.items():
            shader = gl.glCreateShader(kind)
            gl.glShaderSource(shader, 1, c.byref(c.c_char_p(source)), None)
            gl.glCompileShader(shader)
            gl.glAttachShader(program, shader)
        gl.glLinkProgram(program)
        gl.glUseProgram(program)
        gl.glBindFramebuffer(FRAMEBUFFER, self.new(gl.glGenFramebuffers))
        gl.glEnable(BLEND)
        gl.glDisable(DITHER)

    @staticmethod
    def new(generate):
        name = c.c_uint()
        generate(1, c.byref(name))
        return name

    def texture(self, pixels, linear):
        gl, name, pixels = self.gl, self.new(self.gl.glGenTextures), np.ascontiguousarray(pixels, np.uint8)
        gl.glBindTexture(TEXTURE_2D, name)
        gl.glTexImage2D(TEXTURE_2D, 0, SRGB8_ALPHA8 if linear else RGBA8, pixels.shape[1], pixels.shape[0], 0, RGBA,
                        UNSIGNED_BYTE, pointer(pixels))
        for parameters, value in ((FILTERS, LINEAR), (WRAPS, CLAMP)):
            for parameter in parameters:
                gl.glTexParameteri(TEXTURE_2D, parameter, value)
        return name

    def draw(self, background, batches, linear):
        """Each batch is a texture, a blend pair, and rows of x, y, u, v, r, g, b, a, clearance for triangles."""
        gl, (height, width, _) = self.gl, background.shape
        gl.glFramebufferTexture2D(FRAMEBUFFER, COLOR_ATTACHMENT, TEXTURE_2D, self.texture(background[::-1], linear), 0)
        gl.glViewport(0, 0, width, height)
        for texture, blend, vertices in batches:
            self.texture(texture, linear)
            gl.glBlendFunc(*blend)
            vertices = np.array(vertices, np.float32)
            for index, count in enumerate((4, 4, 1)):
                gl.glEnableVertexAttribArray(index)
                gl.glVertexAttribPointer(index, count, FLOAT, 0, 36, c.c_void_p(vertices.ctypes.data + 16 * index))
            for first in range(0, len(vertices), 6):
                gl.glDrawArrays(TRIANGLES, first, 6)
                # softpipe blends in a cache of floats, and rounds to 8 bits as a GPU does only when it is flushed.
                gl.glFinish()
        result = np.empty_like(background)
        gl.glReadPixels(0, 0, width, height, RGBA, UNSIGNED_BYTE, pointer(result))
        assert gl.glGetError() == 0
        return result[::-1]
