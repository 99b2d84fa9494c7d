#pragma once

#include <map>
#include <string>
#include <vector>

#include "kinds/shader/play/gl.h"
#include "kinds/shader/play/shot.h"
#include "kinds/shader/play/show.h"

namespace fx::shader {

/// Draws a show with the thread's context. What it makes there goes with the context. Both arguments must
/// outlive it.
class Painter {
 public:
  Painter(const Gl& gl, const Show& show, const image::Image& background)
      : gl_(gl), show_(show), background_(background) {}

  /// Call once, first. The error is the driver's.
  Status prepare();

  /// Opaque, and of the background's size.
  image::Image draw(const Shot& shot);

 private:
  GLuint upload(const image::Image& picture);
  void uploadMesh();
  Result<GLuint> link(const DrawPass& pass);
  void setState(const RenderState& state);
  void setTextures(GLuint program, const DrawPass& pass);
  void setUniform(GLuint program, const std::string& name, const std::vector<float>& numbers,
                  bool whole = false);
  void setEngineUniforms(GLuint program, const Shot& shot);

  Gl gl_;
  const Show& show_;
  const image::Image& background_;
  GLuint canvas_ = 0;
  std::vector<GLuint> programs_;
  std::map<const image::Image*, GLuint> textures_;
};

}  // namespace fx::shader
