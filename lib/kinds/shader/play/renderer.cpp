#include "kinds/shader/play/renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <mutex>
#include <utility>

#include "base/rules/shader.h"
#include "base/text.h"
#include "kinds/shader/play/compare.h"
#include "kinds/shader/play/draw_plan.h"
#include "kinds/shader/play/painter.h"
#include "render/drawing.h"

namespace fx::shader {
namespace {

/// Processor time to start the driver and compile, and then for each frame of 256 x 256 pixels.
constexpr double kStartSeconds = 8;
constexpr double kFrameSeconds = 0.1;
/// For all frames, since a file can name a large sprite, and a baseline many frames.
constexpr double kMostDefaultSeconds = 15;

/// The first byte of an answer.
constexpr char kPictureMark = 'P';
constexpr char kNoGlMark = 'N';
constexpr char kRefusalMark = 'R';

constexpr std::string_view kNoGlKey = "egl";

/// The advice is the same from every build, and must hold for those that can load no library.
Finding lackOfGl(std::string_view path, std::string_view cause) {
  Finding lack = fileFinding(
      rules::kShaderNotRun, path, fmt::format("shaders cannot be drawn here: {}", cause),
      "the npm, Windows and static packages draw no shaders; use an fxgate built from source on Linux, with "
      "Mesa's EGL (apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri, or dnf install mesa-libEGL "
      "mesa-dri-drivers)");
  lack.key = kNoGlKey;
  return lack;
}

/// Why EGL gave no context, so that no further process is started to learn the same.
class MissingDriver {
 public:
  void set(std::string cause) {
    const std::scoped_lock lock(mutex_);
    cause_ = std::move(cause);
  }

  std::optional<std::string> cause() const {
    const std::scoped_lock lock(mutex_);
    return cause_;
  }

