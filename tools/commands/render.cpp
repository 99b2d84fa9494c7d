#include <fmt/core.h>

#include <algorithm>

#include "base/os/atomic_file.h"
#include "base/os/console.h"
#include "base/os/files.h"
#include "base/os/parallel.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "common_options.h"
#include "image/png_writer.h"
#include "render/footage_of.h"
#include "render/request.h"
#include "render/sheet.h"
#include "report/report.h"

namespace fx::tools {
namespace {

/// What came of one input: a picture, or the bytes of an animation.
struct Drawn {
  bool skipped = false;
  Findings findings;
  image::Image picture;
  std::string animation;
  /// What it shows, such as "frame 12". Empty after a failure.
  std::string content;
};

void drawFootage(render::Footage& footage, const RenderRequest& request, Drawn& drawn) {
  const render::Footage::Timeline timeline = footage.timeline();
  if (request.layout == RenderRequest::Layout::Animation) {
    auto animation = render::animationOf(footage, request.format, request.picture);
    if (!animation) return drawn.findings.push_back(animation.error());
    drawn.animation = std::move(animation->fileBytes);
    drawn.content =
        fmt::format("frames 1 to {} in {} of {} x {}", timeline.frames,
                    counted(animation->pictures, "picture"), request.picture.width, request.picture.height);
  } else {
    const bool sheet = request.layout == RenderRequest::Layout::Sheet;
    const std::uint32_t frame = request.frame.value_or(timeline.highlight);
    auto picture =
        sheet ? render::contactSheet(footage, request.tiles, request.picture) : footage.picture(frame);
    if (!picture) return drawn.findings.push_back(picture.error());
    drawn.picture = *std::move(picture);
    drawn.content =
        sheet ? fmt::format("a sheet of frames 1 to {}", timeline.frames) : fmt::format("frame {}", frame);
  }
  if (timeline.empty) drawn.content = "no particles";
}

Drawn drawInput(const Arguments& arguments, const project::InputFile& file, RenderRequest request,
                const project::Settings& settings, project::TextureLibrary& textures) {
  const project::Input input = project::loadInput(file, settings);
  Drawn drawn{.skipped = !hasPictures(input.kind)};
  if (drawn.skipped) return drawn;
  const replay::Subject subject{input, settings, textures, arguments.has("--target"),
                                arguments.has("--y-axis")};
  auto footage = footageOf(arguments, subject, request.picture, drawn.findings);
  if (footage && request.layout == RenderRequest::Layout::Animation) {
    const render::PictureOptions smaller =
        render::affordableForAnimation((*footage)->timeline(), request.picture);
    if (smaller.width != request.picture.width) {
      request.picture = smaller;
      drawn.findings.clear();
      footage = footageOf(arguments, subject, request.picture, drawn.findings);
    }
  }
  for (Finding& finding : drawn.findings) {
    // The picture is made without the texture, or with the one that was meant.
    const bool aboutTexture =
        input.kind != project::InputKind::Shader || finding.rule->name.starts_with("texture-");
    if (aboutTexture) finding.severity = std::min(finding.severity, Severity::Warning);
  }
  if (footage) {
    drawFootage(**footage, request, drawn);
  } else {
    drawn.findings.insert(drawn.findings.end(), footage.error().begin(), footage.error().end());
  }
  return drawn;
}

void printDrawingFaults(const Findings& findings) {
  for (const Finding& finding : findings) {
    // How a name is spelt does not show in a picture.
    if (finding.severity == Severity::Note || finding.rule == &rules::kTexturePath) continue;
    os::print(os::Stream::Log, report::findingText(finding, os::wantsColor(os::Stream::Log)));
  }
}

/// `fxgate render fire.plist --out fire.png` is easily typed, and would replace the effect's texture.
void requireNoTextureAt(const std::string& out, const project::TextureLibrary& textures) {
  if (!textures.isLookedFor(out)) return;
  throw CannotRun(fmt::format("{} is where an effect looks for its texture; choose another --out", out));
}

Exit runRender(const Arguments& arguments) {
  project::Settings settings = settingsFrom(arguments);
  const project::Discovery found = orStop(project::discover(arguments.operands, settings));
  const bool oneFile =
      arguments.operands.size() == 1 && os::fileType(arguments.operands[0]) != os::FileType::Folder;
  RenderRequest request = renderRequestFrom(arguments, oneFile);
  request.picture.jobs = oneFile ? settings.jobs : 1;
  if (request.frame && settings.replay.frames && *request.frame > *settings.replay.frames) {
    throw CannotRun(
        fmt::format("--frame {} lies past the replay's {} frames", *request.frame, *settings.replay.frames));
  }

  project::TextureLibrary textures(settings);
  std::vector<render::Tile> tiles;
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

  requireNoTextureAt(request.out, textures);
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
