#include "report/pages/pages.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/text.h"
#include "effect/json/key_path.h"
#include "gate/review.h"
#include "gate/wording.h"
#include "report/pages/document.h"
#include "report/pages/page_replay.h"
#include "report/pages/shared_framing.h"

namespace fx::pages {
namespace {

using gate::Comparison;
using gate::DiffResult;
using gate::Verdict;

/// With more identical entries than this, they are only listed.
constexpr std::size_t kMostIdenticalShown = 32;
/// The worst entries are looked at most closely, so they have room however many follow.
constexpr std::size_t kFavoured = 24;
constexpr std::size_t kFavouredRoom = 256 << 10;

bool isIdentical(const DiffResult& result) {
  return result.comparison.verdict == Verdict::Identical;
}

std::vector<std::string> summaryFacts(const DiffResult& result) {
  const Comparison& comparison = result.comparison;
  std::vector<std::string> facts;
  if (result.porting || result.breakage != gate::Breakage::None) return facts;
  if (comparison.cause != gate::Cause::Unknown) facts.emplace_back(gate::causeInWords(comparison.cause));
  if (comparison.verdict == Verdict::Changed && (comparison.look || comparison.prominence() > 0)) {
    facts.emplace_back(measure::visibilityInWords(comparison.prominence()));
  }
  return facts;
}

/// Why other settings play it differently, and what to do about it.
Value reasonsOf(const DiffResult& result) {
  Value reasons = Value::array();
  const auto add = [&](std::string_view cause, std::string_view detail, std::string_view remedy) {
    Value& info = reasons.add(Value::object());
    info.add("cause", shownText(cause));
    info.add("detail", shownText(detail));
    info.add("fix", shownText(remedy));
  };
  if (result.porting) {
    for (const gate::Obstacle& obstacle : result.porting->obstacles)
      add(obstacle.cause, obstacle.detail,
          obstacle.fixes.empty() ? obstacle.remedy : "run this command with --fix");
    if (!result.porting->caveat.empty()) add(result.porting->caveat, "", "");
  } else if (result.comparison.cause == gate::Cause::Settings) {
    std::set<std::string_view> meanings;
    for (const gate::ParameterChange& change : result.comparison.parameters)
      meanings.insert(gate::differenceCalled(json::firstStep(change.name)).meaning);
    meanings.erase("");
    for (const std::string_view meaning : meanings) add(meaning, "", "");
  }
  return reasons;
}

/// The report's details, without the parameters and the table of frames, which the page shows in its own way.
std::vector<std::string> diffNotes(Comparison comparison) {
  comparison.parameters.clear();
  comparison.seen.clear();
  comparison.before = comparison.after = {};
  std::vector<std::string> notes = gate::detailsOf(comparison);
  for (const Finding& finding : comparison.findings) notes.push_back(headline(finding));
  return notes;
}

Value changesOf(const Comparison& comparison) {
  Value changes = Value::array();
  for (const gate::ParameterChange& change : comparison.asEdited()) {
    Value& info = changes.add(Value::object());
    info.add("name", shownText(change.emitter.empty() ? change.name : change.emitter + ": " + change.name));
    info.add("before", shownText(change.before));
    info.add("after", shownText(change.after));
  }
  return changes;
}

Value diffEntry(const DiffResult& result) {
  const Comparison& comparison = result.comparison;
  const std::vector<std::string_view> moved(comparison.moved.begin(), comparison.moved.end());
  Value entry = Value::object();
  entry.add("path", shownText(result.name()));
  entry.add("verdict", Value::string(result.label()));
  entry.add("summary", shownTexts(summaryFacts(result)));
  const bool isUntouched = isIdentical(result) && !result.edited;
  entry.add("seen", shownText(isUntouched ? "" : gate::sightInWords(result)));
  entry.add("reasons", reasonsOf(result));
  entry.add("firstFrame", Value::integer(comparison.firstFrame.value_or(0)));
  entry.add("moved", shownText(listed(moved, "and")));
  // What two engines make of one file is no edit, and the reasons say it better.
  entry.add("changes", result.porting ? Value::array() : changesOf(comparison));
  entry.add("notes", shownTexts(diffNotes(comparison)));
  return entry;
}

/// One pane is enough where a side is missing, or both are the same.
Value diffReplay(const DiffResult& result, std::size_t room, Blobs& blobs) {
  std::array<gate::Preview, 2> both = result.previews();
  std::span<gate::Preview> sides = both;
  const Verdict verdict = result.comparison.verdict;
  if (verdict == Verdict::Removed) sides = sides.first(1);
  if (verdict == Verdict::Added) sides = sides.last(1);
  if (verdict == Verdict::Identical) sides = both[0].playback ? sides.first(1) : sides.last(1);
  return pageReplayOf(sides, result.comparison.firstFrame.value_or(0), room, blobs);
}

using measure::Cost;

struct Figure {
  /// The column of `stats` that sorts alike.
  std::string_view column;
  std::string_view name;
  std::string_view unit;
  std::string_view help;
  double (*of)(const Cost&);
};

constexpr std::array<Figure, 7> kFigures{{
    {"peak_count", "Peak count", "", "The most particles in one frame",
     [](const Cost& c) -> double { return c.peakCount; }},
    {"capacity", "Capacity", "", "maxParticles, summed over the emitters",
     [](const Cost& c) -> double { return c.capacity ? *c.capacity : std::nan(""); }},
    {"suggested_capacity", "Suggested", "", "The maxParticles that would be enough",
     [](const Cost& c) -> double { return c.capacity ? c.suggestedCapacity : std::nan(""); }},
    {"covered_area", "Covered area", "",
     "The most that one screen holds of one frame's quad areas, in square units",
     [](const Cost& c) { return c.coveredArea; }},
    {"overdraw", "Overdraw", "times", "The mean number of quads on a covered pixel",
     [](const Cost& c) { return c.overdraw; }},
    {"draw_calls", "Draw calls", "", "Neighbouring emitters with one texture and blend share one",
     [](const Cost& c) -> double { return c.drawCalls; }},
    {"texture_bytes", "Textures", "bytes", "Each distinct texture once, at four bytes a pixel",
     [](const Cost& c) { return static_cast<double>(c.textureBytes); }},
}};

template <std::size_t Axis, bool Upper>
constexpr Figure edgeFigure(std::string_view column, std::string_view name) {
  return {column, name, "", "How far any particle gets", [](const Cost& c) -> double {
            return c.bounds ? (Upper ? c.bounds->max : c.bounds->min)[Axis] : std::nan("");
          }};
}

/// Cards show one of these only if they are sorted by it.
constexpr std::array kEdgeFigures{
    edgeFigure<0, false>("min_x", "Least x"), edgeFigure<0, true>("max_x", "Most x"),
    edgeFigure<1, false>("min_y", "Least y"), edgeFigure<1, true>("max_y", "Most y"),
    edgeFigure<2, false>("min_z", "Least z"), edgeFigure<2, true>("max_z", "Most z")};

std::vector<std::string> galleryNotes(const GalleryItem& item) {
  std::vector<std::string> notes;
  if (!item.cost) {
    for (const Finding& finding : item.cost.error()) notes.push_back(finding.message);
  } else if (const auto& bounds = item.cost->bounds) {
    notes.push_back(fmt::format("Bounds: x {:.4g} to {:.4g}, y {:.4g} to {:.4g}", bounds->min[0],
                                bounds->max[0], bounds->min[1], bounds->max[1]));
  } else {
    notes.emplace_back("No particle ever shows");
  }
  return notes;
}

Value galleryEntry(const GalleryItem& item, std::span<const Figure> shown, bool lacksTexture) {
  Value entry = Value::object();
  entry.add("path", shownText(item.asset.name()));
  entry.add("kind", Value::string(item.asset.kind->traits.noun));
  entry.add("notes", shownTexts(galleryNotes(item)));
  Value& figures = entry.add("figures", Value::array());
  if (!item.cost) return entry;
  for (const Figure& figure : shown) {
    const double value = figure.of(*item.cost);
    figures.add(figure.unit == "bytes" && lacksTexture ? Value::string("unknown")
                : std::isfinite(value)                 ? Value::real(value)
                                                       : Value());
  }
  return entry;
}

Value withoutReplay(Value entry) {
  for (Value& member : entry.children) {
    if (member.key == "notes") member.add(Value::string("fxgate ran out of memory while it drew this"));
  }
  return entry;
}

}  // namespace

/// Past `kMostIdenticalShown` no identical entry is drawn, so a large library that has not changed is not
/// held in memory.
std::function<bool(const Comparison&)> assetsForPages() {
  return [identical = std::size_t{0}](const Comparison& comparison) mutable {
    return comparison.verdict != Verdict::Identical || ++identical <= kMostIdenticalShown;
  };
}

std::string diffPage(std::string_view subject, std::span<const DiffResult> results, unsigned jobs) {
  const auto identical = static_cast<std::size_t>(std::ranges::count_if(results, isIdentical));
  const bool showsIdentical = identical <= kMostIdenticalShown;
  const std::size_t room = roomForEach(2 * (results.size() - identical) + (showsIdentical ? identical : 0));
  Value index = Value::object();
  index.add("command", Value::string("diff-frames"));
  index.add("subject", shownText(subject));
  return pageOf(std::move(index), results.size(), jobs, [&](std::size_t i, Blobs* blobs) {
    Value entry = diffEntry(results[i]);
    if (blobs == nullptr) return withoutReplay(std::move(entry));
    const std::size_t ownRoom = i < kFavoured ? std::max(room, kFavouredRoom) : room;
    if (showsIdentical || !isIdentical(results[i]))
      entry.add("replay", diffReplay(results[i], ownRoom, *blobs));
    return entry;
  });
}

std::string galleryPage(std::string_view subject, std::span<const GalleryItem> items,
                        std::string_view sortColumn, unsigned jobs) {
  std::vector<Figure> shown(kFigures.begin(), kFigures.end());
  for (const Figure& figure : kEdgeFigures) {
    if (figure.column == sortColumn) shown.push_back(figure);
  }
  const auto sorted =
      std::ranges::find(shown, sortColumn == "screens" ? "covered_area" : sortColumn, &Figure::column);
  Value index = Value::object();
  index.add("command", Value::string("stats"));
  index.add("subject", shownText(subject));
  index.add("order", Value::string(sorted == shown.end() ? "Path" : sorted->name));
  Value& figures = index.add("figures", Value::array());
  for (const Figure& figure : shown) {
    Value& info = figures.add(Value::object());
    info.add("name", Value::string(figure.name));
    info.add("unit", Value::string(figure.unit));
    info.add("help", Value::string(figure.help));
  }
  const std::size_t room = roomForEach(items.size());
  return pageOf(std::move(index), items.size(), jobs, [&](std::size_t i, Blobs* blobs) {
    const GalleryItem& item = items[i];
    if (blobs == nullptr) return withoutReplay(galleryEntry(item, shown, false));
    if (!item.cost && !item.cost.error().empty()) return galleryEntry(item, shown, false);
    gate::Preview side = item.asset.kind->preview(item.asset, nullptr);
    Value entry = galleryEntry(item, shown, side.lacksTexture);
    entry.add("replay", pageReplayOf({&side, 1}, 0, room, *blobs));
    return entry;
  });
}

}  // namespace fx::pages
