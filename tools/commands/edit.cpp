#include <fmt/core.h>

#include "base/utf8.h"
#include "editor/session.h"
#include "kinds.h"
#include "options.h"
#include "os/browser.h"
#include "os/console.h"
#include "os/paths.h"
#include "output.h"
#include "project/config.h"
#include "project/repository.h"

namespace fx::tools {
namespace {

/// The settings of the working folder's project if `folder` lies in it, and otherwise those of its own, so
/// that an effect can be opened from anywhere.
project::Settings settingsAround(const std::string& folder, const Arguments& arguments, os::Files& files) {
  if (project::findSettingsFile(files, folder)) return settingsFrom(arguments, files, folder);
  return settingsFrom(
      arguments, files,
      paths::isInside(folder, files.workingFolder()) ? "" : project::repositoryOf(files, folder));
}

Exit runEdit(const Arguments& arguments, os::Files& files) {
  const auto port = static_cast<std::uint16_t>(arguments.integer("--port", 0, UINT16_MAX).value_or(0));
  const std::string& path = arguments.operands.front();
  const project::Games games(files);
  const project::InputFile named =
      project::inputFile(files, project::defaultSettings(files.workingFolder()), games, path);
  if (!files.exists(named.absolute)) throw CannotRun(fmt::format("{} does not exist", path));
  const std::string real = files.realPath(named.absolute);
  const bool isFolder = files.type(real) == os::FileType::Folder;
  const std::string folder = isFolder ? real : paths::parent(real);
  const project::Settings settings = settingsAround(folder, arguments, files);
  editor::Library library(files, settings, kindsFrom(arguments, files, settings), files.shown(folder));

  std::string first;
  if (!isFolder) {
    for (const auto& [id, entry] : library.rescan()) {
      if (first.empty() && files.realPath(entry.file.absolute) == real &&
          (named.parts.empty() || named.parts.front() == entry.part))
        first = id;
    }
    if (first.empty())
      throw CannotRun(fmt::format("{} holds no effect, scene or shader of the project", path));
  }
  editor::Session session(library, first, [&](const std::string& out, std::string bytes) {
    return files.write(out, signedPicture(std::move(bytes)), kPictureFile);
  });
  const auto announce = [&](const std::string& address) {
    os::print(os::Stream::Out, address + '\n');
    orStop(os::flushResults());
    logLine(fmt::format("editing {}; press Ctrl-C to stop", printableLine(path)));
    if (arguments.has("--no-open")) return;
    if (const Status opened = os::openInBrowser(address); !opened)
      logLine(fmt::format("{}; open the address above yourself", opened.error().message));
  };
  orStop(editor::serve(port, announce, [&](bool isPost, std::string_view name, std::string_view body) {
    return session.answer(isPost, name, body);
  }));
  return Exit::Passed;
}

}  // namespace

Command editCommand() {
  std::vector<Option> options = withReplayOptions({
      {"--no-open", "", "Only print the address, and open no browser"},
      {"--port", "N", "Port on this machine's loopback address (default: 0, any free one)"},
  });
  std::erase_if(options, [](const Option& option) {
    return option.name == "--allow-empty" || option.name == "--verbose";
  });
  return {.name = "edit",
          .summary = "Open the project in a live editor, in the browser",
          .operandHelp = "A folder, or a file to open at once (default: the project in the working folder)",
          .mostOperands = 1,
          .common = {"--profile", "--no-open", "--port"},
          .options = std::move(options),
          .examples =
              "Examples:\n"
              "  fxgate edit\n"
              "  fxgate edit Resources/fx/hit.plist --profile mobile",
          .run = runEdit};
}

}  // namespace fx::tools
