#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "effect/effect.h"
#include "effect/frame.h"
#include "formats/creator/placement.h"
#include "image/texture.h"
#include "measure/cost.h"
#include "measure/source.h"

/// Pictures and fill show a component as its nodes place it. Hashes, dumps and statistics do not.
namespace fx::particles {

/// What a screen is taken to show of an effect in metres, since no prefab says how near the camera comes.
/// Creator's default lens sees this much from 12 m.
inline constexpr double kScreenHeightInMetres = 10;

/// With the births, the launch and the gravity that the nodes give it.
Effect turned(Effect effect, const creator::Placement& placement);

double pixelsAUnit(const creator::Placement& placement, measure::ScreenSize screen);

/// "1280 x 720", and how many metres that is taken for.
std::string screenInWords(measure::ScreenSize screen, bool isInMetres);

/// The same placement into pixels, in which fill is counted.
creator::Placement onScreen(creator::Placement placement, measure::ScreenSize screen);

/// Moves the frames of a `turned` effect into the world.
class Placer {
 public:
  explicit Placer(const creator::Placement& placement) : transform_(placement.frames) {}

  /// The result lasts until the next call.
  Frame place(Frame frame);

 private:
  struct Rows {
    std::array<std::vector<float>, 3> places;
    std::array<std::vector<float>, 3> headings;
    std::vector<float> widths;
    std::vector<float> heights;
    std::vector<float> rotations;
  };

  void place(ParticleView& view, Rows& rows) const;

  creator::FrameTransform transform_;
  std::vector<ParticleView> views_;
  std::vector<Rows> rows_;
};

/// Plays an effect as it is placed.
measure::Playback placedPlayback(const std::string& path, const Effect& effect,
                                 const creator::Placement& placement,
                                 const measure::ReplaySettings& settings);

/// `measure::measureCost` of the effect alone, but with the fill that it has as it is placed.
OrFinding<measure::Cost> placedCost(const std::string& path, const Effect& effect,
                                    const creator::Placement& placement,
                                    std::span<const image::Texture> textures,
                                    const measure::ReplaySettings& usual, measure::ScreenSize screen,
                                    std::uint32_t runs);

}  // namespace fx::particles
