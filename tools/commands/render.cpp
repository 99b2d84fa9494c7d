#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/number.h"
#include "base/rules/component.h"
#include "base/rules/texture.h"
#include "base/text.h"
#include "base/utf8.h"
#include "image/png.h"
#include "options.h"
#include "os/console.h"
#include "os/paths.h"
#include "output.h"
#include "render/footage.h"

namespace fx::tools {
namespace {

/// What `render` was asked to make.
struct RenderRequest {
  /// `Gallery` is a sheet with one still of each input.
  enum class Layout : std::uint8_t { Still, Sheet, Animation, Gallery };

  Layout layout = Layout::Still;
  std::string out;
  render::AnimationFormat format = render::AnimationFormat::Png;
  /// In place of the highlight.
  std::optional<std::uint32_t> frame;
  std::uint32_t tiles = 12;
  render::PictureOptions picture;
};

using RenderLayout = RenderRequest::Layout;

constexpr std::int64_t kLeastPictureSide = 16;
constexpr std::int64_t kMostPictureSide = 4096;
constexpr double kFarthestPlace = 1e9;

void readPictureSize(const std::string& text, render::PictureOptions& picture) {
  const std::vector<std::string_view> words = split(text, 'x');
  const auto side = [&](std::string_view word) {
    const std::int64_t value = parseInteger(word).value_or(0);
    if (words.size() > 2 || value < kLeastPictureSide || value > kMostPictureSide) {
      throw CannotRun(fmt::format("--size takes N or WIDTHxHEIGHT, each from {} to {}, not {}",
                                  kLeastPictureSide, kMostPictureSide, inQuotes(text)));
    }
    return static_cast<std::uint32_t>(value);
  };
  picture.width = side(words.front());
  picture.height = side(words.back());
  picture.sizeChosen = true;
}

std::array<float, 2> pictureCenterOf(const std::string& text) {
  const std::vector<std::string_view> words = split(text, ',');
  const auto place = [&](std::string_view word) {
    const std::optional<float> value = parseFloat(trimmed(word));
    if (words.size() != 2 || !value || std::abs(*value) > kFarthestPlace) {
      throw CannotRun(fmt::format("--center takes X,Y, not {}", inQuotes(text)));
    }
    return *value;
  };
  return {place(words.front()), place(words.back())};
}

render::PictureOptions pictureOptionsFrom(const Arguments& arguments, RenderLayout layout) {
  render::PictureOptions picture;
  if (layout == RenderLayout::Sheet) picture.width = picture.height = 256;
  if (layout == RenderLayout::Gallery) picture.width = picture.height = 192;
  if (const auto size = arguments.text("--size")) readPictureSize(*size, picture);
  picture.background =
      arguments.choice("--background", render::kBackgroundNames).value_or(picture.background);
  picture.view = arguments.choice("--view", render::kViewNames);
  if (const auto zoom = arguments.number("--zoom", 1e-6, 1e6)) picture.zoom = static_cast<float>(*zoom);
  if (const auto center = arguments.text("--center")) picture.center = pictureCenterOf(*center);
  picture.noGround = arguments.text("--ground") == "none";
  if (!picture.noGround) {
    const auto ground = arguments.number("--ground", -kFarthestPlace, kFarthestPlace);
    if (ground) picture.ground = static_cast<float>(*ground);
  }
  picture.overdraw = arguments.has("--overdraw");
  return picture;
}

bool wantsAnimation(const Arguments& arguments) {
  return arguments.has("--animate") || paths::extension(arguments.text("--out").value_or("")) != ".png";
}

/// Without --prefabs, only a file that is named alone is drawn whole: a prefab that is meant so, or one whose
/// parts could not give what was asked for.
bool drawsWholes(const Arguments& arguments, const gate::Workspace& workspace,
                 const project::Discovery& found) {
  if (const auto chosen = arguments.choice("--prefabs", kPrefabViewNames)) return chosen == PrefabView::Whole;
  if (arguments.operands.size() != 1 || found.files.size() != 1 || !found.walkedFolders.empty()) return false;
  project::InputFile file = found.files.front();
  const gate::Kind* kind = workspace.unpackerOf(file.path);
  if (kind == nullptr) return false;
  const std::size_t parts = workspace.load(file).size();
  file.asWhole = true;
  const std::vector<gate::Asset> loaded = workspace.load(file);
  if (loaded.empty() || !loaded.front().whole) return parts == 0;
  return parts == 0 || (parts > 1 && (wantsAnimation(arguments) || arguments.has("--tiles"))) ||
         (loaded.front().whole->isPreferred &&
          std::ranges::count(kind->traits.wholes, paths::extension(file.path)) > 0);
}

RenderLayout renderLayoutFrom(const Arguments& arguments, bool oneFile) {
  const bool animated = wantsAnimation(arguments);
  const bool sheet = arguments.has("--sheet") || arguments.has("--tiles");
  if (!oneFile && (animated || arguments.has("--tiles"))) {
    throw CannotRun(
        "an animation or --tiles shows one file, or one component as FILE#Root/Child; more give a sheet of "
        "stills");
  }
  if (!oneFile) return RenderLayout::Gallery;
  if (int{animated} + int{sheet} + int{arguments.has("--frame")} > 1) {
    throw CannotRun(
        "choose one of --frame, --sheet and an animation (--animate, or an --out in .gif or .apng)");
  }
  return animated ? RenderLayout::Animation : sheet ? RenderLayout::Sheet : RenderLayout::Still;
}

/// Ends the run if a sheet of `tiles` would be too large to open.
void requireSheetFits(std::size_t tiles, const render::PictureOptions& picture) {
  constexpr int kMostSheetSide = 12'000;
  const image::Rect size = render::sheetSize(tiles, picture);
  if (std::max(size.width, size.height) <= kMostSheetSide) return;
  throw CannotRun(
      fmt::format("a sheet of {} would have {} x {} pixels, and the limit for a side is {}; choose a "
                  "smaller --size",
                  counted(tiles, "tile"), size.width, size.height, kMostSheetSide));
}

/// `oneFile` is whether the operands name exactly one asset. Options that contradict each other end the run.
RenderRequest renderRequestFrom(const Arguments& arguments, bool oneFile) {
  RenderRequest request;
  request.out = arguments.text("--out").value_or("");
  const std::string extension = paths::extension(request.out);
  if (extension != ".png" && extension != ".gif" && extension != ".apng") {
    throw CannotRun("render needs --out FILE, ending in .png, .gif or .apng");
  }
  request.layout = renderLayoutFrom(arguments, oneFile);
  if (extension == ".gif") request.format = render::AnimationFormat::Gif;
  request.frame = arguments.integer("--frame", 1, limits::kFrames);
  request.tiles = arguments.integer("--tiles", 1, 400).value_or(request.tiles);
  request.picture = pictureOptionsFrom(arguments, request.layout);
  if (request.layout == RenderLayout::Sheet) requireSheetFits(request.tiles, request.picture);
  return request;
}

/// What came of one asset: a picture, or the bytes of an animation.
struct Drawn {
  /// For its tile on a sheet.
  std::string title;
  Findings findings;
  image::Image picture;
  std::string animation;
  /// What it shows, such as "frame 12". Empty after a failure.
  std::string content;
  std::string_view whyEmpty;
  /// Whether nothing is wrong with it, but this machine lacks what it takes. Its one finding says what.
  bool leftOut = false;
  bool namedDirectly = false;
  /// See `gate::Whole`.
  std::size_t idleParts = 0;
};

void drawFootage(const render::Footage& footage, const RenderRequest& request, Drawn& drawn) {
  const render::Timeline& timeline = footage.timeline;
  if (request.layout == RenderLayout::Animation) {
    auto animation = render::animationOf(footage, request.format, request.picture);
    if (!animation) return drawn.findings.push_back(animation.error());
    drawn.animation = std::move(animation->fileBytes);
    drawn.content =
        fmt::format("frames 1 to {} in {} of {} x {}", timeline.frames,
                    counted(animation->pictures, "picture"), request.picture.width, request.picture.height);
  } else {
    const bool sheet = request.layout == RenderLayout::Sheet;
    const std::uint32_t frame = request.frame.value_or(timeline.highlight);
    auto picture =
        sheet ? render::contactSheet(footage, request.tiles, request.picture) : footage.picture(frame);
    if (!picture) return drawn.findings.push_back(picture.error());
    drawn.picture = *std::move(picture);
    drawn.content =
        sheet ? fmt::format("a sheet of frames 1 to {}", timeline.frames) : fmt::format("frame {}", frame);
  }
  drawn.whyEmpty = timeline.whyEmpty;
  // A tile has room for the first words.
  if (!drawn.whyEmpty.empty()) drawn.content = split(drawn.whyEmpty, ',').front();
}

std::optional<Drawn> drawAsset(const gate::Asset& asset, RenderRequest request) {
  Drawn drawn{.title = gate::Asset::withPart(asset.file.inArgument, asset.part),
              .namedDirectly = asset.file.namedDirectly,
              .idleParts = asset.whole ? asset.whole->idle : 0};
  OrFindings<render::Footage> footage = asset.kind->draw(asset, request.picture, drawn.findings);
  if (footage && request.layout == RenderLayout::Animation) {
    // Only the footage can tell how much there is to fill.
    const render::PictureOptions smaller = render::affordableForAnimation(footage->timeline, request.picture);
    if (smaller.width != request.picture.width) {
      request.picture = smaller;
      drawn.findings.clear();
      footage = asset.kind->draw(asset, request.picture, drawn.findings);
    }
  }
  if (footage) {
    drawFootage(*footage, request, drawn);
  } else {
    drawn.findings.insert(drawn.findings.end(), footage.error().begin(), footage.error().end());
    drawn.leftOut = drawn.findings.size() == 1 && drawn.findings[0].severity == Severity::Note;
  }
  asset.claim(drawn.findings);
  return drawn;
}

bool showsInPicture(const Finding& finding) {
  return finding.rule == &rules::kComponentStandIn ||
         (finding.severity != Severity::Note && finding.rule != &rules::kTexturePath);
}

/// Says why the assets of these notes have no picture. Ends the run if the user `needs` them.
void tellLeftOut(const Arguments& arguments, const Findings& notes, bool needs) {
  logFindings(arguments, notes);
  if (needs && !notes.empty())
    throw CannotRun(fmt::format("no picture was written, because {} cannot be drawn here",
                                counted(notes.size(), "file")));
}

Exit runRender(const Arguments& arguments, os::Files& files) {
  const gate::Workspace workspace = workspaceFrom(arguments, files);
  const project::Settings& settings = workspace.settings();
  gate::Selection selection = selectionFrom(arguments, workspace);
  if (drawsWholes(arguments, workspace, selection.found)) selectWholes(selection);
  const bool oneFile = arguments.operands.size() == 1 && namesOneAsset(workspace, selection);
  RenderRequest request = renderRequestFrom(arguments, oneFile);
  // Several files keep the threads busy by themselves.
  if (oneFile) request.picture.threads = {settings.jobs, os::runSideBySide};
  if (request.frame && settings.replay.frames && *request.frame > *settings.replay.frames) {
    throw CannotRun(
        fmt::format("--frame {} lies past the replay's {} frames", *request.frame, *settings.replay.frames));
  }

  std::vector<render::SheetTile> tiles;
  std::string bytes;
  std::size_t failures = 0;
  bool faulty = false;
  Findings faults;
  Findings leftOut;
  bool leftOutNamed = false;
  gate::forEachAsset(
      workspace, selection.files(), [&](const gate::Asset& asset) { return drawAsset(asset, request); },
      [&](Drawn drawn) {
        if (drawn.leftOut) {
          leftOutNamed = leftOutNamed || drawn.namedDirectly;
          return leftOut.push_back(std::move(drawn.findings[0]));
        }
        std::ranges::copy_if(drawn.findings, std::back_inserter(faults), showsInPicture);
        if (drawn.idleParts > 0)
          logLine(fmt::format("{}: left out {} switched off, or not started on load", drawn.title,
                              counted(drawn.idleParts, "component that is", "components that are")));
        if (oneFile && !drawn.whyEmpty.empty()) drawn.content = drawn.whyEmpty;
        if (!oneFile && !drawn.whyEmpty.empty())
          os::print(os::Stream::Log, fmt::format("{}: {}\n", printableLine(drawn.title), drawn.whyEmpty));
        failures += drawn.content.empty() ? 1 : 0;
        faulty = faulty || hasErrors(drawn.findings);
        bytes = std::move(drawn.animation);
        tiles.push_back({std::move(drawn.picture), std::move(drawn.title),
                         drawn.content.empty() ? "failed" : std::move(drawn.content)});
        if (!oneFile) requireSheetFits(tiles.size(), request.picture);
      });
  logFindings(arguments, faults);
  tellLeftOut(arguments, leftOut, leftOutNamed || (tiles.empty() && !arguments.has("--allow-empty")));
  requireInputs(arguments, tiles.size());
  if (tiles.empty() && !arguments.has("--allow-empty")) throw CannotRun("there is no 2D effect to draw");
  if (failures == tiles.size()) return tiles.empty() ? Exit::Passed : Exit::Failed;

  requireNoTextureAt(request.out, "--out", workspace);
  if (bytes.empty())
    bytes = image::encodePng(oneFile ? tiles[0].picture : render::sheetOf(tiles, request.picture));
  orStop(files.write(request.out, signedPicture(std::move(bytes)), kPictureFile));
  const std::string content = oneFile ? tiles[0].detail : counted(tiles.size() - failures, "picture");
  os::print(os::Stream::Out, printable(fmt::format("wrote {}: {}", request.out, content)) + "\n");
  return failures == 0 && !faulty ? Exit::Passed : Exit::Failed;
}

std::vector<Option> renderOptions() {
  return withReplayOptions({
      outputOption("--out", "The picture to write: .png, or .gif or .apng for an animation", kPictureFile),
      {"--frame", "N", "Draw this frame (default: the one with most to see)"},
      {"--sheet", "", "Draw a contact sheet of evenly spaced frames"},
      {"--tiles", "N", "Frames on the contact sheet (default: 12)"},
      {"--animate", "", "Write an animated PNG"},
      {"--prefabs", "HOW", "whole or parts: a prefab's components together, or each apart", false,
       kPrefabViewNames.all},
      {"--overdraw", "", "Draw a heat map of how many quads lie on each pixel"},
      {"--size", "WxH", "Pixels of the picture, or of each tile (default: 512; tiles 256, of a folder 192)"},
      {"--background", "KIND", "dark (default), light or checked", false, render::kBackgroundNames.all},
      {"--view", "SIDE", "front, side, top or angled (default: front, and angled for a 3D effect)", false,
       render::kViewNames.all},
      {"--zoom", "N", "Pixels to a unit (default: so that the effect fits)"},
      {"--center", "X,Y", "The point in the picture's middle (default: the effect's middle)"},
      {"--ground", "Y",
       "Height of a ground that hides and fades particles, or none (default: 0 if any are soft)"},
  });
}

}  // namespace

Command renderCommand() {
  return {.name = "render",
          .summary = "Draw an effect as a picture, a contact sheet, an animation or a heat map",
          .operandHelp = "One file; or folders and several files, for a sheet with a picture of each",
          .common = {"--out", "--sheet", "--background", "--size"},
          .options = renderOptions(),
          .examples =
              "Examples:\n"
              "  fxgate render fx/hit.plist --out hit-preview.png\n"
              "  fxgate render fx/hit.plist --out hit.gif --background checked\n"
              "  fxgate render fx --out library.png",
          .run = runRender};
}

}  // namespace fx::tools
