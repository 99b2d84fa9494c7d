// Puts what impression.cpp measures into a player's words.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/maths.h"
#include "base/number.h"
#include "base/utf8.h"
#include "gate/impression.h"

namespace fx::gate {
namespace {

/// The ratio, the step of a colour channel and the turn in degrees that have the weight 1.
constexpr double kNoticedRatio = 1.25;
constexpr double kNoticedColor = 0.15;
constexpr double kNoticedTurn = 20;
constexpr double kObviousWeight = 4;

struct Observation {
  std::string words;
  double weight = 0;
  std::string emitter;
};

/// Both count as at least `least`, below which nobody can tell them apart.
double weightOfRatio(double before, double after, double least) {
  const auto [low, high] = std::minmax({std::max(before, least), std::max(after, least)});
  return low > 0 ? (high / low - 1) / (kNoticedRatio - 1) : 0;
}

struct Adjective {
  std::string_view plain, more, less;
};

constexpr Adjective kMany{"many", "more", "fewer"};
constexpr Adjective kLarge{"large", "larger", "smaller"};
constexpr Adjective kOpaque{"opaque", "more opaque", "fainter"};
constexpr std::array<Adjective, 3> kExtents{
    {{"wide", "wider", "narrower"}, {"tall", "taller", "flatter"}, {"deep", "deeper", "shallower"}}};
constexpr std::array<std::string_view, 3> kChannels{"red", "green", "blue"};

/// "90 px lower"
std::string shiftInWords(std::size_t axis, double shift, std::string_view unit) {
  constexpr std::array<std::array<std::string_view, 2>, 3> kWays{
      {{"further left", "further right"}, {"lower", "higher"}, {"further back", "nearer"}}};
  return fmt::format("{} {} {}", roughNumber(std::abs(shift)), unit, kWays[axis][shift > 0 ? 1 : 0]);
}

/// "20% faster", "2.5 times as fast", "40% slower".
std::string compared(double before, double after, const Adjective& adjective) {
  if (!(after < 50 * before && before < 50 * after))
    return fmt::format("far {}", after > before ? adjective.more : adjective.less);
  const double ratio = after / before;
  if (ratio >= 1.95 && ratio < 2.05) return fmt::format("twice as {}", adjective.plain);
  if (ratio >= 0.48 && ratio < 0.52) return fmt::format("half as {}", adjective.plain);
  if (ratio >= 2) return fmt::format("{} times as {}", roughNumber(ratio), adjective.plain);
  // The figures come from a sample, which does not bear out a second digit.
  const double percent = 100 * std::abs(ratio - 1);
  return fmt::format("{:.0f}% {}", percent < 12.5 || ratio < 0.1 ? percent : 5 * std::round(percent / 5),
                     ratio > 1 ? adjective.more : adjective.less);
}

std::string colorName(const Rgb& color) {
  const auto [red, green, blue] = color;
  const auto [low, high] = std::minmax({red, green, blue});
  if (high < 0.1) return "black";
  if (high - low < 0.15 * high + 0.03) return high > 0.8 ? "white" : (high > 0.35 ? "grey" : "dark grey");
  const double range = high - low;
  const double sixths = high == red     ? (green - blue) / range
                        : high == green ? 2 + (blue - red) / range
                                        : 4 + (red - green) / range;
  const double hue = 60 * (sixths < 0 ? sixths + 6 : sixths);
  constexpr std::array<std::pair<double, std::string_view>, 9> kHuesUpTo{{{14, "red"},
                                                                          {43, "orange"},
                                                                          {70, "yellow"},
                                                                          {160, "green"},
                                                                          {195, "turquoise"},
                                                                          {255, "blue"},
                                                                          {295, "purple"},
                                                                          {340, "pink"},
                                                                          {361, "red"}}};
  const std::string_view name =
      std::ranges::find_if(kHuesUpTo, [&](const auto& row) { return hue < row.first; })->second;
  if (high < 0.5) return name == "orange" ? "brown" : fmt::format("dark {}", name);
  return low > 0.55 * high ? fmt::format("pale {}", name) : std::string(name);
}

double colorDistance(const Rgb& one, const Rgb& other) {
  return std::max({std::abs(one[0] - other[0]), std::abs(one[1] - other[1]), std::abs(one[2] - other[2])});
}

/// "blue instead of orange", or where one name fits both, "redder".
std::string colorChange(const Rgb& before, const Rgb& after) {
  if (colorName(before) != colorName(after) && colorDistance(before, after) >= kNoticedColor / 2)
    return fmt::format("{} instead of {}", colorName(after), colorName(before));
  const Rgb step{after[0] - before[0], after[1] - before[1], after[2] - before[2]};
  const double light = (step[0] + step[1] + step[2]) / 3;
  const auto* const most = std::ranges::max_element(step.data(), step.data() + 3, {},
                                                    [&](double each) { return std::abs(each - light); });
  if (std::abs(*most - light) < 0.7 * std::abs(light)) return light > 0 ? "lighter" : "darker";
  return fmt::format("{} {}", *most > light ? "more" : "less", kChannels[most - step.data()]);
}

double headingOf(const std::array<double, 3>& way) {
  return maths::atan2(way[1], way[0]) * 180 / std::numbers::pi;
}

std::string_view directionName(double heading) {
  constexpr std::array<std::string_view, 8> kDirections{"right", "up and right",  "up",   "up and left",
                                                        "left",  "down and left", "down", "down and right"};
  return kDirections[static_cast<std::size_t>(std::lround(heading / 45) + 8) % 8];
}

/// The least turn from one angle to the other, -180 to 180.
double turnBetween(double before, double after) {
  return after - before - 360 * std::round((after - before) / 360);
}

/// What differs in one emitter, from what an artist sets to what follows from it.
class EmitterObserver {
 public:
  EmitterObserver(const EmitterImpression& before, const EmitterImpression& after,
                  const measure::Unknowns& unknowns)
      : was_(before), now_(after) {
    const auto knows = [&](Attribute attribute) {
      return !unknowns.attributes[static_cast<std::size_t>(attribute)];
    };
    observeTime();
    // Two replays that show different parts of a life have nothing else to compare.
    if ((was_.isCutShort || now_.isCutShort) &&
        (was_.count == 0 || now_.count == 0 || weightOfRatio(was_.life, now_.life, 0.1) > 0.1)) {
      observeLife();
      return;
    }
    add(weightOfRatio(was_.count, now_.count, 1), "there are {} particles",
        compared(was_.count, now_.count, kMany));
    if (!unknowns.ids) observeMotion();
    if (knows(Attribute::Size)) observeSize();
    if (knows(Attribute::Red) && knows(Attribute::Green) && knows(Attribute::Blue)) observeColor();
    if (knows(Attribute::Alpha)) observeOpacity();
    if (knows(Attribute::Rotation) && !unknowns.ids) observeRotation();
    observePlace();
  }

