#pragma once

#include <map>
#include <set>
#include <string>

#include "kinds/shader/glsl/uniforms.h"
#include "kinds/shader/play/show.h"

namespace fx::shader {

/// Gives the uniforms of each pass their values: the properties' defaults, and over them the setup.
class MaterialBinder {
 public:
  MaterialBinder(const ShaderFile& file, const Setup& setup, Log& log)
      : file_(file), setup_(setup), log_(log) {}

  std::shared_ptr<const image::Image> sprite();

  void bind(const Pass& pass, const PassCode& code, DrawPass& draw);

  /// After all passes: a name in the setup that none of them has is a mistake, and would change nothing.
  void reportUnknownNames();

 private:
  std::shared_ptr<const image::Image> picture(const std::string& relativePath);
  TextureBinding textureFor(const Variable& sampler, const Value* property);
  void setNumbers(const std::string& name, const PropertyTarget& target, const Value* property,
                  UniformValue& value);

  const ShaderFile& file_;
  const Setup& setup_;
  Log& log_;
  std::map<std::string, std::shared_ptr<const image::Image>> pictures_;
  std::set<std::string> numbers_;
  std::set<std::string> samplers_;
  std::set<std::string> switches_;
};

}  // namespace fx::shader
