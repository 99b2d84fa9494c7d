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

class NoShaderKind : public replay::Kind {
 public:
  bool hasStats() const override { return false; }
  replay::Outcome<replay::Playback> open(const replay::Subject& subject) const override {
    return shadersAreOff(subject.input);
  }
  replay::Outcome<std::string> record(const replay::Subject& subject, const SourceText*) const override {
    return shadersAreOff(subject.input);
  }
  replay::Comparison check(const SourceText&, const replay::Subject& subject) const override {
    return replay::unreadable(shadersAreOff(subject.input));
  }
  replay::Comparison compare(const replay::Subject&, const replay::Subject& after,
                             const replay::CompareOptions&) const override {
    return replay::unreadable(shadersAreOff(after.input));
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

std::unique_ptr<replay::Kind> shaderKind(const Arguments&) {
  return std::make_unique<NoShaderKind>();
}

replay::Outcome<std::unique_ptr<render::Footage>> shaderFootage(const Arguments&,
                                                                const replay::Subject& subject,
                                                                const render::PictureOptions&, Findings&) {
  return shadersAreOff(subject.input);
}

}  // namespace fx::tools

#endif