  std::vector<Observation> observations;

 private:
  template <typename... Values>
  void add(double weight, fmt::format_string<Values...> words, Values&&... values) {
    if (weight > 0) observations.push_back({fmt::format(words, std::forward<Values>(values)...), weight});
  }

  /// For a figure of a `Phase`, which `change` words. Where one end of life has far more of the change, the
  /// words are of that end.
  template <typename Weigh, typename Change>
  void addOverLife(const Weigh& weigh, const Change& change) {
    const auto shown = [&](std::size_t i) { return std::max(inkOf(was_.phases[i]), inkOf(now_.phases[i])); };
    std::array<double, 3> weights{};
    for (std::size_t i = 0; i < 3; ++i) weights[i] = weigh(was_.phases[i], now_.phases[i]);
    const double whole = weights[2];
    const auto [less, more] = std::minmax({weights[0], weights[1]});
    if (whole >= more || (less > more / 2 && whole > more / 2))
      return add(whole, "particles are {}", change(was_.phases[2], now_.phases[2]));
    // What has faded or shrunk away counts for less.
    for (std::size_t i = 0; i < 2; ++i)
      weights[i] *= std::min(1.0, 2 * shown(i) / std::max({shown(0), shown(1), 1e-30}));
    const std::size_t end = weights[0] >= weights[1] ? 0 : 1;
    add(std::max(0.6 * weights[end], whole), "particles are {} {} in life",
        change(was_.phases[end], now_.phases[end]), end == 0 ? "early" : "late");
  }

