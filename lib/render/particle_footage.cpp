#include "render/particle_footage.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "render/sight.h"

namespace fx::render {
namespace {

/// The pixels that one input may fill when nobody chose a size: some tens of seconds.
constexpr std::uint64_t kMostDefaultFill = 2'000'000'000;

class ParticlePictures {
 public:
  ParticlePictures(measure::Playback playback, std::vector<EmitterMaterial> materials,
                   const PictureOptions& options)
      : playback_(std::move(playback)), materials_(std::move(materials)), options_(options) {}

  /// Returns the finding that ended it, if any.
  std::optional<Finding> scanFrames() {
    if (auto refusal = playback_.source->refusalOfRuns(1, playback_.settings.frames)) return refusal;
    timeline_ = {.fps = playback_.settings.fps};
    Sight sight(materials_, options_.background);
    sight.overdraw = options_.overdraw;
    if (auto fault = placeCamera(sight)) return fault;
    sight.camera = camera_;
    sight.ground = drawing_.ground;

    Showing best = Showing::Absent;
    double mostInterest = 0;
    double area = 0;
    std::vector<std::uint32_t> peopled;
    rewind();
    for (std::uint32_t number = 1; number <= timeline_.frames; ++number) {
      if (auto fault = playTo(number)) return fault;
      const Sight::Survey survey = sight.survey(frame_);
      best = std::max(best, survey.best);
      area += survey.area;
      if (survey.best != Showing::Absent) peopled.push_back(number);
      if (survey.best == Showing::Seen) timeline_.shown.push_back(number);
      if (survey.interest <= mostInterest) continue;
      mostInterest = survey.interest;
      timeline_.highlight = number;
    }
    const double zoom = double{camera_.zoom} * drawing_.samples;
    if (!options_.overdraw) timeline_.fill = area * zoom * zoom / timeline_.frames;
    if (best == Showing::Absent || !confirmHighlight(peopled)) {
      timeline_.shown.clear();
      timeline_.whyEmpty = reasonFor(std::min(best, Showing::Speck));
    }
    rewind();
    return std::nullopt;
  }

  const Timeline& timeline() const { return timeline_; }

  std::optional<Finding> refusalOf(std::span<const std::uint32_t> frames) {
    std::optional<Finding> refusal;
    std::uint64_t fill = 0;
    for (std::size_t i = 0; i < frames.size() && !refusal && !options_.sizeChosen; ++i) {
      refusal = playTo(frames[i]);
      if (!refusal) refusal = excessOf(fill += fillOfFrame());
    }
    rewind();
    return refusal;
  }

  OrFinding<image::Image> picture(std::uint32_t number) {
    if (number == timeline_.highlight && !highlight_.rgba.empty()) return highlight_;
    if (auto fault = playTo(number)) return *std::move(fault);
    if (auto excess = excessOf(fillOfFrame())) return *std::move(excess);
    if (options_.overdraw) {
      image::Image picture = backgroundPicture(camera_.width, camera_.height, options_.background);
      drawHeatMap(picture, quadsPerPixel(frame_, materials_, camera_), options_.background);
      return picture;
    }
    image::Image picture = backdrop();
    renderer_.draw(picture, frame_, materials_, camera_, drawing_);
    return picture;
  }

 private:
  void rewind() {
    playback_.source->restart(0);
    played_ = 0;
  }

  std::optional<Finding> playTo(std::uint32_t number) {
    if (number < played_) rewind();
    for (; played_ < number; ++played_) {
      const auto frame = playback_.source->next();
      if (!frame) return frame.error();
      frame_ = withSizes(*frame);
    }
    return std::nullopt;
  }

  /// A heat map costs a step for each row of a quad, not for each pixel.
  std::uint64_t fillOfFrame() const {
    return options_.overdraw ? fillOf(frame_, materials_, camera_) / 16
                             : fillOf(frame_, materials_, camera_) * drawing_.samples * drawing_.samples;
  }

  std::optional<Finding> excessOf(std::uint64_t fill) const {
    return excessOfFill(playback_.source->path(), fill, kMostDefaultFill, options_);
  }

  image::Image backdrop() const {
    image::Image picture = backgroundPicture(camera_.width, camera_.height, options_.background);
    if (floor_) drawGround(picture, camera_, *floor_, options_.background);
    return picture;
  }

  /// Frames the particles that can be seen, or all if there are none such. Also finds the last frame.
  std::optional<Finding> placeCamera(const Sight& sight) {
    const bool knowsLooks = playback_.source->unknowns().attributes.none();
    Framing seen;
    Framing all;
    rewind();
    for (std::uint32_t number = 1; number <= playback_.settings.frames; ++number) {
      const auto frame = playback_.source->next();
      if (!frame) return frame.error();
      if (knowsLooks) seen.add(*frame, &sight);
      if (seen.empty()) all.add(*frame, materials_);
      if (playback_.settings.framesChosen || liveCount(*frame) > 0) timeline_.frames = number;
    }
    setUp(seen.empty() ? all : seen);
    return std::nullopt;
  }

