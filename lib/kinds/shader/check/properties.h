#pragma once

#include <map>
#include <string>

#include "kinds/shader/glsl/uniforms.h"

namespace fx::shader {

/// Holds properties against uniforms, both ways.
class PropertyChecker {
 public:
  PropertyChecker(const ShaderFile& file, Log& log) : file_(file), log_(log) {}

  void checkPass(const Pass& pass, const PassCode& code);

  /// After all passes: reports the file's own uniforms that none of them reads.
  void reportUnused();

 private:
  void checkValue(const Value& property, const PropertyTarget& target);
  void checkPassSwitch(const Pass& pass, const PassCode& code);

  const ShaderFile& file_;
  Log& log_;
  /// The name of each, and whether it is read.
  std::map<std::string_view, std::pair<Token, bool>> declared_;
};

}  // namespace fx::shader