  static double inkOf(const Phase& phase) { return phase.size * phase.opacity; }

  double size() const { return (was_.phases[2].size + now_.phases[2].size) / 2; }

  /// The length against which a move is seen.
  double extent() const {
    return std::max({size() / 2, was_.spread[0], was_.spread[1], now_.spread[0], now_.spread[1], 1e-6});
  }

  void observeTime() {
    // A frame or two is nothing.
    constexpr double kLeastSeconds = 0.2;
    if (std::abs(now_.start - was_.start) > 0.04) {
      add(std::abs(now_.start - was_.start) / std::max(kLeastSeconds, 0.5 * was_.life), "it starts {} s {}",
          roughNumber(std::abs(now_.start - was_.start)), now_.start > was_.start ? "later" : "sooner");
    }
    if (was_.period > 0 && now_.period > 0) {
      add(weightOfRatio(was_.period, now_.period, 0), "bursts come every {} s instead of every {} s",
          roughNumber(now_.period), roughNumber(was_.period));
    }
    if (std::isinf(was_.end) != std::isinf(now_.end)) {
      add(kObviousWeight, "it {}",
          std::isinf(now_.end)
              ? fmt::format("plays on, where it was over after {} s", roughNumber(was_.end))
              : fmt::format("is over after {} s, where it played on", roughNumber(now_.end)));
    } else if (roughNumber(was_.end) != roughNumber(now_.end)) {
      add(weightOfRatio(was_.end - was_.start, now_.end - now_.start, kLeastSeconds),
          "it is over after {} s instead of {} s", roughNumber(now_.end), roughNumber(was_.end));
    }
  }

  void observeLife() {
    add(weightOfRatio(was_.life, now_.life, 0.1), "particles live {}",
        compared(was_.life, now_.life, {"long", "longer", "shorter"}));
  }

  /// Which way they go, where no one direction tells it.
  void observeSense() {
    const auto flow = [&](const EmitterImpression& side) {
      const double least = size() / 4;
      const double growth = std::max(side.scatter[1], least) / std::max(side.scatter[0], least);
      return growth > 1.5 ? 1 : (growth < 1 / 1.5 ? -1 : 0);
    };
    if (flow(was_) * flow(now_) < 0)
      add(kObviousWeight, "particles move {}",
          flow(now_) > 0 ? "outward instead of inward" : "inward instead of outward");
    const auto curl = [](const EmitterImpression& side) {
      const double degrees = side.curving * side.life;
      return degrees > kNoticedTurn ? 1 : (degrees < -kNoticedTurn ? -1 : 0);
    };
    if (curl(was_) * curl(now_) < 0) {
      add(kObviousWeight, "particles curve {}", senseChange(curl(now_) < 0));
    } else if (curl(was_) != curl(now_) &&
               std::abs(now_.curving - was_.curving) * now_.life > 2 * kNoticedTurn) {
      add(1, "particles {}",
          curl(now_) == 0  ? "no longer curve to one side"
          : curl(now_) < 0 ? "curve clockwise"
                           : "curve counter-clockwise");
    }
  }

  static std::string_view senseChange(bool toClockwise) {
    return toClockwise ? "clockwise instead of counter-clockwise" : "counter-clockwise instead of clockwise";
  }

  void observeMotion() {
    observeLife();
    observeSense();
    const double life = std::max({was_.life, now_.life, 0.1});
    add(std::abs(now_.lifeVariety - was_.lifeVariety) / (0.25 * life), "the particles' lives vary {}",
        now_.lifeVariety > was_.lifeVariety ? "more" : "less");
    const double crawl = 0.1 * extent() / life;
    const double weight = weightOfRatio(was_.speed, now_.speed, crawl);
    if (was_.speed == 0 || now_.speed == 0) {
      add(weight, "particles {}", now_.speed == 0 ? "stand still" : "move, where they stood still");
    } else {
      add(weight, "particles move {}", compared(was_.speed, now_.speed, {"fast", "faster", "slower"}));
    }
    const auto hasDirection = [&](const EmitterImpression& side) {
      const double length = std::sqrt(side.travel[0] * side.travel[0] + side.travel[1] * side.travel[1]);
      return length > 0.3 * side.speed * side.life && length > 0.2 * size();
    };
    if (!hasDirection(was_) || !hasDirection(now_)) return;
    const double before = headingOf(was_.travel);
    const double after = headingOf(now_.travel);
    const double turn = turnBetween(before, after);
    if (directionName(before) != directionName(after) && std::abs(turn) >= kNoticedTurn) {
      add(std::abs(turn) / kNoticedTurn, "particles go {} instead of {}", directionName(after),
          directionName(before));
    } else if (std::abs(turn) >= 1) {
      add(std::abs(turn) / kNoticedTurn, "particles head {:.0f} degrees further {}", std::abs(turn),
          turn > 0 ? "counter-clockwise" : "clockwise");
    }
  }