  /// A survey only samples particles and texels, so the picture has the last word: if the highlight is blank,
  /// some other frames are drawn, and the one that changes most pixels takes its place. False if all are
  /// blank.
  bool confirmHighlight(const std::vector<std::uint32_t>& peopled) {
    constexpr std::uint32_t kMostTried = 16;
    if (options_.overdraw) return !timeline_.shown.empty();
    std::vector<std::uint32_t> others =
        spacedFrames({.shown = timeline_.shown.empty() ? peopled : timeline_.shown}, kMostTried);
    const image::Image blank = backdrop();
    std::size_t mostChanged = 0;
    const auto shows = [&](std::uint32_t number) {
      OrFinding<image::Image> drawn = picture(number);
      // What is too much to draw is not blank, and is refused if it is asked for.
      if (!drawn) return true;
      const std::size_t changed = std::inner_product(
          blank.rgba.begin(), blank.rgba.end(), drawn->rgba.begin(), std::size_t{0}, std::plus(),
          [](int was, int now) { return std::size_t{std::abs(was - now) > 1}; });
      if (changed > mostChanged) {
        mostChanged = changed;
        timeline_.highlight = number;
        highlight_ = *std::move(drawn);
      }
      return changed > 0;
    };
    if (!timeline_.shown.empty() && shows(timeline_.highlight)) return true;
    if (refusalOf(others)) return !timeline_.shown.empty();
    std::erase_if(others, std::not_fn(shows));
    timeline_.shown = std::move(others);
    return !timeline_.shown.empty();
  }

  void setUp(const Framing& framing) {
    const bool soft = std::any_of(materials_.begin(), materials_.end(),
                                  [](const EmitterMaterial& material) { return material.look.softParticle; });
    camera_ = framing.closeUp(options_.width, options_.height, options_.view);
    camera_.zoom = options_.zoom.value_or(camera_.zoom);
    camera_.center = options_.center.value_or(camera_.center);
    drawing_.threads = options_.threads;
    if (!options_.noGround && (options_.ground || soft)) drawing_.ground = options_.ground.value_or(0);
    floor_ = drawing_.ground;
    // A grid shows which way an angled picture is turned, even where it hides nothing.
    const bool angled = camera_.up[1] != 0 && camera_.up[1] != 1;
    if (angled && !floor_ && !options_.noGround && framing.isAbove(0)) floor_ = 0;
    // Small particles would fall between the pixels, and cost little to draw finer.
    constexpr std::uint32_t kFinestSide = 2048;
    const float pixels = framing.sizeAt(0.5) * camera_.zoom;
    const std::uint32_t wanted = pixels == 0 || pixels >= 12 ? 1 : pixels >= 4 ? 2 : 3;
    drawing_.samples = std::clamp(kFinestSide / std::max(camera_.width, camera_.height), 1U, wanted);
  }

  /// A frame dump may leave out size and colour; its particles then show as small white dots.
  Frame withSizes(Frame frame) {
    const measure::Unknowns unknowns = playback_.source->unknowns();
    if (unknowns.attributes.none()) return frame;
    dotSize_.fill(8 / camera_.zoom);
    white_.fill(1);
    completed_.assign(frame.begin(), frame.end());
    for (ParticleView& view : completed_) {
      for (const Attribute attribute :
           {Attribute::Size, Attribute::Red, Attribute::Green, Attribute::Blue, Attribute::Alpha}) {
        const auto index = static_cast<std::size_t>(attribute);
        if (!unknowns.attributes[index]) continue;
        view.columns[index] = Column::uniform(attribute == Attribute::Size ? dotSize_.data() : white_.data());
      }
    }
    return completed_;
  }

  measure::Playback playback_;
  std::vector<EmitterMaterial> materials_;
  PictureOptions options_;
  Timeline timeline_;
  Camera camera_;
  DrawOptions drawing_;
  std::optional<float> floor_;
  Renderer renderer_;
  Frame frame_;
  std::uint32_t played_ = 0;
  /// The picture of the highlight, once it has been drawn.
  image::Image highlight_;
  std::vector<ParticleView> completed_;
  std::array<float, kLanes> dotSize_{};
  std::array<float, kLanes> white_{};
};

}  // namespace

OrFindings<Footage> particleFootage(measure::Playback playback, std::vector<EmitterMaterial> materials,
                                    const PictureOptions& options) {
  const auto pictures =
      std::make_shared<ParticlePictures>(std::move(playback), std::move(materials), options);
  if (std::optional<Finding> failure = pictures->scanFrames()) return Findings{*std::move(failure)};
  return Footage{pictures->timeline(), [pictures](std::uint32_t frame) { return pictures->picture(frame); },
                 [pictures](std::span<const std::uint32_t> frames) { return pictures->refusalOf(frames); }};
}

}  // namespace fx::render
