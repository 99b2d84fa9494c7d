#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "gate/preview.h"
#include "measure/look_difference.h"
#include "render/picture_difference.h"

/// What a player would say of a change: more, faster, bluer, over sooner. The statistics that decide a
/// verdict look for any difference at all, and name it in terms that only they use. These few figures decide
/// no verdict, and are chosen because each has a plain word.
namespace fx::gate {

using Rgb = std::array<double, 3>;

/// Particles during a part of their lives, on average.
struct Phase {
  /// The mean of width and height, and the height.
  double size = 0;
  double height = 0;
  /// 1 under a blend that ignores alpha, and 0 where black is added.
  double opacity = 0;
  /// The same, where a large particle counts no more than a small one.
  double plainOpacity = 0;
  /// Of vertices and texture together.
  Rgb color{};

  double width() const { return 2 * size - height; }
};

/// One emitter over a few seeds. Times are seconds, and angles degrees.
struct EmitterImpression {
  double start = 0;
  /// Infinite if it never ends, or if a dump does not show when.
  double end = 0;
  /// Between bursts that repeat; else 0.
  double period = 0;
  /// Whether the replay is too short for whole lives, or for any. The times then come from the effect's
  /// parameters, and the other figures are of young particles, or 0.
  bool isCutShort = false;
  /// How many particles live at once, as a particle would count them.
  double count = 0;
  double life = 0;
  double speed = 0;
  /// Degrees a second: either way; clockwise, less the other way; and of the path, counter-clockwise.
  double spin = 0;
  double netSpin = 0;
  double curving = 0;
  /// How widely particles lie at birth, and at death.
  std::array<double, 2> scatter{};
  double rotation = 0;
  /// From birth to death.
  std::array<double, 3> travel{};
  std::array<double, 3> middle{};
  /// Standard deviations: of places, and from one particle to the next.
  std::array<double, 3> spread{};
  double lifeVariety = 0;
  double sizeVariety = 0;
  double colorVariety = 0;
  double rotationVariety = 0;
  /// The first third of a life, the last third, and all of it.
  std::array<Phase, 3> phases;
};

/// Before and after. An emitter that never has a particle is absent.
struct Impressions {
  /// By name; or as one without a name, where names do not tell the emitters apart.
  std::array<std::map<std::string, EmitterImpression>, 2> sides;
  /// What either side does not know.
  measure::Unknowns unknowns;
  std::array<bool, 2> lacksTexture{};
  bool otherOrder = false;
  bool otherTexture = false;
  bool otherBlend = false;
  bool otherProportions = false;
  bool otherFacing = false;
  /// What the materials alone change, where they differ and are at hand.
  std::optional<render::PictureChange> picture;
};

/// Whether particles that were played for one look have all that another needs to draw them.
bool canStandIn(const Look& played, const Look& drawn);

/// Plays both sides with the same seeds: `mostRuns` at most, and fewer where particles are many or the words
/// have settled. With 0, only the materials are compared. Empty if one has no particles to play, or cannot be
/// played.
std::optional<Impressions> impressionsOf(const Preview& before, const Preview& after,
                                         std::uint32_t mostRuns = 32);

struct Description {
  /// "particles move 50% faster; the effect is 50% taller". Empty if no figure moves by 1%.
  std::string words;
  /// Of the largest change. At 1, which is a quarter more or a fifth less, a player would notice it.
  double weight = 0;

  bool isNoticeable() const { return weight >= 1; }
};

Description describe(const Impressions& impressions);

/// "particles lie 90 units lower at frame 1280". For where there are no impressions, as of a baseline that
/// another simulator recorded.
std::string describe(const measure::LookFigure& figure);

/// "the change is slight; for one thing, ...", since one figure is seldom all that differs.
std::string describe(const measure::LookDifference& look);

}  // namespace fx::gate
