#include <fmt/core.h>

#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "common_options.h"
#include "image/png.h"
#include "os/atomic_file.h"
#include "os/console.h"
#include "os/files.h"
#include "os/parallel.h"
#include "render/drawn.h"
#include "render/footage.h"
#include "render/request.h"
#include "report/report.h"

namespace fx::tools {
namespace {

void printDrawingFaults(const Findings& findings) {
  for (const Finding& finding : findings) {
    // How a name is spelt does not show in a picture.
    if (finding.severity == Severity::Note || finding.rule == &rules::kTexturePath) continue;
    os::print(os::Stream::Log, report::findingText(finding, os::wantsColor(os::Stream::Log)));
  }
}

Exit runRender(const Arguments& arguments) {
  project::Settings settings = settingsFrom(arguments);
  const project::Discovery found = orStop(project::discover(arguments.operands, settings));
  const bool oneFile =
      arguments.operands.size() == 1 && os::fileType(arguments.operands[0]) != os::FileType::Folder;
  RenderRequest request = renderRequestFrom(arguments, oneFile);
  if (oneFile) request.picture.threads = {settings.jobs, os::runSideBySide};
  if (request.frame && settings.replay.frames && *request.frame > *settings.replay.frames) {
    throw CannotRun(
        fmt::format("--frame {} lies past the replay's {} frames", *request.frame, *settings.replay.frames));
  }

  textures::TextureLibrary textures(settings);
  std::vector<render::SheetTile> tiles;
  std::string bytes;
  std::size_t failures = 0;
  bool faulty = false;
  os::mapInOrder(
      found.files.size(), settings.jobs,
      [&](std::size_t i) { return drawInput(arguments, found.files[i], request, settings, textures); },
      [&](std::size_t i, Drawn drawn) {
        if (drawn.skipped) return;
        printDrawingFaults(drawn.findings);
        failures += drawn.content.empty() ? 1 : 0;
        faulty = faulty || hasErrors(drawn.findings);
        bytes = std::move(drawn.animation);
        tiles.push_back({std::move(drawn.picture), found.files[i].inArgument,
                         drawn.content.empty() ? "failed" : std::move(drawn.content)});
        if (!oneFile) requireSheetFits(tiles.size(), request.picture);
      });
  requireInputs(arguments, tiles.size());
  if (failures == tiles.size()) return tiles.empty() ? Exit::Passed : Exit::Failed;

  requireNoTextureAt(request.out, "--out", textures);
  if (bytes.empty())
    bytes = image::encodePng(oneFile ? tiles[0].picture : render::sheetOf(tiles, request.picture));
  orStop(os::writeFile(request.out, bytes));
  const std::string content = oneFile ? tiles[0].detail : counted(tiles.size() - failures, "picture");
  os::print(os::Stream::Out, printable(fmt::format("wrote {}: {}", request.out, content)) + "\n");
  return failures == 0 && !faulty ? Exit::Passed : Exit::Failed;
}

}  // namespace

Command renderCommand() {
  return {.name = "render",
          .summary = "Draw an effect as a picture, a contact sheet, an animation or a heat map",
          .operandHelp = "One file; or folders and several files, for a sheet with a picture of each",
          .options = renderOptions(),
          .examples =
              "Examples:\n"
              "  fxgate render fx/hit.plist --out hit-preview.png\n"
              "  fxgate render fx/hit.plist --out hit.gif --background checked\n"
              "  fxgate render fx --out library.png",
          .run = runRender};
}

}  // namespace fx::tools
