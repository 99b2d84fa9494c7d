#include "kinds/shader/site.h"

#include "base/paths.h"
#include "os/files.h"

namespace fx::shader {

Site siteOf(const project::InputFile& file, const project::Settings& settings) {
  Site site{paths::join(os::realPath(paths::parent(file.absolute)), paths::fileName(file.absolute)),
            {os::realPath(settings.root), os::realPath(file.namedFolder())},
            settings.engineFolder.empty() ? "" : os::realPath(settings.engineFolder)};
  const std::string meta = os::realPath(site.path + ".meta");
  if (!site.mayRead(meta)) return site;
  if (const auto text = os::readFile(meta)) site.dialect = dialectOfMeta(*text);
  return site;
}

}  // namespace fx::shader
