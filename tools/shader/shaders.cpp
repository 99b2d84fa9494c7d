#ifdef FXGATE_SHADERS

#include "shader/shaders.h"

#include "kinds/shader/check.h"
#include "kinds/shader/kind.h"
#include "kinds/shader/migrate.h"
#include "kinds/shader/site.h"
#include "os/files.h"

namespace fx::tools {
namespace {

std::vector<shader::SetupFlag> setupFlagsFrom(const Arguments& arguments) {
  std::vector<shader::SetupFlag> flags;
  shader::SpriteSetup scratch;
  for (const std::string_view name : shader::kSetupFlags) {
    for (const std::string& value : arguments.all(name)) {
      shader::SetupFlag& flag = flags.emplace_back(shader::SetupFlag{std::string(name), value});
      orStop(shader::applyFlag(flag, scratch));
      const std::string picture(shader::pictureIn(flag));
      if (picture.empty()) continue;
      if (os::fileType(picture) != os::FileType::File)
        throw CannotRun(flag.name + ": there is no file " + picture);
      flag.value = value.substr(0, value.size() - picture.size()) + os::realPath(picture);
    }
  }
  return flags;
}

}  // namespace

Findings checkShader(const project::Input& input, const project::Settings& settings) {
  return shader::check(input.content.source, shader::environmentOf(input.file, settings));
}

std::optional<std::string> migrateShader(const project::Input& input, const project::Settings& settings,
                                         Findings& findings) {
  const shader::Migration migration =
      shader::migrate(input.content.source, shader::environmentOf(input.file, settings));
  findings.insert(findings.end(), migration.findings.begin(), migration.findings.end());
  if (!migration.text) return std::nullopt;
  return encodeLike(input.content.source, *migration.text);
}

std::unique_ptr<gate::Kind> shaderKind(const Arguments& arguments) {
  return shader::makeKind(setupFlagsFrom(arguments));
}

OrFindings<std::unique_ptr<render::Footage>> shaderFootage(const Arguments& arguments,
                                                           const gate::Subject& subject,
                                                           const render::PictureOptions& options,
                                                           Findings& findings) {
  return shader::makeFootage(subject, setupFlagsFrom(arguments), options, findings);
}

}  // namespace fx::tools

#endif
