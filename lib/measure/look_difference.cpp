#include "measure/look_difference.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/maths.h"
#include "base/utf8.h"
#include "measure/effect_source.h"
#include "measure/play.h"

namespace fx::measure {
namespace {

/// The chance of any false alarm in one comparison. It is divided by the number of figures (Bonferroni),
/// which holds however strongly they depend on each other.
constexpr double kFalseAlarmChance = 0.001;
/// With fewer particles over all runs, a checkpoint says nothing but its count.
constexpr double kFewestParticles = 30;
/// The share of its peak by which a count changes for a deviation of 1.
constexpr double kObviousCountChange = 0.4;

using FigureKind = LookFigure::Kind;

/// A `LookFigure` with all that it takes to weigh it.
struct FigurePair {
  const CheckpointPlace* place;
  FigureKind kind;
  std::size_t variable;
  std::size_t partner;
  Estimate before;
  Estimate after;
  /// The difference that counts as a deviation of 1.
  double unit;
  /// The standard error of the difference if all particles were independent.
  double plainError;

  bool isOfAttribute() const { return kind != FigureKind::Count; }
  LookFigure values() const { return {*place, kind, variable, partner, before.value, after.value}; }
};

constexpr std::array<std::string_view, kVariableCount> kVariablesInWords{
    "x",     "y",    "z",     "size",     "rotation",          "red",
    "green", "blue", "alpha", "distance", "height less width", "tile"};

/// A difference is measured against the spread of its variable, but never against less than this. Else the
/// least change to a nearly constant variable would count as huge. Lengths go by the size of the particles.
double spreadFloor(std::size_t variable, double size) {
  if (variable == static_cast<std::size_t>(Attribute::Rotation)) return 10;
  if (variable == kCell) return 1;
  const bool isColor = variable >= static_cast<std::size_t>(Attribute::Red) && variable < kDistance;
  return isColor ? 0.08 : std::max(0.2 * size, 1e-3);
}

bool isKnown(std::size_t variable, const Unknowns& unknowns) {
  if (variable > kDistance) return variable == kCell ? !unknowns.cells : !unknowns.heights;
  return variable == kDistance ? !unknowns.attributes[0] && !unknowns.attributes[1]
                               : !unknowns.attributes[variable];
}

/// `noise` is the root of 1/n + 1/m for the particles on the two sides: times a spread, it is the error of
/// the difference between two means of independent particles.
void listAttributes(const Checkpoint& a, const Checkpoint& b, double noise, const Unknowns& unknowns,
                    std::vector<FigurePair>& figures) {
  constexpr auto kSize = static_cast<std::size_t>(Attribute::Size);
  const double size = std::max(std::abs(a.mean[kSize].value), std::abs(b.mean[kSize].value));
  std::array<bool, kVariableCount> varies{};
  for (std::size_t i = 0; i < kVariableCount; ++i) {
    if (!isKnown(i, unknowns)) continue;
    const double spread = (a.spread[i].value + b.spread[i].value) / 2;
    if (spread == 0 && a.mean[i].value == b.mean[i].value) continue;
    const double unit = std::max(spread, spreadFloor(i, size));
    figures.push_back({&a.place, FigureKind::Mean, i, 0, a.mean[i], b.mean[i], unit, spread * noise});
    figures.push_back(
        {&a.place, FigureKind::Spread, i, 0, a.spread[i], b.spread[i], unit, spread * noise * 0.75});
    // The correlation of a variable that hardly varies may be anything, and nobody sees it.
    varies[i] = std::min(a.spread[i].value, b.spread[i].value) > spreadFloor(i, size) / 8;
    for (std::size_t j = 0; j < i && varies[i]; ++j) {
      if (!varies[j]) continue;
      figures.push_back(
          {&a.place, FigureKind::Correlation, j, i, a.correlation[i][j], b.correlation[i][j], 1, noise});
    }
  }
}

double peakCount(const SeedStatistics& statistics, const std::string& emitter) {
  double peak = 1;
  for (const Checkpoint& checkpoint : statistics.checkpoints) {
    if (checkpoint.place.emitter == emitter) peak = std::max(peak, checkpoint.count.value);
  }
  return peak;
}

std::vector<FigurePair> listFigures(const SeedStatistics& before, const SeedStatistics& after,
                                    const Unknowns& unknowns, double fewestParticles = kFewestParticles) {
  std::vector<FigurePair> figures;
  for (const Checkpoint& a : before.checkpoints) {
    const auto b = std::find_if(after.checkpoints.begin(), after.checkpoints.end(),
                                [&](const Checkpoint& other) { return other.place == a.place; });
    if (b == after.checkpoints.end()) continue;
    // Against the emitter's peak, so that two particles for one in a dying tail are a small change.
    const double peak = std::max(peakCount(before, a.place.emitter), peakCount(after, a.place.emitter));
    const double countError = std::sqrt(a.count.value / before.runs + b->count.value / after.runs);
    figures.push_back(
        {&a.place, FigureKind::Count, 0, 0, a.count, b->count, kObviousCountChange * peak, countError / 2});
    const double particlesA = a.count.value * before.runs;
    const double particlesB = b->count.value * after.runs;
    if (std::min(particlesA, particlesB) < fewestParticles) continue;
    listAttributes(a, *b, std::sqrt(1 / particlesA + 1 / particlesB), unknowns, figures);
  }
  return figures;
}

/// The z of the normal distribution that is passed in either direction with `chance`, by bisection.
double criticalZ(double chance) {
  double low = 0;
  double high = 10;
  for (int i = 0; i < 40; ++i) {
    const double middle = (low + high) / 2;
    (maths::erfc(middle / std::numbers::sqrt2) > chance ? low : high) = middle;
  }
  return low;
}

/// The t that is passed as often as `z`. The standard library has no quantile of Student's distribution, so
/// this is the inverse of
///
/// z = (8n + 1) / (8n + 3) * sqrt(n * ln(1 + t * t / n)), for n degrees of freedom.
///
/// That approximation is from D. L. Wallace, "Bounds on normal approximations to Student's and the chi-square
/// distributions", Annals of Mathematical Statistics 30 (1959).
double criticalT(double z, double freedom) {
  const double corrected = z * (8 * freedom + 3) / (8 * freedom + 1);
  return std::sqrt(freedom * maths::expm1(corrected * corrected / freedom));
}

/// How far chance may move a figure between two measurements of one look: a two-sample t test. The errors
/// come from batches, so each side has one degree of freedom fewer than it has batches. `ampleT_` is the t
/// that full batches on both sides would give.
class ChanceMargin {
 public:
  ChanceMargin(std::uint32_t runsA, std::uint32_t runsB, double z)
      : runsA_(runsA),
        runsB_(runsB),
        freedomA_(std::min(runsA, kMostBatches) - 1),
        freedomB_(std::min(runsB, kMostBatches) - 1),
        t_(criticalT(z, std::max(freedomA_ + freedomB_, 1.0))),
        ampleT_(criticalT(z, 2 * (kMostBatches - 1))) {}