  template <typename Length>
  void observeLength(const Length& lengthOf, const Adjective& adjective) {
    addOverLife(
        [&](const Phase& a, const Phase& b) {
          return weightOfRatio(lengthOf(a), lengthOf(b), 0.05 * size());
        },
        [&](const Phase& a, const Phase& b) { return compared(lengthOf(a), lengthOf(b), adjective); });
  }

  void observeSize() {
    const auto keepsShape = [](const Phase& a, const Phase& b) {
      return weightOfRatio(a.height * b.width(), b.height * a.width(), 1e-30) < 0.04;
    };
    if (std::ranges::equal(was_.phases, now_.phases, keepsShape)) {
      observeLength([](const Phase& phase) { return phase.size; }, kLarge);
    } else {
      observeLength([](const Phase& phase) { return phase.width(); }, kExtents[0]);
      observeLength([](const Phase& phase) { return phase.height; }, kExtents[1]);
    }
    const auto variety = [](const EmitterImpression& side) {
      return side.sizeVariety / std::max(side.phases[2].size, 1e-30);
    };
    add(std::abs(variety(now_) - variety(was_)) / 0.2, "the particles' sizes vary {}",
        variety(now_) > variety(was_) ? "more" : "less");
  }

  void observeColor() {
    addOverLife(
        [](const Phase& a, const Phase& b) { return colorDistance(a.color, b.color) / kNoticedColor; },
        [](const Phase& a, const Phase& b) { return colorChange(a.color, b.color); });
    add(std::abs(now_.colorVariety - was_.colorVariety) / kNoticedColor, "the particles' colours vary {}",
        now_.colorVariety > was_.colorVariety ? "more" : "less");
  }

  void observeOpacity() {
    // Other sizes alone shift the mean, but make no particle fainter.
    const auto weigh = [](const Phase& a, const Phase& b) {
      return weightOfRatio(a.plainOpacity, b.plainOpacity, 0.02) < 0.01
                 ? 0
                 : weightOfRatio(a.opacity, b.opacity, 0.02);
    };
    addOverLife(weigh, [](const Phase& a, const Phase& b) {
      return b.opacity == 0 ? std::string("invisible") : compared(a.opacity, b.opacity, kOpaque);
    });
  }

  void observeRotation() {
    // A round texture hides it, so it weighs half.
    const double weight = weightOfRatio(was_.spin, now_.spin, 15) / 2;
    if (was_.spin < 1 || now_.spin < 1) {
      add(weight, "particles {}", now_.spin < 1 ? "no longer spin" : "spin");
    } else {
      add(weight, "particles spin {}", compared(was_.spin, now_.spin, {"fast", "faster", "slower"}));
    }
    const auto hasSense = [](const EmitterImpression& side) {
      return std::abs(side.netSpin) > 15 + side.spin / 2;
    };
    if (hasSense(was_) && hasSense(now_) && was_.netSpin * now_.netSpin < 0)
      add(2, "particles spin {}", senseChange(now_.netSpin > 0));
    constexpr double kAnyAngle = 100;
    const double before = std::min(was_.rotationVariety, kAnyAngle);
    const double after = std::min(now_.rotationVariety, kAnyAngle);
    add(std::abs(after - before) / (2 * kNoticedTurn), "the particles' angles vary {}",
        after > before ? "more" : "less");
    const double turn = turnBetween(was_.rotation, now_.rotation);
    if (std::max(before, after) < kAnyAngle / 2 && std::abs(turn) >= 1) {
      add(std::abs(turn) / (2 * kNoticedTurn), "particles are turned {:.0f} degrees {}", std::abs(turn),
          turn > 0 ? "clockwise" : "counter-clockwise");
    }
  }