 private:
  mutable std::mutex mutex_;
  std::optional<std::string> cause_;
};

MissingDriver& missingDriver() {
  static MissingDriver driver;
  return driver;
}

/// Mesa's software renderer needs no GPU and gives the same picture on every run. Here it writes no cache to
/// the disk.
os::Worker::Environment driverDefaults() {
  return {{"LIBGL_ALWAYS_SOFTWARE", "1"},
          {"LP_NUM_THREADS", "0"},
          {"MESA_SHADER_CACHE_DISABLE", "true"},
          {"EGL_LOG_LEVEL", "fatal"}};
}

/// To find a sprite that has left the picture altogether.
constexpr float kSearchZoom = 1.0F / 32;

image::Image referenceBackground(const DrawPlan& plan) {
  const std::uint32_t margin = referenceMargin(plan.bounds);
  // Neither black nor white, so that adding, multiplying and covering all show.
  return render::filledPicture(plan.sprite->width + 2 * margin, plan.sprite->height + 2 * margin,
                               {64, 96, 128});
}

DrawPlan withOpaqueSprite(DrawPlan plan) {
  const auto sprite = std::make_shared<image::Image>(*plan.sprite);
  for (std::size_t i = 3; i < sprite->rgba.size(); i += 4) sprite->rgba[i] = 255;
  for (DrawPass& pass : plan.passes) {
    for (TextureBinding& texture : pass.textures) {
      if (texture.picture == plan.sprite) texture.picture = sprite;
    }
  }
  plan.sprite = sprite;
  return plan;
}

}  // namespace

SpriteRenderer::SpriteRenderer(const DrawPlan& plan, image::Image background)
    : plan_(plan),
      background_(std::move(background)),
      worker_([this](std::string_view request) { return answer(request); }, driverDefaults()) {}

SpriteRenderer::~SpriteRenderer() = default;

std::string SpriteRenderer::answer(std::string_view bytes) {
  if (!painter_) {
    const Result<Gl> gl = startGl();
    if (!gl) return kNoGlMark + gl.error().message;
    auto painter = std::make_unique<GlPainter>(*gl, plan_, background_);
    if (const Status prepared = painter->prepare(); !prepared) return kRefusalMark + prepared.error().message;
    painter_ = std::move(painter);
  }
  FrameRequest request;
  std::memcpy(&request, bytes.data(), sizeof request);
  const image::Image picture = painter_->draw(request);
  return kPictureMark + std::string(picture.rgba.begin(), picture.rgba.end());
}

Result<image::Image, Finding> SpriteRenderer::draw(const FrameRequest& request) {
  if (std::optional<Finding> lack = lackOfEglLibrary(plan_.path)) return *std::move(lack);
  if (const std::optional<std::string> cause = missingDriver().cause()) return lackOfGl(plan_.path, *cause);
  const double area =
      std::max(1.0, static_cast<double>(background_.width) * background_.height / (256 * 256));
  const double wanted = (secondsGranted_ == 0 ? kStartSeconds : 0) + kFrameSeconds * area;
  const double seconds =
      plan_.framesChosen ? wanted : std::min(wanted, kMostDefaultSeconds - secondsGranted_);
  secondsGranted_ += seconds;
  const auto answer = worker_.ask({reinterpret_cast<const char*>(&request), sizeof request}, seconds);
  const auto notRun = [&](std::string message, std::string help = {}) {
    return fileFinding(rules::kShaderNotRun, plan_.path, std::move(message), std::move(help));
  };
  if (!answer && answer.error().timedOut) {
    return notRun("the shader takes too long to draw, and was stopped",
                  seconds < wanted ? "pass --frames, which gives each frame its own time"
                                   : "look for a loop that never ends, or has thousands of rounds");
  }
  if (!answer) return notRun("the graphics driver could not draw the shader: " + answer.error().message);
  if (answer->front() == kRefusalMark)
    return notRun("the graphics driver refuses the shader: " + answer->substr(1));
  if (answer->front() == kNoGlMark) {
    missingDriver().set(answer->substr(1));
    return lackOfGl(plan_.path, answer->substr(1));
  }
  return image::Image{background_.width, background_.height, {answer->begin() + 1, answer->end()}};
}

bool isLackOfGl(const Finding& failure) {
  return failure.rule == &rules::kShaderNotRun && failure.key == kNoGlKey;
}

std::optional<Finding> lackOfEglLibrary(std::string_view path) {
  const Status found = findEgl();
  return found ? std::nullopt : std::optional(lackOfGl(path, found.error().message));
}

std::uint32_t referenceMargin(std::optional<double> bounds) {
  // Wider than the bounds, so that drawing beyond them can be seen. A baseline's may be any number.
  return static_cast<std::uint32_t>(
      std::clamp<double>(std::ceil(bounds.value_or(0)) + 8, kSpriteCorner, UINT16_MAX));
}

bool drawsNothing(const Findings& findings) {
  return !findings.empty() && findings.front().rule == &rules::kShaderDrawsNothing;
}

CheckedRenderer::CheckedRenderer(const DrawPlan& plan, std::uint32_t fps)
    : plan_(plan), fps_(fps), renderer_(plan, referenceBackground(plan)) {
  if (!plan.bounds || plan.sprite->rgba != testSprite().rgba) return;
  opaquePlan_ = std::make_unique<const DrawPlan>(withOpaqueSprite(plan));
  opaque_ = std::make_unique<CheckedRenderer>(*opaquePlan_, fps);
}

bool CheckedRenderer::measure(const image::Image& picture, const FrameRequest& request) {
  const std::optional<image::Rect> area = drawnArea(picture, renderer_.background());
  if (!area) return false;
  const auto halfSpan = [](std::int32_t from, std::int32_t length, std::uint32_t side) {
    return std::max(side / 2.0 - from, from + length - side / 2.0);
  };
  const double across = halfSpan(area->x, area->width, picture.width);
  const double down = halfSpan(area->y, area->height, picture.height);
  const double reach = std::max(across / request.zoom - plan_.sprite->width / 2.0,
                                down / request.zoom - plan_.sprite->height / 2.0);
  if (widestFrame_ == 0 || reach > reach_) {
    widestFrame_ = request.frame;
    reach_ = reach;
    cutOff_ = 2 * across >= picture.width || 2 * down >= picture.height;
  }
  return true;
}

Result<image::Image, Finding> CheckedRenderer::draw(std::uint32_t frame) {
  Result<image::Image, Finding> picture = renderer_.draw({frame, fps_});
  if (!picture) return picture;
  ++frames_;
  if (opaque_) {
    if (Result<image::Image, Finding> copy = opaque_->draw(frame); !copy) return copy;
  }
  // An empty frame may be one in which the sprite was thrown out of the picture.
  if (!measure(*picture, {frame, fps_}) && plan_.bounds) {
    const FrameRequest wide{frame, fps_, kSearchZoom};
    Result<image::Image, Finding> overview = renderer_.draw(wide);
    if (!overview) return overview;
    measure(*overview, wide);
  }
  return picture;
}

Findings CheckedRenderer::findings() const {
  if (widestFrame_ == 0) {
    return {fileFinding(
        rules::kShaderDrawsNothing, plan_.path,
        fmt::format("the shader draws nothing on or near the sprite in {}", counted(frames_, "frame")),
        "check that the position is multiplied by cc_matViewProj, the alpha, and the properties' values")};
  }
  if (opaque_ && opaque_->widestFrame_ != 0) return opaque_->findings();
  if (!plan_.bounds || reach_ <= *plan_.bounds) return {};
  return {fileFinding(
      rules::kShaderOutOfBounds, plan_.path,
      fmt::format("in frame {} the shader draws {}{:.0f} pixels beyond the sprite; its bounds allow {}",
                  widestFrame_, cutOff_ ? "at least " : "", reach_, *plan_.bounds),
      "lower the amplitude, or raise --bounds")};
}

}  // namespace fx::shader