  double of(const FigurePair& figure) const {
    const double a = figure.before.error * figure.before.error;
    const double b = figure.after.error * figure.after.error;
    const double freedom = freedomA_ + freedomB_;
    // One run on each side, as with two plain dumps, gives no errors. Particles must count as independent.
    if (freedom == 0) return ampleT_ * figure.plainError;
    // If the look is the same, a run varies alike on both sides, and the side with more runs knows by how
    // much.
    const double ofOneRun = (a * runsA_ * freedomA_ + b * runsB_ * freedomB_) / freedom;
    const double error = std::sqrt(std::max(a + b, ofOneRun * (1 / runsA_ + 1 / runsB_)));
    // A handful of runs would excuse almost anything, so the margin of independent particles caps it.
    return std::min(t_ * error, ampleT_ * std::max(error, 1.5 * figure.plainError));
  }

 private:
  double runsA_, runsB_;
  double freedomA_, freedomB_;
  double t_, ampleT_;
};

/// Whether more seeds would hardly move `deviation`: no figure that chance may still explain lies much
/// further apart. Both sides have the same seeds, so after most edits chance moves them alike, and a figure
/// that is still in doubt is seldom far apart by luck.
bool isSettled(const SeedStatistics& before, const SeedStatistics& after, double deviation,
               std::uint32_t allRuns) {
  // Each further stage costs as much as all before it, so the later ones must promise more.
  const double slack = before.runs < kMostBatches ? 1.25 : 2;
  const double most = deviation >= kNegligibleDeviation ? slack * deviation : kNegligibleDeviation / 2;
  // Also those of the checkpoints that only all runs would give enough particles.
  const std::vector<FigurePair> figures =
      listFigures(before, after, {}, kFewestParticles * before.runs / allRuns);
  return std::ranges::any_of(figures, &FigurePair::isOfAttribute) &&
         std::all_of(figures.begin(), figures.end(), [&](const FigurePair& figure) {
           return std::abs(figure.after.value - figure.before.value) <= most * figure.unit;
         });
}

/// The runs after which a comparison for a rank first looks whether it may stop. It doubles them from there.
std::uint32_t firstStageOf(const StatisticsPlan& plan, std::uint64_t workOfARun) {
  // A few milliseconds, which are not worth a rougher figure.
  constexpr std::uint64_t kTrivialWork = 1'000'000;
  constexpr std::uint32_t kFewestRunsToRank = 8;
  return workOfARun * plan.runs <= kTrivialWork ? plan.runs : kFewestRunsToRank;
}

}  // namespace

std::string LookFigure::inWords() const {
  constexpr Names<Kind, 4> kKindsInWords{{"count", "mean", "spread of", "correlation of"}};
  std::string text(kKindsInWords.of(kind));
  if (kind != Kind::Count) text += fmt::format(" {}", kVariablesInWords[variable]);
  if (kind == Kind::Correlation) text += fmt::format(" and {}", kVariablesInWords[partner]);
  if (!place.emitter.empty()) text += fmt::format(" in {}", inQuotes(place.emitter));
  const auto shown = [&](double value) {
    return kind == Kind::Count && value >= 1000 ? fmt::format("{:.0f}", value) : fmt::format("{:.4g}", value);
  };
  return fmt::format("{} at frame {}: {} -> {}", text, place.frame, shown(before), shown(after));
}

LookDifference compareStatistics(const SeedStatistics& before, const SeedStatistics& after,
                                 const Unknowns& unknowns) {
  const std::vector<FigurePair> figures = listFigures(before, after, unknowns);
  LookDifference result{.runs = std::min(before.runs, after.runs),
                        .comparisons = static_cast<std::uint32_t>(figures.size())};
  if (figures.empty()) return result;
  for (const FigurePair& figure : listFigures(before, after, unknowns, 0.5)) {
    const double deviation = std::abs(figure.after.value - figure.before.value) / figure.unit;
    if (figure.kind > FigureKind::Mean || deviation <= result.apparent) continue;
    result.apparent = deviation;
    result.largestApparent = figure.values();
  }
  result.ofAttributes = std::ranges::any_of(figures, &FigurePair::isOfAttribute);
  const ChanceMargin margin(before.runs, after.runs,
                            criticalZ(kFalseAlarmChance / static_cast<double>(figures.size())));
  for (const FigurePair& figure : figures) {
    const double difference = std::abs(figure.after.value - figure.before.value);
    const double deviation = difference / figure.unit;
    // Stored statistics are rounded, which must not pass for a finding.
    if (deviation < kNegligibleDeviation / 10 || deviation <= result.deviation ||
        difference <= margin.of(figure))
      continue;
    result.deviation = deviation;
    result.largest = figure.values();
  }
  return result;
}

OrFinding<LookDifference> compareLooks(FrameSource& before, const Trace& beforeTrace, FrameSource& after,
                                       const Trace& afterTrace, std::uint32_t frameStep, Needed needed) {
  const StatisticsPlan plan = planStatistics(beforeTrace, afterTrace);
  SeedSampler ofBefore(before, plan);
  SeedSampler ofAfter(after, plan);
  const std::uint64_t work = std::max(beforeTrace.work, afterTrace.work);
  for (std::uint32_t runs = needed == Needed::Rank ? firstStageOf(plan, work) : plan.runs;; runs *= 2) {
    OrFinding<SeedStatistics> one = ofBefore.measure(runs);
    if (!one) return one.error();
    OrFinding<SeedStatistics> other = ofAfter.measure(runs);
    if (!other) return other.error();
    for (SeedStatistics* statistics : {&*one, &*other}) {
      for (Checkpoint& checkpoint : statistics->checkpoints) checkpoint.place.frame *= frameStep;
    }
    LookDifference difference = compareStatistics(*one, *other);
    if (runs >= plan.runs || isSettled(*one, *other, difference.deviation, plan.runs)) return difference;
  }
}

std::optional<Finding> refusalOfComparing(FrameSource& before, FrameSource& after,
                                          const ReplaySettings& settings) {
  for (FrameSource* side : {&before, &after}) {
    if (auto refusal = side->refusalOfRuns(1, settings.frames)) return refusal;
  }
  for (FrameSource* side : {&before, &after}) {
    auto refusal = refusalOfStatistics(*side, {2, settings.frames},
                                       [](const Trace& trace) { return planStatistics(trace, trace); });
    if (refusal) return startsDiffer(before, after, settings) ? refusal : std::nullopt;
  }
  return std::nullopt;
}

OrFinding<LookDifference> compareLooks(const std::string& path, const Effect& before, const Effect& after,
                                       const ReplayChoices& choices) {
  ReplaySettings settings = replaySettings(choices, before);
  settings.frames = std::max(settings.frames, replaySettings(choices, after).frames);
  EffectSource one(path, before, settings);
  EffectSource other(path, after, settings);
  const OrFinding<Trace> oneTrace = recordTrace(one, settings, TraceDetail::Full);
  if (!oneTrace) return oneTrace.error();
  const OrFinding<Trace> otherTrace = recordTrace(other, settings, TraceDetail::Full);
  if (!otherTrace) return otherTrace.error();
  OrFinding<LookDifference> pooled = compareLooks(one, *oneTrace, other, *otherTrace);
  if (!pooled || pooled->differs() || !(isWeak(before.generator) || isWeak(after.generator))) return pooled;
  OrFinding<LookDifference> single = compareSingleRuns(path, before, after, settings);
  return !single || single->differs() ? single : pooled;
}

OrFinding<LookDifference> compareSingleRuns(const std::string& path, const Effect& before,
                                            const Effect& after, const ReplaySettings& settings) {
  // Only a weak generator comes here, so a false alarm is rare even at this chance.
  constexpr double kChance = 0.02;
  constexpr double kFewestInOneRun = 4;
  std::array sides{EffectSource(path, before, settings), EffectSource(path, after, settings)};
  const OrFinding<Trace> oneTrace = recordTrace(sides[0], settings, TraceDetail::Full);
  if (!oneTrace) return oneTrace.error();
  const OrFinding<Trace> otherTrace = recordTrace(sides[1], settings, TraceDetail::Full);
  if (!otherTrace) return otherTrace.error();
  StatisticsPlan plan = planStatistics(*oneTrace, *otherTrace);
  plan.runs = std::min(plan.runs, kMostBatches);

  Effect sound = before;
  sound.generator = Generator::Counter;
  EffectSource soundSource(path, sound, settings);
  const OrFinding<SeedStatistics> chance = measureStatistics(soundSource, plan);
  if (!chance) return chance.error();
  std::array<SeedStatistics, 2> runs;
  for (std::size_t i = 0; i < 2; ++i) {
    OrFinding<SeedStatistics> run = measureStatistics(sides[i], {.places = plan.places, .runs = 1});
    if (!run) return run.error();
    runs[i] = withErrorsOfOneRun(*std::move(run), *chance);
  }

  std::vector<FigurePair> figures = listFigures(runs[0], runs[1], {}, kFewestInOneRun);
  // Those of a single run are mostly noise.
  std::erase_if(figures, [](const FigurePair& figure) { return figure.kind == FigureKind::Correlation; });
  LookDifference result{.runs = 1, .comparisons = static_cast<std::uint32_t>(figures.size())};
  const double t = criticalT(criticalZ(kChance / std::max(result.comparisons, 1U)), chance->runs - 1);
  for (const FigurePair& figure : figures) {
    const double difference = std::abs(figure.after.value - figure.before.value);
    double error = figure.before.error * std::numbers::sqrt2;
    // A straggler may be rare enough for none of the sound runs to have one.
    if (!figure.isOfAttribute()) error = std::max(error, 0.5);
    const double deviation = difference / figure.unit;
    if (deviation < kNoticeableDeviation || deviation <= result.deviation || difference <= t * error)
      continue;
    result.deviation = deviation;
    result.largest = figure.values();
    result.ofShippedSeeds = true;
  }
  return result;
}

LookDifference compareCounts(const Trace& before, const Trace& after, Chance chance) {
  constexpr double kStandardErrors = 3;
  double apart = 0;
  double byChance = 0;
  double all = 0;
  double widest = 0;
  LookDifference result{.runs = 1, .comparisons = 1, .ofShippedSeeds = true};
  for (std::size_t i = 0; i < std::min(before.frames.size(), after.frames.size()); ++i) {
    const double one = before.frames[i].sums.count;
    const double other = after.frames[i].sums.count;
    all += std::max(one, other);
    if (one == other) continue;
    apart += std::abs(one - other);
    // The variance of a count of independent particles is at most the count.
    if (chance == Chance::Allowed) byChance += kStandardErrors * std::sqrt(one + other);
    if (std::abs(one - other) <= widest) continue;
    widest = std::abs(one - other);
    result.largest = LookFigure{.place = {static_cast<std::uint32_t>(i + 1)}, .before = one, .after = other};
  }
  if (apart <= byChance) return {};
  result.deviation = apart / (kObviousCountChange * all);
  return result.deviation < kNoticeableDeviation ? LookDifference() : result;
}

std::string_view visibilityInWords(double deviation) {
  if (deviation < kNegligibleDeviation) return "too small to measure";
  if (deviation < kNoticeableDeviation) return "slight";
  return deviation < 1 ? "noticeable" : "obvious";
}

}  // namespace fx::measure