  void observePlace() {
    std::array<double, 3> weights{};
    for (std::size_t i = 0; i < 3; ++i)
      weights[i] = weightOfRatio(was_.spread[i], now_.spread[i], size() / 4);
    const auto axis = static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin());
    const auto grows = [&](std::size_t i) { return now_.spread[i] > was_.spread[i]; };
    const bool both =
        axis < 2 && grows(0) == grows(1) && std::min(weights[0], weights[1]) > 0.7 * weights[axis];
    add(0.9 * weights[axis], "{} {}", both ? "particles spread" : "the effect is",
        compared(std::max(was_.spread[axis], size() / 4), std::max(now_.spread[axis], size() / 4),
                 both ? Adjective{"wide", "wider", "less"} : kExtents[axis]));

    std::array<double, 3> moves{};
    for (std::size_t i = 0; i < 3; ++i) moves[i] = std::abs(now_.middle[i] - was_.middle[i]);
    const auto way = static_cast<std::size_t>(std::ranges::max_element(moves) - moves.begin());
    const bool flat = was_.spread[2] == 0 && now_.spread[2] == 0;
    add(moves[way] / (0.6 * extent()), "the effect lies {}",
        shiftInWords(way, now_.middle[way] - was_.middle[way], flat ? "px" : "units"));
  }

  const EmitterImpression& was_;
  const EmitterImpression& now_;
};

std::optional<Observation> observeDrawing(const Impressions& impressions) {
  // As a share of all that the particles do to the picture.
  constexpr double kNoticedShare = 0.2;
  if (impressions.otherOrder) return Observation{"its emitters are drawn in another order", 1};
  const std::string_view what = impressions.otherTexture       ? "have another texture"
                                : impressions.otherBlend       ? "blend in another way"
                                : impressions.otherProportions ? "have other proportions"
                                : impressions.otherFacing      ? "face another way"
                                                               : "";
  if (!impressions.picture)
    return what.empty() ? std::nullopt
                        : std::optional(Observation{fmt::format("particles {}", what), kNoticedRatio});
  const auto& [share, light] = *impressions.picture;
  std::string words(what);
  if (weightOfRatio(light[0], light[1], 1e-9) >= 0.4)
    words += (what.empty() ? "look " : " and look ") +
             compared(light[0], light[1], {"bright", "brighter", "darker"});
  return Observation{"particles " + (words.empty() ? "are drawn differently" : words), share / kNoticedShare};
}

bool showsAnything(const std::map<std::string, EmitterImpression>& side, const measure::Unknowns& unknowns) {
  return std::ranges::any_of(side, [&](const auto& entry) {
    return unknowns.attributes.any() || (entry.second.isCutShort && entry.second.count == 0) ||
           std::ranges::any_of(entry.second.phases,
                               [](const Phase& phase) { return phase.size > 0 && phase.opacity > 0.002; });
  });
}

/// The weightiest few, in their own order. Beside a large change, a small one may be chance.
std::vector<Observation> worthSaying(std::vector<Observation> all) {
  constexpr std::size_t kMostSaid = 3;
  constexpr double kLeastWeight = 0.03;
  std::vector<double> weights(kMostSaid);
  for (const Observation& each : all) weights.push_back(each.weight);
  std::ranges::sort(weights, std::greater());
  const double least = std::max(
      {weights[kMostSaid - 1], kLeastWeight, std::min({0.9 * weights[0], 0.4 + weights[0] / 10, 1.0})});
  std::erase_if(all, [&](const Observation& each) { return each.weight < least; });
  all.resize(std::min(all.size(), kMostSaid));
  return all;
}

constexpr auto variableOf(Attribute attribute) {
  return static_cast<std::size_t>(attribute);
}

std::string meanInWords(const measure::LookFigure& figure) {
  const double step = figure.after - figure.before;
  switch (figure.variable) {
    case variableOf(Attribute::X):
    case variableOf(Attribute::Y):
    case variableOf(Attribute::Z):
      return "lie " + shiftInWords(figure.variable, step, "units");
    case variableOf(Attribute::Size):
      return "are " + compared(figure.before, figure.after, kLarge);
    case variableOf(Attribute::Rotation):
      return fmt::format("are turned {} degrees {}", roughNumber(std::abs(step)),
                         step > 0 ? "clockwise" : "counter-clockwise");
    case variableOf(Attribute::Alpha):
      return "are " + compared(figure.before, figure.after, kOpaque);
    case measure::kDistance:
      return fmt::format("lie {} the emitter", step > 0 ? "further from" : "nearer to");
    case measure::kExtraHeight:
      return fmt::format("are {}", step > 0 ? kExtents[1].more : kExtents[1].less);
    case measure::kCell:
      return "show other tiles of their flipbook";
    default:
      return fmt::format("are {} {}", step > 0 ? "more" : "less",
                         kChannels[figure.variable - variableOf(Attribute::Red)]);
  }
}

std::string figureInPlainWords(const measure::LookFigure& figure) {
  constexpr std::array<std::string_view, measure::kVariableCount> kPlurals{
      "",        "",        "",          "sizes", "angles", "colours",
      "colours", "colours", "opacities", "paths", "shapes", "tiles"};
  using FigureKind = measure::LookFigure::Kind;
  if (figure.kind == FigureKind::Count)
    return fmt::format("there are {} particles", compared(figure.before, figure.after, kMany));
  if (figure.kind == FigureKind::Mean) return "particles " + meanInWords(figure);
  if (figure.kind == FigureKind::Correlation) return "particles form another pattern";
  if (figure.variable < kExtents.size())
    return "the effect is " + compared(figure.before, figure.after, kExtents[figure.variable]);
  return fmt::format("the particles' {} vary {}", kPlurals[figure.variable],
                     figure.after > figure.before ? "more" : "less");
}

}  // namespace

