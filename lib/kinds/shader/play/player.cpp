#include "kinds/shader/play/player.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/rules/shader.h"
#include "kinds/shader/play/painter.h"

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

/// Mesa's software renderer gives the same pictures on every machine, and here writes no cache to the disk.
os::Worker::Environment driverDefaults() {
  return {{"LIBGL_ALWAYS_SOFTWARE", "1"},
          {"LP_NUM_THREADS", "0"},
          {"MESA_SHADER_CACHE_DISABLE", "true"},
          {"EGL_LOG_LEVEL", "fatal"}};
}

}  // namespace

Player::Player(const Show& show, image::Image background)
    : show_(show),
      background_(std::move(background)),
      worker_([this](std::string_view request) { return answer(request); }, driverDefaults()) {}

Player::~Player() = default;

std::string Player::answer(std::string_view request) {
  if (!painter_) {
    const Result<Gl> gl = startGl();
    if (!gl) return kNoGlMark + gl.error().message;
    auto painter = std::make_unique<Painter>(*gl, show_, background_);
    if (const Status prepared = painter->prepare(); !prepared) return kRefusalMark + prepared.error().message;
    painter_ = std::move(painter);
  }
  Shot shot;
  std::memcpy(&shot, request.data(), sizeof shot);
  const image::Image picture = painter_->draw(shot);
  return kPictureMark + std::string(picture.rgba.begin(), picture.rgba.end());
}

Result<image::Image, Finding> Player::draw(const Shot& shot) {
  const double area =
      std::max(1.0, static_cast<double>(background_.width) * background_.height / (256 * 256));
  const double wanted = (secondsGranted_ == 0 ? kStartSeconds : 0) + kFrameSeconds * area;
  const double seconds =
      show_.framesChosen ? wanted : std::min(wanted, kMostDefaultSeconds - secondsGranted_);
  secondsGranted_ += seconds;
  const auto answer = worker_.ask({reinterpret_cast<const char*>(&shot), sizeof shot}, seconds);
  const auto notRun = [&](std::string message, std::string help = {}) {
    return fileFinding(rules::kShaderNotRun, show_.path, std::move(message), std::move(help));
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
    return notRun("shaders cannot be drawn here: " + answer->substr(1),
                  "install Mesa's EGL: apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri, or "
                  "dnf install mesa-libEGL mesa-dri-drivers");
  }
  return image::Image{background_.width, background_.height, {answer->begin() + 1, answer->end()}};
}

}  // namespace fx::shader
