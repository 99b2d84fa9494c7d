#include "render/particle_footage.h"

#include <algorithm>
#include <cmath>

namespace fx::render {
namespace {

/// The pixels that one input may fill when nobody chose a size: some tens of seconds.
constexpr std::uint64_t kMostDefaultFill = 2'000'000'000;

class ParticlePictures {
 public:
  ParticlePictures(measure::Playback playback, std::vector<EmitterMaterial> materials,
                   const PictureOptions& options)
      : playback_(std::move(playback)), materials_(std::move(materials)), options_(options) {}

  /// The first pass. Returns the finding that ended it, if any.
  std::optional<Finding> scanFrames() {
    Framing framing;
    timeline_ = {.fps = playback_.settings.fps, .empty = true};
    double best = 0;
    double area = 0;
    playback_.source->restart(0);
    for (std::uint32_t number = 1; number <= playback_.settings.frames; ++number) {
      const auto frame = playback_.source->next();
      if (!frame) return frame.error();
      framing.add(*frame);
      if (std::none_of(frame->begin(), frame->end(),
                       [](const ParticleView& view) { return view.count > 0; })) {
        continue;
      }
      timeline_.frames = number;
      timeline_.empty = false;
      area += interestOf(*frame, true);
      if (const double interest = interestOf(*frame, options_.overdraw); interest > best) {
        best = interest;
        timeline_.highlight = number;
      }
    }
    if (playback_.settings.framesChosen) timeline_.frames = std::max(1U, playback_.settings.frames);
    setUp(framing);
    const double zoom = double{camera_.zoom} * drawing_.samples;
    if (!options_.overdraw) timeline_.fill = area * zoom * zoom / timeline_.frames;
    playback_.source->restart(0);
    return std::nullopt;
  }

  const Timeline& timeline() const { return timeline_; }

  OrFinding<image::Image> picture(std::uint32_t number) {
    for (; played_ < number; ++played_) {
      const auto frame = playback_.source->next();
      if (!frame) return frame.error();
      frame_ = withSizes(*frame);
    }
    // A heat map costs a step for each row of a quad, not for each pixel.
    fill_ += options_.overdraw ? fillOf(frame_, camera_) / 16
                               : fillOf(frame_, camera_) * drawing_.samples * drawing_.samples;
    if (auto excess = excessOfFill(playback_.source->path(), fill_, kMostDefaultFill, options_))
      return *excess;
    image::Image picture = backgroundPicture(camera_.width, camera_.height, options_.background);
    if (options_.overdraw) {
      drawHeatMap(picture, quadsPerPixel(frame_, materials_, camera_), options_.background);
      return picture;
    }
    if (floor_) drawGround(picture, camera_, *floor_, options_.background);
    renderer_.draw(picture, frame_, materials_, camera_, drawing_);
    return picture;
  }

 private:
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
  std::uint64_t fill_ = 0;
  std::vector<ParticleView> completed_;
  std::array<float, kLanes> dotSize_{};
  std::array<float, kLanes> white_{};
};

}  // namespace

double interestOf(Frame frame, bool overdraw) {
  constexpr std::uint32_t kMostSampled = 512;
  double ink = 0, area = 0, squares = 0;
  std::array<double, 3> moment{};
  for (const ParticleView& particles : frame) {
    const std::uint32_t stride = particles.count / kMostSampled + 1;
    for (std::uint32_t slot = 0; slot < particles.count; slot += stride) {
      const auto unit = [&](Attribute attribute) {
        return std::clamp(particles[attribute][slot], 0.01F, 1.0F);
      };
      const double size = std::abs(particles[Attribute::Size][slot]);
      const float brightness =
          std::max({unit(Attribute::Red), unit(Attribute::Green), unit(Attribute::Blue)});
      const double weight = size * stride * unit(Attribute::Alpha) * (0.25 + brightness);
      ink += weight;
      area += size * size * stride;
      squares += weight * size * size / 16;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const double position = particles.columns[axis][slot];
        moment[axis] += weight * position;
        squares += weight * position * position;
      }
    }
  }
  if (overdraw || ink == 0) return area;
  // The score is the amount of colour, times its root mean square distance from its own centre.
  const double centered =
      squares - (moment[0] * moment[0] + moment[1] * moment[1] + moment[2] * moment[2]) / ink;
  return ink * std::sqrt(std::max(0.0, centered / ink));
}

OrFindings<Footage> particleFootage(measure::Playback playback, std::vector<EmitterMaterial> materials,
                                    const PictureOptions& options) {
  const auto pictures =
      std::make_shared<ParticlePictures>(std::move(playback), std::move(materials), options);
  if (std::optional<Finding> failure = pictures->scanFrames()) return Findings{*std::move(failure)};
  return Footage{pictures->timeline(), [pictures](std::uint32_t frame) { return pictures->picture(frame); }};
}

}  // namespace fx::render
