#include "report/pages/pages.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"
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

std::vector<std::string> summaryFacts(const Comparison& comparison) {
  std::vector<std::string> facts;
  if (comparison.cause != gate::Cause::Unknown) facts.emplace_back(gate::causeInWords(comparison.cause));
  if (comparison.verdict == Verdict::Changed && (comparison.look || comparison.visibility > 0)) {
    facts.emplace_back(measure::visibilityInWords(comparison.visibility));
  }
  return facts;
}

/// The report's details, without the parameters and the table of frames, which the page shows in its own way.
std::vector<std::string> diffNotes(Comparison comparison) {
  comparison.parameters.clear();
  comparison.before = comparison.after = {};
  std::vector<std::string> notes = gate::detailsOf(comparison);
  for (const Finding& finding : comparison.findings) notes.push_back(headline(finding));
  return notes;
}

Value changesOf(const Comparison& comparison) {
  Value changes = Value::array();
  for (const gate::ParameterChange& change : comparison.parameters) {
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
  entry.add("verdict", Value::string(gate::kVerdictNames.of(comparison.verdict)));
  entry.add("summary", shownTexts(summaryFacts(comparison)));
  entry.add("firstFrame", Value::integer(comparison.firstFrame.value_or(0)));
  entry.add("moved", shownText(listed(moved, "and")));
  entry.add("changes", changesOf(comparison));
  entry.add("notes", shownTexts(diffNotes(comparison)));
  return entry;
}

/// One pane is enough where a side is missing, or both are the same.
Value diffReplay(const DiffResult& result, std::size_t room, Blobs& blobs) {
  std::array<gate::Preview, 2> both = previewsOf(result);
  std::span<gate::Preview> sides = both;
  const Verdict verdict = result.comparison.verdict;
  if (verdict == Verdict::Removed) sides = sides.first(1);
  if (verdict == Verdict::Added) sides = sides.last(1);
  if (verdict == Verdict::Identical) sides = both[0].playback ? sides.first(1) : sides.last(1);
  return pageReplayOf(sides, result.comparison.firstFrame.value_or(0), room, blobs);
}

using measure::Cost;

struct Figure {
  std::string_view name;
  std::string_view unit;
  std::string_view help;
  double (*of)(const Cost&);
};

constexpr std::array<Figure, 6> kFigures{{
    {"Peak count", "", "The most particles in one frame",
     [](const Cost& c) -> double { return c.peakCount; }},
    {"Capacity", "", "The suggested maxParticles, summed over the emitters",
     [](const Cost& c) -> double { return c.capacity ? c.suggestedCapacity : std::nan(""); }},
    {"Covered area", "", "The most that one screen holds of one frame's quad areas, in square units",
     [](const Cost& c) { return c.coveredArea; }},
    {"Overdraw", "times", "The mean number of quads on a covered pixel",
     [](const Cost& c) { return c.overdraw; }},
    {"Draw calls", "", "Neighbouring emitters with one texture and blend share one",
     [](const Cost& c) -> double { return c.drawCalls; }},
    {"Textures", "bytes", "Each distinct texture once, at four bytes a pixel",
     [](const Cost& c) { return static_cast<double>(c.textureBytes); }},
}};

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

Value galleryEntry(const GalleryItem& item) {
  Value entry = Value::object();
  entry.add("path", shownText(item.asset.name()));
  entry.add("notes", shownTexts(galleryNotes(item)));
  Value& figures = entry.add("figures", Value::array());
  if (!item.cost) return entry;
  for (const Figure& figure : kFigures) {
    const double value = figure.of(*item.cost);
    figures.add(std::isfinite(value) ? Value::real(value) : Value());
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

std::string galleryPage(std::string_view subject, std::span<const GalleryItem> items, unsigned jobs) {
  Value index = Value::object();
  index.add("command", Value::string("stats"));
  index.add("subject", shownText(subject));
  Value& figures = index.add("figures", Value::array());
  for (const Figure& figure : kFigures) {
    Value& info = figures.add(Value::object());
    info.add("name", Value::string(figure.name));
    info.add("unit", Value::string(figure.unit));
    info.add("help", Value::string(figure.help));
  }
  const std::size_t room = roomForEach(items.size());
  return pageOf(std::move(index), items.size(), jobs, [&](std::size_t i, Blobs* blobs) {
    Value entry = galleryEntry(items[i]);
    if (blobs == nullptr) return withoutReplay(std::move(entry));
    if (!items[i].cost) return entry;
    const gate::Asset& asset = items[i].asset;
    gate::Preview side = asset.kind->preview(asset, nullptr);
    entry.add("replay", pageReplayOf({&side, 1}, 0, room, *blobs));
    return entry;
  });
}

}  // namespace fx::pages
