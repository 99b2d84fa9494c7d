#include "kinds/shader/site.h"

#include "os/files.h"
#include "os/paths.h"

namespace fx::shader {

ShaderEnvironment environmentOf(const project::InputFile& file, const project::Settings& settings) {
  ShaderEnvironment environment{
      paths::join(os::realPath(paths::parent(file.absolute)), paths::fileName(file.absolute)),
      {os::realPath(settings.root), os::realPath(file.namedFolder())},
      settings.engineFolder.empty() ? "" : os::realPath(settings.engineFolder)};
  const std::string meta = os::realPath(environment.path + ".meta");
  if (!environment.mayRead(meta)) return environment;
  if (const auto text = os::readFile(meta)) environment.dialect = dialectOfMeta(*text);
  return environment;
}

}  // namespace fx::shader
