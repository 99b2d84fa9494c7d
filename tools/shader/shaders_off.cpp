#ifndef FXGATE_SHADERS

#include "base/rules/shader.h"
#include "shader/shaders.h"

namespace fx::tools {
namespace {

Findings shadersAreOff(const project::Input& input) {
  return {fileFinding(rules::kShaderNotCompiled, input.file.path,
                      "this fxgate was built without support for shaders",
                      "build it with -DFXGATE_SHADERS=ON, or exclude *.effect in fxgate.toml")};
}

class NoShaderKind : public gate::Kind {
 public:
  bool hasStats() const override { return false; }
  OrFindings<measure::Playback> open(const gate::Subject& subject) const override {
    return shadersAreOff(subject.input);
  }
  OrFindings<std::string> record(const gate::Subject& subject, const SourceText*) const override {
    return shadersAreOff(subject.input);
  }
  gate::Comparison check(const SourceText&, const gate::Subject& subject) const override {
    return gate::unreadable(shadersAreOff(subject.input));
  }
  gate::Comparison compare(const gate::Subject&, const gate::Subject& after,
                           const gate::CompareOptions&) const override {
    return gate::unreadable(shadersAreOff(after.input));
  }
};

}  // namespace

Findings checkShader(const project::Input& input, const project::Settings&) {
  return shadersAreOff(input);
}

std::optional<std::string> migrateShader(const project::Input& input, const project::Settings&,
                                         Findings& findings) {
  findings.push_back(shadersAreOff(input).front());
  return std::nullopt;
}

std::unique_ptr<gate::Kind> shaderKind(const Arguments&) {
  return std::make_unique<NoShaderKind>();
}

OrFindings<std::unique_ptr<render::Footage>> shaderFootage(const Arguments&, const gate::Subject& subject,
                                                           const render::PictureOptions&, Findings&) {
  return shadersAreOff(subject.input);
}

}  // namespace fx::tools

#endif
