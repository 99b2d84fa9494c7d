#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "image/image.h"
#include "measure/source.h"
#include "render/camera.h"
#include "render/drawing.h"
#include "render/renderer.h"

/// Each kind of input gives its pictures as `Footage`. Contact sheets and animations are made from that, and
/// know nothing of what is in the pictures.
namespace fx::render {

/// What the user asked of each picture. What is empty is chosen to suit the input.
struct PictureOptions {
  std::uint32_t width = 512;
  std::uint32_t height = 512;
  /// A size that nobody chose puts a limit on the drawing work.
  bool sizeChosen = false;
  Background background = Background::Dark;
  std::optional<View> view;
  /// As in `Camera`.
  std::optional<float> zoom;
  std::optional<std::array<float, 2>> center;
  /// The ground's y. By default there is one at 0 if any particles are soft, unless `noGround`.
  std::optional<float> ground;
  bool noGround = false;
  /// A heat map of the quads on each pixel, in place of their colours.
  bool overdraw = false;
  Threads threads;
};

/// The finding for an input whose pictures fill more than `most` pixels, unless a size was chosen.
std::optional<Finding> excessOfFill(std::string_view path, std::uint64_t fill, std::uint64_t most,
                                    const PictureOptions& options);

struct Timeline {
  std::uint32_t fps = measure::kDefaultFps;
  /// The last frame worth showing; at least 1.
  std::uint32_t frames = 1;
  /// The frame for a still.
  std::uint32_t highlight = 1;
  /// The frames that show something, rising. None stands for all.
  std::vector<std::uint32_t> shown;
  /// If no frame shows anything, why not.
  std::string_view whyEmpty;
  /// About how many pixels a picture fills, on average; 0 if unknown.
  double fill = 0;
};

/// The pictures of one input, frame by frame, all of the size in its `PictureOptions` and opaque. Stills,
/// contact sheets and animations are made from it.
struct Footage {
  Timeline timeline;
  /// Frames count from 1, and must be asked for in rising order. It owns what it draws from.
  std::function<OrFinding<image::Image>(std::uint32_t frame)> picture;
  /// If set, the `limit-exceeded` that drawing these frames, in rising order, would end in. Ask before the
  /// first picture.
  std::function<std::optional<Finding>(std::span<const std::uint32_t> frames)> refusalOf;
};

struct SheetTile {
  /// If empty, `detail` stands in its place.
  image::Image picture;
  /// Below it, on the left and on the right. A title that is too long loses its start.
  std::string title;
  std::string detail;
};

/// The size of a sheet of `count` tiles, each of the size in `options`.
image::Rect sheetSize(std::size_t count, const PictureOptions& options);

/// The tiles in rows, a little wider than high.
image::Image sheetOf(std::span<const SheetTile> tiles, const PictureOptions& options);

/// Up to `count` of the frames that show something, evenly spaced.
std::vector<std::uint32_t> spacedFrames(const Timeline& timeline, std::uint32_t count);

/// The `spacedFrames`, each with its number and time.
OrFinding<image::Image> contactSheet(const Footage& footage, std::uint32_t count,
                                     const PictureOptions& options);

enum class AnimationFormat : std::uint8_t { Png, Gif };

struct Animation {
  std::string fileBytes;
  std::size_t pictures = 0;
};

/// The whole timeline as a loop in real time. It leaves frames out evenly, so as to have at most 30 pictures
/// a second and 300 in all.
OrFinding<Animation> animationOf(const Footage& footage, AnimationFormat format,
                                 const PictureOptions& options);

/// `options`, with a smaller size if nobody chose one and the animation would take long to draw.
PictureOptions affordableForAnimation(const Timeline& timeline, PictureOptions options);

}  // namespace fx::render
