#include "os/process.h"

#include "base/text.h"
#include "os/paths.h"
#include "os/system.h"

namespace fx::os {

std::optional<std::string> findOnWindowsPath(const std::string& name) {
  const std::string folders = sys::variable("PATH");
  for (const std::string_view listed : split(folders, ';')) {
    std::string folder = paths::withoutWindowsMarks(listed);
    std::erase(folder, '"');
    std::string program = paths::join(folder, name + ".exe");
    if (paths::isAbsolute(folder) && sys::factsOf(program)) return program;
  }
  return std::nullopt;
}

}  // namespace fx::os