std::string describe(const measure::LookFigure& figure) {
  const std::string& emitter = figure.place.emitter;
  return fmt::format("{}{} at frame {}", emitter.empty() ? "" : fmt::format("in {}, ", inQuotes(emitter)),
                     figureInPlainWords(figure), figure.place.frame);
}

std::string describe(const measure::LookDifference& look) {
  if (!look.differs()) return "the change is too small to measure";
  return fmt::format("the change is {}; for one thing, {}", measure::visibilityInWords(look.deviation),
                     describe(look.largest.value()));
}

Description describe(const Impressions& impressions) {
  constexpr double kWeightOfAllOrNothing = 100;
  const auto& [before, after] = impressions.sides;
  const bool showed = showsAnything(before, impressions.unknowns);
  if (showed != showsAnything(after, impressions.unknowns))
    return {showed ? "nothing shows any more" : "it shows now, where nothing did", kWeightOfAllOrNothing};
  if (!showed && !impressions.picture) return {before.empty() ? "" : "nothing shows, before or after"};
  // The figures would be those of a stand-in.
  if (impressions.lacksTexture[1] && !impressions.lacksTexture[0])
    return {"its texture is missing, or cannot be decoded", kWeightOfAllOrNothing};

  std::vector<Observation> all;
  if (std::optional<Observation> drawing = observeDrawing(impressions)) all.push_back(*std::move(drawing));
  for (const auto& [name, was] : before) {
    if (!after.contains(name)) all.push_back({inQuotes(name) + " is gone", kWeightOfAllOrNothing});
  }
  for (const auto& [name, now] : after) {
    if (!before.contains(name)) all.push_back({inQuotes(name) + " is new", kWeightOfAllOrNothing});
  }
  for (const auto& [name, now] : after) {
    const auto was = before.find(name);
    if (was == before.end()) continue;
    for (Observation& each : EmitterObserver(was->second, now, impressions.unknowns).observations)
      all.push_back({std::move(each.words), each.weight, name});
  }
  Description description;
  std::string emitter;
  for (const Observation& each : worthSaying(std::move(all))) {
    if (!description.words.empty()) description.words += "; ";
    if (std::exchange(emitter, each.emitter) != each.emitter)
      description.words += fmt::format("in {}, ", inQuotes(each.emitter));
    description.words += each.words;
    description.weight = std::max(description.weight, each.weight);
  }
  return description;
}

}  // namespace fx::gate
